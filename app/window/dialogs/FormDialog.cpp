#include "app/window/dialogs/FormDialog.h"

#include "app/window/Widgets.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

namespace lockstep {

FormDialog::FormDialog(const QString& title, const QString& verb, QWidget* parent)
    : QDialog(parent), m_form(new QFormLayout), m_accept(new QPushButton(verb))
{
    setWindowTitle(title);
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(460);
    m_form->setSpacing(10);
    m_accept->setProperty("look", "primary");
    makeColumn(this, 16, 14)->addLayout(m_form);
}

void FormDialog::addField(const QString& label, QWidget* field)
{
    field->setAccessibleName(QString(label).remove('&'));
    m_form->addRow(label, field);
    if (focusWidget() == nullptr)
        field->setFocus();
}

void FormDialog::explain(const QString& text)
{
    m_form->addRow(makeParagraph(text, "faint"));
}

void FormDialog::require(QLineEdit* field)
{
    const auto check = [this, field] { m_accept->setEnabled(!field->text().trimmed().isEmpty()); };
    connect(field, &QLineEdit::textChanged, this, check);
    check();
}

void FormDialog::ask(const std::function<void()>& onAccepted)
{
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(m_accept, QDialogButtonBox::AcceptRole);
    layout()->addWidget(buttons);
    m_accept->setDefault(true);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(this, &QDialog::accepted, this, onAccepted);
    open();
}

} // namespace lockstep
