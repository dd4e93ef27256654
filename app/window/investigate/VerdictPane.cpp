#include "app/window/investigate/VerdictPane.h"

#include "app/common/QtText.h"
#include "app/window/Widgets.h"
#include "app/window/investigate/CaseActions.h"
#include "app/window/investigate/TeamActions.h"
#include "app/window/state/Document.h"
#include "core/wording/DecisionWords.h"
#include "core/wording/TeamWords.h"
#include "views/FigureView.h"

#include <QAction>
#include <QLineEdit>
#include <QPushButton>

namespace lockstep {
namespace {

QString headingOf(const Subject& subject, Status status, bool isDisputed)
{
    if (isDisputed)
        return VerdictPane::tr("Verdict: in conflict");
    if (const auto* list = std::get_if<ShortlistPointer>(&subject); list != nullptr && !(*list)->isCase()) {
        const int count = countOf((*list)->nodes) + countOf((*list)->rings);
        return count > 1 ? VerdictPane::tr("Verdict on all %1").arg(qt(withCommas(count)))
                         : VerdictPane::tr("Verdict");
    }
    return (std::holds_alternative<ProductIndex>(subject) ? VerdictPane::tr("Its seller: %1")
                                                          : VerdictPane::tr("Verdict: %1"))
        .arg(status == Status::Open ? VerdictPane::tr("none yet") : qt(mentionOf(status)));
}

} // namespace

VerdictPane::VerdictPane(Document& document, CaseActions& actions, TeamActions& team, QMenu& ownCases)
    : m_document(document),
      m_actions(actions),
      m_heading(makeLabel({}, "heading")),
      m_signature(makeLabel({}, "small")),
      m_team(makeParagraph({}, "small")),
      m_lastNote(makeParagraph()),
      m_note(new QLineEdit)
{
    m_signature->setMinimumWidth(1);
    m_team->setMinimumWidth(1);
    m_lastNote->setMinimumWidth(1);
    m_note->setObjectName("note");
    m_note->setAccessibleName(tr("Note"));
    QHBoxLayout* top = makeRow(nullptr);
    top->addWidget(m_heading);
    top->addStretch();
    for (QAction* action : {&team.confirm(), &team.giveBack(), &actions.verdict(Status::Open)}) {
        QPushButton* button = makeButton(*action, "link");
        button->setHidden(!action->isEnabled());
        connect(action, &QAction::enabledChanged, button, &QWidget::setVisible);
        top->addWidget(button);
    }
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
    for (QWidget* part : std::initializer_list<QWidget*>{m_signature, m_team, m_lastNote, m_note})
        column->addWidget(part);
    column->addLayout(buttons);
    column->addLayout(makeTeamRow(team, ownCases));
    makeColumn(this)->addWidget(panel);
    panel->setObjectName("verdicts");

    connect(m_note, &QLineEdit::textEdited, &actions, &CaseActions::setNote);
    connect(m_note, &QLineEdit::returnPressed, this, [this] {
        const Status status = statusOf(*m_document.findingsIndex(), m_document.subject());
        if ((status != Status::Open || ownCaseIn(m_document.subject()) != nullptr) &&
            !m_note->text().trimmed().isEmpty())
            m_actions.addNote();
        emit noteFinished();
    });
    connect(&actions, &CaseActions::noteChanged, this, &VerdictPane::refresh);
    connect(&document.selection(), &Selection::changed, this, &VerdictPane::refresh);
}

QLayout* VerdictPane::makeTeamRow(TeamActions& team, QMenu& ownCases)
{
    m_files = makeMenuButton(tr("Files"), team.filesMenu());
    m_appeal = makeMenuButton(tr("Letter, appeal"), team.appealMenu());
    QHBoxLayout* row = makeRow(nullptr);
    for (QPushButton* button :
         {makeButton(team.assign(), "link"), makeMenuButton(tr("Own cases"), ownCases), m_files, m_appeal})
        row->addWidget(button);
    row->addStretch();
    return row;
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

    m_signature->setText(verdict != nullptr ? usersText(signatureOf(*verdict->decision)) : QString());
    m_signature->setVisible(verdict != nullptr);
    const Subject& subject = m_document.subject();
    const FindingsIndex* findings = m_document.findingsIndex().get();
    const auto* entity = std::get_if<Entity>(&subject);
    const std::size_t files = findings != nullptr ? teamworkOn(*findings, subject).files.size() : 0;
    m_heading->setText(
        headingOf(subject, status, findings != nullptr && !teamworkOn(*findings, subject).disputed.empty()));
    m_files->setText(files > 0 ? tr("Files (%1)").arg(files) : tr("Files"));
    m_appeal->setVisible(entity != nullptr && entity->kind == Kind::Seller);
    m_team->setText(findings != nullptr ? usersText(join(describeTeamwork(*findings, subject), " "))
                                        : QString());
    m_team->setVisible(!m_team->text().isEmpty());
    m_lastNote->setText(usersText(shortened(note, 150)));
    m_lastNote->setToolTip(plainTooltip({usersText(note)}));
    m_lastNote->setVisible(!note.empty());
    m_note->setPlaceholderText(verdict != nullptr || ownCaseIn(subject) != nullptr
                                   ? tr("Add a note (N), then Enter")
                                   : tr("A note (N) to go with the verdict"));
    if (m_note->text() != m_actions.note())
        m_note->setText(m_actions.note());
    for (const auto& [own, button] : m_buttons)
        button->setChecked(own == status);
}

} // namespace lockstep
