#include "app/window/investigate/OwnCaseActions.h"

#include "app/common/QtText.h"
#include "app/window/Widgets.h"
#include "app/window/dialogs/FormDialog.h"
#include "app/window/investigate/CaseActions.h"
#include "app/window/state/Document.h"
#include "core/session/TeamDecisions.h"
#include "core/wording/Phrases.h"
#include "core/wording/SubjectWords.h"

#include <QComboBox>
#include <QLineEdit>
#include <QMainWindow>
#include <QMenu>

#include <ranges>

namespace lockstep {

OwnCaseActions::OwnCaseActions(Document& document, CaseActions& decisions, QMainWindow& window)
    : QObject(&window),
      m_document(document),
      m_decisions(decisions),
      m_window(window),
      m_menu(new QMenu(tr("Own Cas&es"), &window)),
      m_new(
          m_menu->addAction(tr("&New Case…"), QKeySequence("Ctrl+K"), this, &OwnCaseActions::askForNewCase)),
      m_rename(m_menu->addAction(tr("&Rename This Case…"), this, &OwnCaseActions::askForTitle)),
      m_takeOut(
          m_menu->addAction(tr("&Take the Marked Out of This Case"), QKeySequence::Delete, this, [this] {
              Shortlist members;
              for (const Shortlist& some : candidates()) {
                  append(members.nodes, some.nodes);
                  append(members.reviews, some.reviews);
              }
              include(std::get<ShortlistPointer>(m_document.subject()), members, false);
          }))
{
    m_menu->addSeparator();
    connect(m_menu, &QMenu::aboutToShow, this, &OwnCaseActions::offerCases);
    connect(&decisions, &CaseActions::refreshed, this, &OwnCaseActions::refresh);
    refresh();
}

std::vector<Shortlist> OwnCaseActions::candidates() const
{
    const FindingsIndex& findings = *m_document.findingsIndex();
    const ReviewLog& log = findings.log();
    const Subject& subject = m_document.subject();
    std::vector<Shortlist> all;
    const auto offer = [&](Kind kind, const std::vector<int>& indices, const QString& whose) {
        Shortlist members{whose
                              .arg(qt(kind == Kind::Seller ? nEntities(countOf(indices), log, kind)
                                                           : nAccounts(countOf(indices))))
                              .toStdString()};
        for (const int index : indices)
            members.nodes.push_back(log.nodeOf({kind, index}));
        if (indices.size() == 1)
            members.title = nameOf(Entity{kind, indices.front()}, log);
        if (!indices.empty())
            all.push_back(std::move(members));
    };
    const bool isReading = m_document.selection().review().has_value();
    if (!isReading)
        offer(Kind::Reviewer, m_document.selection().marked(), tr("The marked %1"));
    if (const Shortlist whole{.nodes = nodesOf(subject, log, &findings)}; ownCaseIn(subject) == nullptr)
        for (const Kind kind : {Kind::Reviewer, Kind::Seller})
            offer(kind, whole.entities(log, kind),
                  std::holds_alternative<RingIndex>(subject) ? tr("The ring's %1") : tr("The list's %1"));
    if (const auto* list = std::get_if<ShortlistPointer>(&subject);
        list != nullptr && !(*list)->isCase() && !(*list)->reviews.empty())
        all.push_back(
            {.title = tr("The list's %1").arg(qt(nReviews(countOf((*list)->reviews)))).toStdString(),
             .reviews = (*list)->reviews});
    if (const std::optional<int> review = m_document.selection().review()) {
        all.push_back({.title = tr("The review that is open").toStdString(), .reviews = {*review}});
        offer(Kind::Reviewer, m_document.selection().marked(), tr("The marked %1"));
    }
    return all;
}

void OwnCaseActions::askForNewCase()
{
    std::vector<Shortlist> choices = candidates();
    choices.push_back({tr("Nothing yet").toStdString()});
    auto* dialog = new FormDialog(tr("New case"), tr("Start the Case"), &m_window);
    QLineEdit* title = dialog->add(tr("&Title"), new QLineEdit);
    QLineEdit* tip = dialog->add(tr("T&ip"), new QLineEdit);
    QComboBox* members = dialog->add(tr("&Start with"), makeList({}, {}));
    title->setMaxLength(60);
    tip->setPlaceholderText(tr("What led to it"));
    for (const Shortlist& choice : choices)
        members->addItem(usersText(shortened(choice.title, 60)));
    // The first in the queue is on show without having been chosen.
    members->setCurrentIndex(m_document.selection().isChosen() ? 0 : members->count() - 1);
    dialog->require(title);
    dialog->ask([=, this, seen = m_document.bench()] {
        m_decisions.decide(
            [name = title->text().toStdString(), note = tip->text().trimmed().toStdString(),
             chosen = choices[members->currentIndex()]](const Workbench& bench) {
                Decision decision = startingCase(bench, name, chosen);
                decision.note = note;
                return decision;
            },
            seen);
    });
}

void OwnCaseActions::askForTitle()
{
    const ShortlistPointer own = std::get<ShortlistPointer>(m_document.subject());
    auto* dialog = new FormDialog(tr("Rename the case"), tr("Rename"), &m_window);
    QLineEdit* title = dialog->add(tr("&Title"), new QLineEdit(qt(own->title)));
    title->selectAll();
    dialog->require(title);
    dialog->ask([=, this] {
        m_decisions.decide(
            [own, name = title->text().toStdString()](const Workbench&) { return renaming(*own, name); });
    });
}

void OwnCaseActions::offerCases()
{
    constexpr int mostOffered = 20;
    qDeleteAll(m_menu->findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    if (!m_new->isEnabled())
        return;
    const FindingsIndex& findings = *m_document.findingsIndex();
    std::vector<ShortlistPointer> cases(findings.ownCases().rbegin(), findings.ownCases().rend());
    std::ranges::stable_partition(
        cases, [&](const ShortlistPointer& own) { return findings.status(*own) == Status::Open; });
    const std::vector<Shortlist> choices = candidates();
    for (const ShortlistPointer& own : cases | std::views::take(mostOffered)) {
        QMenu& menu = *m_menu->addMenu(menuText(own->title));
        for (const Shortlist& members : choices) {
            const int inside =
                countShared(own->nodes, members.nodes) + countShared(own->reviews, members.reviews);
            if (inside < countOf(members.nodes) + countOf(members.reviews))
                menu.addAction(tr("Add: %1").arg(menuText(members.title)), this,
                               [=, this] { include(own, members, true); });
            if (inside > 0)
                menu.addAction(tr("Take out: %1").arg(menuText(members.title)), this,
                               [=, this] { include(own, members, false); });
        }
        menu.setEnabled(!menu.isEmpty());
    }
}

void OwnCaseActions::include(const ShortlistPointer& ownCase, const Shortlist& members, bool areIncluded)
{
    m_decisions.decide(
        [=](const Workbench& bench) { return including(bench, *ownCase, members, areIncluded); });
}

void OwnCaseActions::refresh()
{
    const bool isOwn = m_decisions.hasCase() && ownCaseIn(m_document.subject()) != nullptr;
    m_new->setEnabled(m_decisions.hasCase());
    m_rename->setEnabled(isOwn);
    m_takeOut->setEnabled(isOwn && !m_document.selection().marked().empty());
}

} // namespace lockstep
