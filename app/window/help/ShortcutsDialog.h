#pragma once

#include <QDialog>

class QMenuBar;

namespace lockstep {

/// This dialog lists the keyboard shortcuts: those of the menus, and those that belong to one pane.
class ShortcutsDialog : public QDialog {
    Q_OBJECT

public:
    /// It deletes itself when it closes.
    ShortcutsDialog(const QMenuBar& menus, QWidget* parent);
};

} // namespace lockstep
