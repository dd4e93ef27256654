#include "../casework/Desk.h"
#include "core/analysis/tables/Tables.h"
#include "core/session/Decisions.h"
#include "core/session/Opening.h"
#include "tests/support/Suite.h"
#include "tests/support/Support.h"

namespace session_test {

using namespace lockstep;

namespace {

Decision judge(const Session& session, const char* seller, Status status)
{
    const Workbench bench = session.state().bench;
    const ProjectState after = session.decide(
        bench, verdictOn(bench, bench.log().find(Kind::Seller, seller).value(), status), "day shift");
    return after.bench.project().journal[after.bench.project().journal.size() - 1];
}

} // namespace

class SessionTest : public QObject {
    Q_OBJECT

private slots:
    void decisionsInTwoCopiesFollowTheSameOneAndHaveIdsOfTheirOwn()
    {
        const Scratch scratch;
        const Session first = saveCopy(analysedMarket(), scratch.path("a.lockstep"));
        const Decision common = judge(first, "s0", Status::Abusive);
        QCOMPARE(common.follows, "");
        QCOMPARE(common.analyst, "day shift");
        saveCopy(first.project(), scratch.path("b.lockstep"));
        const Session second = Session::open(scratch.path("b.lockstep"));
        QCOMPARE(second.project().journal[0], common);

        const Decision here = judge(first, "s1", Status::Cleared);
        const Decision there = judge(second, "s1", Status::Cleared);
        QCOMPARE(here.follows, common.id);
        QCOMPARE(there.follows, common.id);
        QCOMPARE_NE(here.id, there.id);
    }

    void aDecisionFollowsTheLastOneThatItsAnalystSaw()
    {
        const Scratch scratch;
        const Session first = saveCopy(analysedMarket(), scratch.path("a.lockstep"));
        const Session second = Session::open(first.path());
        judge(first, "s0", Status::Abusive);
        QCOMPARE(judge(second, "s1", Status::Cleared).follows, "");
        QCOMPARE(second.project().journal.size(), 2);
    }

    void aVerdictFreezesTheCluesOfItsRing()
    {
        const Scratch scratch;
        const Session session = saveCopy(analysedMarket(), scratch.path("a.lockstep"));
        judge(session, "s0", Status::Abusive);
        const Project loaded = loadProject(session.path());
        const Ring& ring = loaded.findings->rings.at(0);
        const std::vector<FrozenClue>& frozen = loaded.journal[0].entries.at(0).clues;
        QCOMPARE(frozen.size(), 4U);
        QCOMPARE(frozen[0], (FrozenClue{ring.id, "same-window", ring.clues[0].weight, ring.clues[0].counts}));
        QCOMPARE(frozen[0].counts.at("by_group"), 72.0);
        QCOMPARE(makeTable(loaded, "decision-clues").rows(), 4);
    }

    void whatCannotBeSavedLeavesResultsInHandAndNoDecision()
    {
        const Scratch scratch;
        const Session session = saveCopy(analysedMarket(), scratch.path("a.lockstep"));
        judge(session, "s0", Status::Abusive);
        const Session watched = session.watchedBy([&](const ProjectState& state) {
            if (state.hasUnsavedResults())
                std::filesystem::remove(session.path());
        });
        QVERIFY(!session.state().hasUnsavedResults());
        QVERIFY_THROWS_EXCEPTION(Error, watched.learn({}));
        QVERIFY(session.state().hasUnsavedResults());
        QCOMPARE(session.project().findings->decisionsLearnt, 1);
        QVERIFY_THROWS_EXCEPTION(Error, judge(session, "s1", Status::Abusive));
        QCOMPARE(session.project().journal.size(), 1);
    }

    void anImportReplacesNothingUnasked()
    {
        const Scratch scratch;
        const auto log = scratch.write("log.csv", "reviewer,product\na,x\nb,x\n");
        const auto taken = scratch.write("taken.lockstep", "mine");
        VERIFY_CONTAINS(inputErrorOf([&] { importInto({taken}, {{log}}, {}); }), "exists already");
        VERIFY_CONTAINS(inputErrorOf([&] { importInto({log, Destination::Mode::Replace}, {{log}}, {}); }),
                        "being read");
        QVERIFY(!inputErrorOf([&] {
                     importInto({taken, Destination::Mode::Replace}, {{log}, {}, true}, {});
                 }).isEmpty());
        QCOMPARE(readFile(taken), "mine");
        QCOMPARE(importInto({taken, Destination::Mode::Replace}, {{log}}, {}).session.project().log().size(),
                 2);
    }
};

const Suite<SessionTest> suite;

} // namespace session_test

#include "SessionTest.moc"
