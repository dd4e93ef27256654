#include "app/window/investigate/CaseActions.h"

#include "app/common/QtText.h"
#include "app/window/Preferences.h"
#include "app/window/Widgets.h"
#include "app/window/dialogs/Failures.h"
#include "app/window/dialogs/HistoryDialog.h"
#include "app/window/dialogs/RankChangesDialog.h"
#include "app/window/investigate/CaseFeed.h"
#include "core/casework/Shortlists.h"
#include "core/session/Decisions.h"
#include "core/wording/DecisionWords.h"
#include "core/wording/SubjectWords.h"

#include <QApplication>
#include <QMainWindow>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>
#include <QStatusBar>

namespace lockstep {
namespace {

QString withDeed(const QString& verb, const Journal& journal, std::optional<int> index, const ReviewLog& log)
{
    return index ? verb + ": " + menuText(describeDecision(journal, *index, log)) : verb;
}

} // namespace

CaseActions::CaseActions(Document& document, const CaseFeed& feed, QMainWindow& window)
    : QObject(&window),
      m_document(document),
      m_feed(feed),
      m_window(window),
      m_undo(new QAction(this)),
      m_redo(new QAction(this)),
      m_learn(new QAction(tr("&Learn from Verdicts"), this)),
      m_history(new QAction(tr("&History…"), this)),
      m_corrections(new QMenu(tr("Correct the &Ring"), &window))
{
    for (const auto& [status, name, key] : {std::tuple{Status::Open, tr("Re&open"), Qt::Key_O},
                                            {Status::Abusive, tr("&Abusive"), Qt::Key_A},
                                            {Status::Cleared, tr("&Cleared"), Qt::Key_C},
                                            {Status::NeedsMore, tr("Needs &More"), Qt::Key_M}}) {
        auto* action = m_verdicts.at(static_cast<std::size_t>(status)) = new QAction(name, this);
        action->setShortcut(key);
        action->setAutoRepeat(false);
        connect(action, &QAction::triggered, this, [this, chosen = status] { judge(chosen); });
    }
    addCorrections();
    m_undo->setShortcut(QKeySequence::Undo);
    m_redo->setShortcuts({QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")});
    for (QAction* action : {m_undo, m_redo, m_remove, m_split})
        action->setAutoRepeat(false);
    m_learn->setShortcut(QKeySequence("Ctrl+R"));
    m_history->setShortcut(Qt::Key_H);
    connect(m_undo, &QAction::triggered, this,
            [this] { record(&Session::undo, std::bind_front(&CaseActions::returnToUndone, this)); });
    connect(m_redo, &QAction::triggered, this, [this] { record(&Session::redo); });
    connect(m_learn, &QAction::triggered, this, [this] {
        m_document.learn([this](const RankChanges& changes) { showRankChanges(changes); },
                         reportFailure(&m_window, tr("Learn from verdicts")));
    });
    connect(m_history, &QAction::triggered, this, [this] {
        (new HistoryDialog(m_document.findingsIndex(), m_document.subject(), &m_window))->open();
    });

    keepDrafts();
    // The analyst's name may have changed in a dialog.
    connect(qApp, &QGuiApplication::focusWindowChanged, this, &CaseActions::refresh);
    connect(&document, &Document::decisionsArrived, this, [this](int first) {
        const Journal& journal = m_document.project().journal;
        const QString last = usersText(describeNews(journal, journal.size() - 1, m_document.bench().log()));
        m_window.statusBar()->showMessage(
            journal.size() - first == 1
                ? last
                : tr("%1 decisions have come in. The last: %2").arg(journal.size() - first).arg(last),
            12000);
    });
    connect(&document.selection(), &Selection::changed, this, &CaseActions::refresh);
    connect(&document.selection(), &Selection::marksChanged, this, &CaseActions::refresh);
    connect(&document.work(), &WorkerQueue::busyChanged, this, &CaseActions::refresh);
    connect(&document.decisions(), &WorkerQueue::busyChanged, this, &CaseActions::refresh);
    connect(&feed, &CaseFeed::changed, this, &CaseActions::refresh);
    refresh();
}

void CaseActions::keepDrafts()
{
    static const std::string prefix = "draft.";
    connect(&m_document, &Document::collectingViewState, this, [this](ViewState& state) {
        for (const auto& [key, note] : m_notes)
            if (!key.empty() && !note.isEmpty())
                state[prefix + key] = note.toStdString();
    });
    connect(&m_document, &Document::restoringViewState, this, [this](const ViewState& state) {
        m_notes.clear();
        for (const auto& [key, note] : state)
            if (key.starts_with(prefix))
                m_notes[key.substr(prefix.size())] = qt(note);
        emit noteChanged();
    });
    // Plain lists have no keys, so one's draft would pass to the next.
    connect(&m_document.selection(), &Selection::changed, this, [this, last = Subject()]() mutable {
        if (std::exchange(last, m_document.subject()) != m_document.subject())
            m_notes.erase("");
    });
}

void CaseActions::judge(Status status)
{
    constexpr std::size_t mostUnasked = 20;
    const auto make = [subject = m_document.subject(), status](const Workbench& seen) {
        return verdictOn(seen, subject, status);
    };
    const auto* list = std::get_if<ShortlistPointer>(&m_document.subject());
    if (list == nullptr ||
        ((*list)->isPick() && (*list)->nodes.size() + (*list)->rings.size() <= mostUnasked)) {
        decide(make);
        return;
    }
    // The case may be showing the ring that a few of them are in.
    auto* question = new QMessageBox(
        QMessageBox::Question, tr("A verdict on all of them"),
        ((*list)->isCase() ? tr("“%1” will go to this case, and to all that is in it: %2")
                           : tr("“%1” will go to all on this list: %2"))
            .arg(qt(nameOf(status)), usersText(describeList(*m_document.findingsIndex(), **list))),
        QMessageBox::Cancel, &m_window);
    if (status == Status::Abusive && !(*list)->entities(m_document.bench().log(), Kind::Seller).empty())
        question->setInformativeText(tr("A verdict on a seller removes all the praise that rings gave it, "
                                        "also by accounts that are not listed here."));
    question->setTextFormat(Qt::PlainText);
    question->setAttribute(Qt::WA_DeleteOnClose);
    QPushButton* confirm = question->addButton(tr("Give the Verdict"), QMessageBox::AcceptRole);
    question->setDefaultButton(confirm);
    connect(confirm, &QPushButton::clicked, this,
            [this, make, seen = m_document.bench()] { decide(make, seen); });
    question->open();
}

void CaseActions::showRankChanges(const RankChanges& changes)
{
    // One that was cleared has gone to the foot of the queue, and the work is at its head.
    const FindingsIndex& findings = *m_document.findingsIndex();
    if (const auto* entity = std::get_if<Entity>(&m_document.subject());
        entity != nullptr && findings.status(*entity) == Status::Cleared) {
        const std::vector<int>& order = findings.order(entity->kind);
        const auto isOpen = [&](int index) {
            return findings.status(Entity{entity->kind, index}) == Status::Open;
        };
        if (const auto first = std::ranges::find_if(order, isOpen); first != order.end())
            m_document.selection().select(Entity{entity->kind, *first});
    }
    (new RankChangesDialog(m_document, changes, &m_window))->show();
}

/// A verdict may have moved the queue on, and the corrected one must not go to the next in line.
void CaseActions::returnToUndone(const Decision& undo)
{
    const Decision& undone = m_document.project().journal[undo.reverses];
    if (!m_document.findingsIndex() || !undone.isVerdict() || undone.entries.size() != 1 ||
        undone.entries.front().topic == Topic::Review)
        return;
    const Decision::Entry& entry = undone.entries.front();
    if (const Subject subject = subjectOf(*m_document.findingsIndex(), {entry.topic, entry.id});
        subject != Subject())
        m_document.selection().select(subject);
}

void CaseActions::addNote()
{
    decide([subject = m_document.subject()](const Workbench& bench) { return noting(bench, subject); });
}

void CaseActions::addCorrections()
{
    const auto takingOut = [this](auto act) {
        return [this, act] {
            decide([act, ring = m_feed.shown()->ring().value(), chosen = accounts()](const Workbench& bench) {
                return act(bench, ring, chosen);
            });
        };
    };
    const auto listing = [this](bool isAllowed) {
        return [this, isAllowed] {
            decide([isAllowed, chosen = accounts()](const Workbench& bench) {
                return allowing(bench, chosen, isAllowed);
            });
        };
    };
    m_remove =
        m_corrections->addAction(tr("&Remove from the Ring"), QKeySequence::Delete, this, takingOut(removal));
    m_split = m_corrections->addAction(tr("&Split Off as a Ring"), Qt::Key_S, this, takingOut(splitting));
    m_merges = m_corrections->addMenu(tr("&Merge With"));
    connect(m_merges, &QMenu::aboutToShow, this, &CaseActions::offerMerges);
    m_corrections->addSeparator();
    m_test = m_corrections->addAction(tr("&Test as a Ring"), Qt::Key_T, this, [this] {
        Shortlist list{.title = tr("Marked accounts").toStdString()};
        for (const int account : m_document.selection().marked())
            list.nodes.push_back(m_document.bench().log().nodeOf({Kind::Reviewer, account}));
        if (list.nodes.empty())
            list = {tr("Chosen in the queue").toStdString(),
                    std::get<ShortlistPointer>(m_document.subject())->nodes};
        m_document.selection().select(std::make_shared<const Shortlist>(std::move(list)));
    });
    m_keep = m_corrections->addAction(tr("&Keep as a Ring"), this, [this] {
        decide([group = m_feed.shown()->evidence.tested](const Workbench& bench) {
            return keeping(bench, *group);
        });
    });
    m_corrections->addSeparator();
    m_allow = m_corrections->addAction(tr("Put on the &Allow-list"), this, listing(true));
    m_disallow = m_corrections->addAction(tr("Take &off the Allow-list"), this, listing(false));
}

std::vector<int> CaseActions::accounts() const
{
    if (!m_document.selection().marked().empty())
        return m_document.selection().marked();
    if (const auto* list = std::get_if<ShortlistPointer>(&m_document.subject()))
        return (*list)->entities(m_document.bench().log(), Kind::Reviewer);
    const auto* entity = std::get_if<Entity>(&m_document.subject());
    return entity != nullptr && entity->kind == Kind::Reviewer ? std::vector{entity->index}
                                                               : std::vector<int>();
}

void CaseActions::offerMerges()
{
    constexpr int mostOffered = 15;
    m_merges->clear();
    const auto offer = [this](const QString& text, const std::vector<RingIndex>& rings) {
        // The findings may change while the menu is open.
        m_merges->addAction(text, this, [this, rings, seen = m_document.bench()] {
            decide([rings](const Workbench& bench) { return merging(bench, rings); }, seen);
        });
    };
    if (const auto* list = std::get_if<ShortlistPointer>(&m_document.subject());
        list != nullptr && (*list)->rings.size() > 1)
        offer(tr("Each Other"), (*list)->rings);
    else if (const std::optional<RingIndex> ring = m_feed.isCurrent() ? m_feed.shown()->ring() : std::nullopt)
        for (const auto& [other, shared] : mergeCandidates(*m_document.findingsIndex(), *ring, mostOffered))
            offer(tr("%1: %2 in common")
                      .arg(qt(nameOf(other)), shared > 0 ? qt(counted(shared, "account")) : tr("no account")),
                  {*ring, other});
    if (m_merges->isEmpty())
        m_merges->addAction(tr("There is no other ring of its kind"))->setEnabled(false);
}

QString CaseActions::note() const
{
    const auto found = m_document.findingsIndex()
                           ? m_notes.find(keyOf(m_document.subject(), *m_document.findingsIndex()))
                           : m_notes.end();
    return found == m_notes.end() ? QString() : found->second;
}

void CaseActions::setNote(const QString& note)
{
    if (!m_document.findingsIndex())
        return;
    m_document.selection().select(m_document.subject()); // so that new findings do not take it away
    m_notes[keyOf(m_document.subject(), *m_document.findingsIndex())] = note;
}

void CaseActions::setCaseVisible(bool isVisible)
{
    m_isCaseVisible = isVisible;
    refresh();
}

void CaseActions::decide(const std::function<Decision(const Workbench&)>& make, std::optional<Workbench> seen)
{
    if (!m_document.findingsIndex())
        return; // a colleague's reviews came while a question was open
    const auto noted = [make, bench = std::move(seen).value_or(m_document.bench()),
                        text = note().trimmed().toStdString()](const Session& session,
                                                               const std::string& analyst) {
        Decision decision = make(bench);
        if (decision.note.empty())
            decision.note = text;
        return session.decide(bench, std::move(decision), analyst);
    };
    m_document.selection().select(m_document.subject()); // it stays, even if it now ranks lower
    record(noted, [this, key = keyOf(m_document.subject(), *m_document.findingsIndex()),
                   text = note()](const Decision& decision) {
        if (m_notes[key] == text && decision.note == text.trimmed().toStdString()) {
            m_notes.erase(key);
            emit noteChanged();
        }
        if (decision.action != Action::Verdict && decision.action != Action::Note)
            m_document.selection().mark({});
        if (decision.action == Action::Keep || decision.action == Action::Merge)
            m_document.selection().select(
                subjectFromKey("ring:" + (decision.action == Action::Keep ? decision.newRing : decision.ring),
                               *m_document.findingsIndex()));
        if (decision.action == Action::StartCase)
            m_document.selection().select(
                subjectOf(*m_document.findingsIndex(), {Topic::Case, decision.entries.front().id}));
        emit recorded(decision);
    });
}

void CaseActions::record(const Record& store, const Then& then)
{
    const auto announce = [this, then](const Decision& decision, const std::string& words) {
        m_window.statusBar()->showMessage(
            usersText(words) + (decision.action == Action::Undo ? "." : tr(". Ctrl+Z undoes it.")), 8000);
        if (then)
            then(decision);
    };
    const auto onFailure = [this, then](const std::exception_ptr& failure) {
        try {
            std::rethrow_exception(failure);
        } catch (const Conflict& conflict) {
            askToOverrule(conflict, then);
        } catch (...) {
            reportFailure(&m_window, tr("Nothing was changed"))(failure);
            m_document.refresh();
        }
    };
    m_document.decide([store, analyst = analystName().toStdString()](
                          const Session& session) { return store(session, analyst); },
                      announce, onFailure);
}

void CaseActions::askToOverrule(const Conflict& conflict, const Then& then)
{
    auto* question =
        new QMessageBox(QMessageBox::Question, tr("A colleague has decided"),
                        usersText(shortened(conflict.what(), 600)) + "\n\n" +
                            tr("Yours has not been saved. If you overrule theirs, the history keeps both."),
                        QMessageBox::NoButton, &m_window);
    question->setTextFormat(Qt::PlainText);
    question->setAttribute(Qt::WA_DeleteOnClose);
    const QPushButton* overrule = question->addButton(tr("&Overrule It"), QMessageBox::AcceptRole);
    question->setDefaultButton(question->addButton(tr("&Keep Theirs"), QMessageBox::RejectRole));
    connect(overrule, &QPushButton::clicked, this, [this, conflict, then] {
        record(
            [conflict](const Session& session, const std::string& analyst) {
                return session.decide(conflict.bench(), conflict.decision(), analyst);
            },
            then);
    });
    question->open();
}

bool CaseActions::hasCase() const
{
    return m_document.findingsIndex() != nullptr && m_isCaseVisible;
}

void CaseActions::refresh()
{
    const FindingsIndex* findings = m_document.findingsIndex().get();
    const bool hasCase = findings != nullptr && this->hasCase();
    const Journal& journal = m_document.project().journal;
    const Journal::IsOwn isOwn = m_document.state().isOwnOf(analystName().toStdString());
    // A decision that is on its way can be undone, or redone, as soon as it arrives.
    const bool isDeciding = m_document.decisions().isBusy();
    m_undo->setEnabled(findings != nullptr && (journal.undoable(isOwn) || isDeciding));
    m_redo->setEnabled(findings != nullptr && (journal.redoable(isOwn) || isDeciding));
    m_undo->setText(findings != nullptr
                        ? withDeed(tr("&Undo"), journal, journal.undoable(isOwn), findings->log())
                        : tr("&Undo"));
    m_redo->setText(findings != nullptr
                        ? withDeed(tr("&Redo"), journal, journal.redoable(isOwn), findings->log())
                        : tr("&Redo"));
    m_learn->setEnabled(findings != nullptr && (journal.size() > 0 || isDeciding) &&
                        !m_document.work().isBusy());
    m_history->setEnabled(hasCase);
    const auto* list = std::get_if<ShortlistPointer>(&m_document.subject());
    for (QAction* action : m_verdicts)
        action->setEnabled(hasCase && (list == nullptr || !(*list)->nodes.empty() ||
                                       !(*list)->rings.empty() || (*list)->isCase() || (*list)->isDisputed));
    const auto isOpen = [&](const Subject& one) { return statusOf(*findings, one) == Status::Open; };
    if (hasCase && !isDeciding && (list == nullptr || !(*list)->isDisputed) &&
        std::ranges::all_of(judgedIn(*findings, m_document.subject()), isOpen))
        verdict(Status::Open).setEnabled(false);

    const Case* shown = hasCase && m_feed.isCurrent() ? m_feed.shown().get() : nullptr;
    const std::vector<int> chosen = shown != nullptr ? accounts() : std::vector<int>();
    const bool hasRing = shown != nullptr && shown->ring();
    const auto allowed = std::ranges::count_if(
        chosen, [&](int account) { return findings->isAllowed({Kind::Reviewer, account}); });
    m_remove->setEnabled(hasRing && !chosen.empty());
    m_split->setEnabled(hasRing && chosen.size() > 1);
    m_merges->setEnabled(hasRing || (shown != nullptr && list != nullptr && (*list)->rings.size() > 1));
    const bool isPicked = list != nullptr && (*list)->isPick() && !(*list)->nodes.empty();
    m_test->setEnabled(shown != nullptr && (isPicked || m_document.selection().marked().size() > 1));
    m_keep->setEnabled(shown != nullptr && shown->evidence.tested && shown->evidence.tested->isRing());
    m_allow->setEnabled(allowed < std::ssize(chosen));
    m_disallow->setEnabled(allowed > 0);
    emit refreshed();
}

} // namespace lockstep
