#include "core/project/Journal.h"
#include "tests/support/Suite.h"

#include <rapidcheck.h>

namespace journal_test {

using namespace lockstep;

namespace {

Decision verdict(Topic topic, const std::string& id, Status status)
{
    return {.status = status, .entries = {{topic, id}}};
}

Journal journalOf(const std::vector<Decision>& decisions)
{
    Journal journal;
    for (const Decision& decision : decisions)
        journal.add(decision);
    return journal;
}

/// Whole states on an undo stack, as the plainest editor would keep them.
struct State {
    std::map<std::pair<Topic, std::string>, Status> verdicts;
    std::set<std::string> allowed;
    std::vector<int> decisions;

    bool operator==(const State&) const = default;
};

State after(State state, const Decision& decision, int index)
{
    for (const Decision::Entry& entry : decision.entries) {
        if (decision.action == Action::Allow)
            state.allowed.insert(entry.id);
        else if (decision.action == Action::Disallow)
            state.allowed.erase(entry.id);
        else if (decision.action == Action::Verdict && decision.status == Status::Open)
            state.verdicts.erase({entry.topic, entry.id});
        else if (decision.action == Action::Verdict)
            state.verdicts[{entry.topic, entry.id}] = decision.status;
    }
    state.decisions.push_back(index);
    return state;
}

State stateOf(const Journal& journal)
{
    State state{.allowed = journal.allowed(), .decisions = journal.inForce()};
    for (const Topic topic : {Topic::Seller, Topic::Reviewer, Topic::Ring})
        for (const auto& [id, latest] : journal.verdicts(topic))
            state.verdicts[{topic, id}] = latest.decision->status;
    return state;
}

Decision randomDecision()
{
    Decision decision{
        *rc::gen::element(Action::Verdict, Action::Verdict, Action::Remove, Action::Allow, Action::Disallow),
        *rc::gen::element(Status::Open, Status::Abusive, Status::Cleared, Status::NeedsMore)};
    decision.entries.resize(*rc::gen::element(1, 2));
    for (Decision::Entry& entry : decision.entries)
        entry = {*rc::gen::element(Topic::Seller, Topic::Reviewer, Topic::Ring),
                 *rc::gen::element<std::string>("a", "b")};
    return decision;
}

} // namespace

class JournalTest : public QObject {
    Q_OBJECT

private slots:
    void undoAndRedoActAsAStackOfStatesWhileTheHistoryOnlyGrows()
    {
        QVERIFY(rc::check([] {
            Journal journal;
            std::vector<Decision> history;
            std::vector<State> states(1);
            int now = 0;
            for (int step = 0; step < 30; ++step) {
                const Action wish = *rc::gen::element(Action::Verdict, Action::Undo, Action::Redo);
                if (wish == Action::Undo && now > 0) {
                    history.push_back({.action = wish, .reverses = journal.undoable().value()});
                    --now;
                } else if (wish == Action::Redo && now + 1 < countOf(states)) {
                    history.push_back({.action = wish, .reverses = journal.redoable().value()});
                    ++now;
                } else {
                    history.push_back(randomDecision());
                    states.resize(++now);
                    states.push_back(after(states.back(), history.back(), step));
                }
                journal.add(history.back());
                RC_ASSERT(stateOf(journal) == states[now]);
                RC_ASSERT(journal.undoable().has_value() == (now > 0));
                RC_ASSERT(journal.redoable().has_value() == (now + 1 < countOf(states)));
            }
            RC_ASSERT(journal.size() == countOf(history));
            for (int index = 0; index < journal.size(); ++index)
                RC_ASSERT(journal[index] == history[index]);
        }));
    }

    void reversingWhatIsNotThereToReverseChangesNothing()
    {
        Journal journal = journalOf({verdict(Topic::Seller, "a", Status::Abusive),
                                     {.action = Action::Undo, .reverses = 0},
                                     verdict(Topic::Seller, "b", Status::Cleared)});
        const State before = stateOf(journal);
        for (const auto& [action, target] : {std::pair(Action::Undo, 0),
                                             {Action::Undo, 1},
                                             {Action::Undo, 99},
                                             {Action::Redo, 1},
                                             {Action::Redo, 99},
                                             {Action::Redo, 2}}) {
            journal.add({.action = action, .reverses = target});
            QVERIFY(stateOf(journal) == before && !journal.redoable());
        }
    }

    void anOlderDecisionIsRedoneInItsOwnPlace()
    {
        const Journal journal = journalOf({verdict(Topic::Seller, "a", Status::Abusive),
                                           verdict(Topic::Seller, "a", Status::Cleared),
                                           {.action = Action::Undo, .reverses = 0},
                                           {.action = Action::Redo, .reverses = 0}});
        QCOMPARE(journal.verdicts(Topic::Seller).at("a").decision, &journal[1]);
    }

    void aHistoryHasCorrectionsAndReversalsToo()
    {
        const Journal journal = journalOf(
            {verdict(Topic::Seller, "a", Status::Abusive),
             {.action = Action::Split, .entries = {{Topic::Reviewer, "a"}}, .ring = "G-1", .newRing = "G-2"},
             {.action = Action::Undo, .reverses = 1},
             {.action = Action::Redo, .reverses = 1},
             verdict(Topic::Ring, "G-2", Status::Cleared)});
        QCOMPARE(journal.historyOf(Topic::Seller, "a"), std::vector{0});
        QCOMPARE(journal.historyOf(Topic::Reviewer, "a"), (std::vector{1, 2, 3}));
        QCOMPARE(journal.historyOf(Topic::Ring, "G-1"), (std::vector{1, 2, 3}));
        QCOMPARE(journal.historyOf(Topic::Ring, "G-2"), (std::vector{1, 2, 3, 4}));
    }
};

const Suite<JournalTest> suite;

} // namespace journal_test

#include "JournalTest.moc"
