#pragma once

#include <QDialog>

namespace lockstep {

class Document;

/// The user's name, the theme, the device and the threads. A change takes effect and is saved at once.
class PreferencesDialog : public QDialog {
    Q_OBJECT

public:
    /// It deletes itself when it closes.
    PreferencesDialog(Document& document, QWidget* parent);

private:
    QWidget* makeThemes();
    QWidget* makeDevices(Document& document);
    QWidget* makeThreads(Document& document);
};

} // namespace lockstep
