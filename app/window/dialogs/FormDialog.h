#pragma once

#include <QDialog>

class QFormLayout;
class QLineEdit;

namespace lockstep {

/// Asks for a few values, and deletes itself when it is closed.
class FormDialog : public QDialog {
    Q_OBJECT

public:
    /// The verb is that of the button that accepts.
    FormDialog(const QString& title, const QString& verb, QWidget* parent);

    /// Returns the field. The first that is added has the keyboard.
    template <typename Field>
    Field* add(const QString& label, Field* field)
    {
        addField(label, field);
        return field;
    }
    void explain(const QString& text);
    /// It cannot be accepted while this is blank.
    void require(QLineEdit* field);
    void ask(const std::function<void()>& onAccepted);

private:
    void addField(const QString& label, QWidget* field);

    QFormLayout* m_form;
    QPushButton* m_accept;
};

} // namespace lockstep
