#include "app/window/investigate/VerdictPane.h"

#include "app/common/QtText.h"
#include "app/window/Widgets.h"
#include "app/window/investigate/CaseActions.h"
#include "app/window/state/Document.h"
#include "core/wording/DecisionWords.h"
#include "views/FigureView.h"

#include <QAction>
#include <QLineEdit>
#include <QPushButton>

namespace lockstep {
namespace {

QString headingOf(const Subject& subject, Status status)
{
    if (const auto* list = std::get_if<ShortlistPointer>(&subject))
        return VerdictPane::tr("Verdict on all %1")
            .arg(qt(withCommas(countOf((*list)->nodes) + countOf((*list)->rings))));
    return (std::holds_alternative<ProductIndex>(subject) ? VerdictPane::tr("Its seller: %1")
                                                          : VerdictPane::tr("Verdict: %1"))
        .arg(status == Status::Open ? VerdictPane::tr("none yet") : qt(mentionOf(status)));
}

} // namespace

VerdictPane::VerdictPane(Document& document, CaseActions& actions)
    : m_document(document),
      m_actions(actions),
      m_heading(makeLabel({}, "heading")),
      m_signature(makeLabel({}, "small")),
      m_lastNote(makeParagraph()),
      m_note(new QLineEdit)
{
    m_signature->setMinimumWidth(1);
    m_lastNote->setMinimumWidth(1);
    m_note->setObjectName("note");
    m_note->setAccessibleName(tr("Note"));
    auto* top = new QHBoxLayout;
    top->addWidget(m_heading);
    top->addStretch();
    top->addWidget(makeButton(actions.verdict(Status::Open), "link"));
    top->addWidget(makeButton(actions.history(), "link"));
    auto* buttons = new QHBoxLayout;
    for (const Status status : {Status::Abusive, Status::Cleared, Status::NeedsMore}) {
        QPushButton* button = m_buttons[status] = makeButton(actions.verdict(status), "verdict");
        button->setText(qt(nameOf(status)) + "  " + actions.verdict(status).shortcut().toString());
        button->setCheckable(true);
        connect(button, &QPushButton::clicked, this,
                &VerdictPane::refresh); // it is checked once it is recorded
        buttons->addWidget(button);
    }
    QWidget* panel = makePanel();
    QVBoxLayout* column = makeColumn(panel, 0, 5);
    column->setContentsMargins(12, 6, 12, 8);
    column->addLayout(top);
    for (QWidget* part : std::initializer_list<QWidget*>{m_signature, m_lastNote, m_note})
        column->addWidget(part);
    column->addLayout(buttons);
    makeColumn(this)->addWidget(panel);
    panel->setObjectName("verdicts");

    connect(m_note, &QLineEdit::textEdited, &actions, &CaseActions::setNote);
    connect(m_note, &QLineEdit::returnPressed, this, [this] {
        const Status status = statusOf(*m_document.findingsIndex(), m_document.subject());
        if (status != Status::Open && !m_note->text().trimmed().isEmpty())
            m_actions.addNote();
        emit noteFinished();
    });
    connect(&actions, &CaseActions::noteChanged, this, &VerdictPane::refresh);
    connect(&document.selection(), &Selection::changed, this, &VerdictPane::refresh);
}

void VerdictPane::writeNote()
{
    m_note->setFocus(Qt::ShortcutFocusReason);
}

void VerdictPane::refresh()
{
    const Verdict* verdict =
        m_document.findingsIndex() ? verdictOf(*m_document.findingsIndex(), m_document.subject()) : nullptr;
    const Status status = verdict != nullptr ? verdict->decision->status : Status::Open;
    const Decision* noted = m_document.findingsIndex()
                                ? latestNoteOn(*m_document.findingsIndex(), m_document.subject())
                                : nullptr;
    // A later note has an author and a time of its own.
    const std::string note = noted == nullptr                                   ? ""
                             : verdict != nullptr && noted == verdict->decision ? noted->note
                                                                                : signedNoteOf(*noted);
    m_heading->setText(headingOf(m_document.subject(), status));
    m_signature->setText(verdict != nullptr ? usersText(signatureOf(*verdict->decision)) : QString());
    m_signature->setVisible(verdict != nullptr);
    m_lastNote->setText(usersText(shortened(note, 150)));
    m_lastNote->setToolTip(plainTooltip({usersText(note)}));
    m_lastNote->setVisible(!note.empty());
    m_note->setPlaceholderText(verdict != nullptr ? tr("Add a note (N), then Enter")
                                                  : tr("A note (N) to go with the verdict"));
    if (m_note->text() != m_actions.note())
        m_note->setText(m_actions.note());
    for (const auto& [own, button] : m_buttons)
        button->setChecked(own == status);
}

} // namespace lockstep
