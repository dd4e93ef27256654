#pragma once

#include <QDialog>

namespace lockstep {

/// The version, the licence, and what a report of a fault needs to say about this computer.
class AboutDialog : public QDialog {
    Q_OBJECT

public:
    /// It deletes itself when it closes.
    explicit AboutDialog(QWidget* parent);
};

} // namespace lockstep
