#pragma once

#include <QDialog>

class QMenuBar;

namespace lockstep {

/// Every key: those of the menus as they stand, and those that belong to one pane.
class ShortcutsDialog : public QDialog {
    Q_OBJECT

public:
    /// It deletes itself when it closes.
    ShortcutsDialog(const QMenuBar& menus, QWidget* parent);
};

} // namespace lockstep
