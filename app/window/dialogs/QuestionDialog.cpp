#include "app/window/dialogs/QuestionDialog.h"

#include "app/common/QtText.h"
#include "app/window/Widgets.h"
#include "core/base/Sequences.h"
#include "core/base/Text.h"

#include <QButtonGroup>
#include <QDialogButtonBox>
#include <QPushButton>
#include <QRadioButton>

namespace lockstep {

QuestionDialog::QuestionDialog(const AmbiguousInput& question, QWidget* parent)
    : QDialog(parent), m_answers(question.answers()), m_buttons(new QButtonGroup(this))
{
    setWindowTitle(tr("One question"));
    setMinimumWidth(460);
    QVBoxLayout* layout = makeColumn(this, 16, 10);
    layout->addWidget(makeParagraph(qt(question.question())));
    for (int id = 0; id < countOf(m_answers); ++id) {
        auto* button = new QRadioButton(qt(capitalised(m_answers[id].meaning)).replace("&", "&&"));
        m_buttons->addButton(button, id);
        layout->addWidget(button);
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* accept = buttons->addButton(tr("Import"), QDialogButtonBox::AcceptRole);
    accept->setProperty("look", "primary");
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    layout->addWidget(buttons);
    accept->setDefault(true);
    accept->setEnabled(false); // a guess that is one Enter away would be no question
    connect(m_buttons, &QButtonGroup::idToggled, accept, [accept] { accept->setEnabled(true); });
}

std::string QuestionDialog::answer() const
{
    return m_answers.at(m_buttons->checkedId()).value;
}

} // namespace lockstep
