// Several analysts and programs on one project at once.

#include "../casework/Desk.h"
#include "core/compute/cpu/CpuBackend.h"
#include "core/session/Conflict.h"
#include "core/session/Opening.h"

#include "tests/support/Suite.h"
#include "tests/support/Support.h"

#include <SQLiteCpp/Database.h>

#include <future>

namespace team_test {

using namespace lockstep;
namespace fs = std::filesystem;

namespace {

struct Team {
    Scratch scratch;
    Session day = saveCopy(analysedMarket(), scratch.path("p.lockstep"));
    Session night = Session::open(day.path());
};

void judge(const Session& session, const std::string& analyst, const char* seller, Status status)
{
    const Workbench bench = session.state().bench;
    session.decide(bench, verdictOn(bench, entityIn(bench.log(), Kind::Seller, seller), status), analyst);
}

Status statusIn(const Project& project, const char* seller)
{
    return Workbench(project).findingsIndex()->status(entityIn(project.log(), Kind::Seller, seller));
}

std::optional<Conflict> conflictOf(const std::function<void()>& work)
{
    try {
        work();
    } catch (const Conflict& conflict) {
        return conflict;
    }
    return std::nullopt;
}

std::vector<int> train(const Session& session, const Experiment& experiment, const Progress& progress = {})
{
    CpuBackend backend;
    return session.train(experiment, backend, progress);
}

/// Calls the function when work first reaches a stage that starts so.
Progress at(const std::string& stage, std::function<void()> once)
{
    return {[stage, call = std::make_shared<std::function<void()>>(std::move(once))](const std::string& now,
                                                                                     double) {
        if (now.starts_with(stage) && *call)
            std::exchange(*call, {})();
    }};
}

const Experiment quickRun{.model = "oc-gcn", .settings = {{"epochs", "2"}, {"layers", "2"}}};
const Experiment quickSweep{
    .model = "oc-gcn", .settings = quickRun.settings, .grid = {{"beta", {"0.1", "0.2", "0.3"}}}};
const std::string someReviews = "reviewer,product,seller,rating,date\nnew,p0,s0,5,1972-01-01\n";

} // namespace

class TeamTest : public QObject {
    Q_OBJECT

private slots:
    void aVerdictNeverOverrulesOneThatItsAnalystHasNotSeen()
    {
        const Team team;
        judge(team.day, "day", "s0", Status::Abusive);
        const std::optional<Conflict> conflict =
            conflictOf([&] { judge(team.night, "night", "s0", Status::Cleared); });
        QVERIFY(conflict);
        VERIFY_CONTAINS(conflict.value().what(), "day decided on this meanwhile");
        QCOMPARE(statusIn(loadProject(team.day.path()), "s0"), Status::Abusive);
        QCOMPARE(statusIn(team.night.project(), "s0"), Status::Abusive);

        team.night.decide(conflict.value().bench(), conflict.value().decision(), "night");
        const Project stored = loadProject(team.day.path());
        QCOMPARE(statusIn(stored, "s0"), Status::Cleared);
        QCOMPARE(stored.journal[1].follows, stored.journal[0].id);
    }

    void whatCountsIsWhatWasOnShowAndNotWhatHasArrivedSince()
    {
        const Team team;
        const Workbench seen = team.night.state().bench;
        const Desk desk(team.day.project());
        team.day.decide(desk.bench, removal(desk.bench, desk.placeOf("x0"), desk.accounts({"x0"})), "day");
        team.night.refresh();
        QCOMPARE(team.night.project().journal.size(), 1);
        QVERIFY(conflictOf(
            [&] { team.night.decide(seen, verdictOn(seen, desk.placeOf("x0"), Status::Abusive), "night"); }));
    }

    void agreeingOrCorrectingOneselfIsNoConflict()
    {
        const Team team;
        const Desk desk(team.day.project());
        for (const Status status : {Status::Cleared, Status::Abusive})
            team.day.decide(desk.bench, verdictOn(desk.bench, desk.seller("s0"), status), "day");
        team.day.refresh();
        judge(team.day, "day", "s1", Status::Abusive);
        judge(team.night, "night", "s1", Status::Abusive);
        const Journal journal = team.night.project().journal;
        QCOMPARE(journal.size(), 4);
        QCOMPARE(journal[1].follows, journal[0].id);
    }

    void undoAndRedoReachOnlyOnesOwnDecisions_data()
    {
        QTest::addColumn<QString>("colleague");
        QTest::newRow("another name") << "night";
        QTest::newRow("the same name") << "day";
    }

    void undoAndRedoReachOnlyOnesOwnDecisions()
    {
        QFETCH(const QString, colleague);
        const Team team;
        judge(team.day, "day", "s0", Status::Abusive);
        judge(team.night, colleague.toStdString(), "s1", Status::Abusive);
        team.day.refresh();
        team.day.undo("day");
        QCOMPARE(statusIn(team.day.project(), "s0"), Status::Open);
        QCOMPARE(statusIn(team.day.project(), "s1"), Status::Abusive);
        VERIFY_CONTAINS(inputErrorOf([&] { team.day.undo("day"); }), "nothing of your own");
        team.night.refresh();
        VERIFY_CONTAINS(inputErrorOf([&] { team.night.redo(colleague.toStdString()); }),
                        "nothing of your own");

        judge(Session::open(team.day.path()), "third", "s2", Status::Cleared);
        Session::open(team.day.path()).redo("day");
        QCOMPARE(statusIn(loadProject(team.day.path()), "s0"), Status::Abusive);
    }

    void longWorkKeepsTheDecisionsThatAreMadeMeanwhile()
    {
        const Team team;
        judge(team.day, "day", "s0", Status::Abusive);
        team.day.learn(at("Learning", [&] {
            judge(team.day, "day", "s1", Status::Cleared);
            judge(team.night, "night", "s2", Status::Cleared);
        }));
        QCOMPARE(team.day.project().journal.size(), 3);
        QCOMPARE(team.day.project().findings->decisionsLearnt, 1);

        team.day.add({{team.scratch.write("more.csv", someReviews)}},
                     at("Sorting", [&] { judge(team.night, "night", "s10", Status::Cleared); }));
        QCOMPARE(team.day.project().journal.size(), 4);
        QCOMPARE(team.day.project().dataset->source.appended.at(0).decisionsBefore, 4);
    }

    void learningNeverBringsBackFindingsThatAColleagueHasRenewed()
    {
        const Team team;
        judge(team.day, "day", "s0", Status::Abusive);
        CpuBackend backend;
        const auto analyse = [&] {
            team.night.analyse(
                backend, {.settings = {{"oc-anchored", quickRun.settings}, {"cp", {{"epochs", "2"}}}}}, {});
        };
        QVERIFY_THROWS_EXCEPTION(Error, team.day.learn(at("Learning", analyse)));
        QCOMPARE(loadProject(team.day.path()).findings->runs, team.night.project().findings->runs);
    }

    void aColleaguesRunsAndReviewsArrive()
    {
        const Team team;
        const Project before = team.day.project();
        train(team.night, quickRun);
        team.day.refresh();
        QCOMPARE(team.day.project().runs.size(), 1U);
        QCOMPARE(team.day.project().findings, before.findings);

        team.night.add({{team.scratch.write("more.csv", someReviews)}}, {});
        const Workbench seen = team.day.state().bench;
        team.day.refresh();
        QCOMPARE(team.day.project().log().size(), before.log().size() + 1);
        // It would pass for a verdict on the new review too.
        QVERIFY_THROWS_EXCEPTION(
            Error, team.day.decide(seen, verdictOn(seen, RingIndex{0}, Status::Cleared), "day"));
    }

    void aFileThatWasReplacedIsNoticedAndTakesNothing()
    {
        const Team team;
        fs::copy_file(team.day.path(), team.scratch.path("copy"));
        judge(Session::open(team.scratch.path("copy")), "night", "s1", Status::Cleared);
        judge(team.day, "day", "s0", Status::Abusive);
        fs::rename(team.scratch.path("copy"), team.day.path());
        team.day.refresh();
        QVERIFY(team.day.state().isCutOff);
        QVERIFY_THROWS_EXCEPTION(Error, judge(team.day, "day", "s2", Status::Abusive));
        QCOMPARE(loadProject(team.day.path()).journal.size(), 1);
        QCOMPARE(statusIn(saveCopy(team.day.project(), team.scratch.path("saved")).project(), "s0"),
                 Status::Abusive);
    }

    void ofTwoThatCreateOneProjectTheLaterIsRefused()
    {
        const Scratch scratch;
        const Destination destination{scratch.path("p.lockstep")};
        const Progress rival =
            at("Sorting", [&] { importInto(destination, {{scratch.write("b.csv", someReviews)}}, {}); });
        VERIFY_CONTAINS(
            inputErrorOf([&] { importInto(destination, {{scratch.write("a.csv", someReviews)}}, rival); }),
            "exists already");
        QCOMPARE(loadProject(destination.path).dataset->source.name, "b.csv");
    }

    void aFinishedRunWaitsForAReader()
    {
        const Team team;
        SQLite::Database reader(team.day.path().string());
        int waits = 0;
        const Progress progress{[&](const std::string& stage, double) {
            if (stage == "Saving")
                reader.exec("BEGIN; SELECT count(*) FROM runs");
            else if (stage.starts_with("Waiting") && ++waits == 2)
                reader.exec("COMMIT");
        }};
        train(team.day, quickRun, progress);
        QCOMPARE(waits, 2);
        QCOMPARE(loadProject(team.day.path()).runs.size(), 1U);
    }

    void twoSweepsShareTheirRuns()
    {
        const Team team;
        std::future<std::vector<int>> other;
        std::promise<void> isWaiting;
        const std::vector<int> own =
            train(team.day, quickSweep, at("Saving", [&] {
                      other = std::async(std::launch::async, [&] {
                          return train(team.night, quickSweep,
                                       at("Waiting for the runs", [&] { isWaiting.set_value(); }));
                      });
                      isWaiting.get_future().wait_for(std::chrono::minutes(1));
                  }));
        QCOMPARE(own, (std::vector{3, 1, 2}));
        QCOMPARE(other.get(), own);
        QCOMPARE(loadProject(team.day.path()).runs.size(), 3U);
    }

    void anInterruptionGoesOnceTheWorkIsDoneOrItIsDismissed()
    {
        const Scratch scratch;
        std::string nodes = "id,size\n";
        std::string edges = "source,target\n";
        for (int node = 0; node < 30; ++node) {
            nodes += std::format("n{},{}\n", node, node % 7);
            edges += std::format("n{},n{}\n", node, (node + 1) % 30);
        }
        const Session graph =
            importInto({scratch.path("g.lockstep")},
                       {{scratch.write("nodes.csv", nodes)}, {.edges = scratch.write("edges.csv", edges)}},
                       {})
                .session;
        SQLite::Database(graph.path().string(), SQLite::OPEN_READWRITE)
            .exec("INSERT INTO work VALUES ('analysis', 0, 1, 1, 'gone'), ('gae', 7, 2, 1, 'gone')");
        graph.refresh();
        QCOMPARE(graph.project().interruptions.size(), 2U);
        train(graph, quickRun);
        QCOMPARE(graph.project().interruptions, (std::vector<Interruption>{{"gae", 7, 2}}));
        graph.forgetInterruptions();
        QVERIFY(graph.project().interruptions.empty() && loadProject(graph.path()).interruptions.empty());
    }

    void newRowsInADatabasesLogMakeAnotherProject()
    {
        const Scratch scratch;
        SQLite::Database shop(scratch.path("shop.db").string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE);
        shop.exec("PRAGMA journal_mode = WAL; CREATE TABLE reviews (reviewer, product); INSERT INTO reviews "
                  "VALUES ('a', 'p')");
        const auto open = [&] { return importBeside({{scratch.path("shop.db")}}, {}, {}); };
        QCOMPARE(open(), open());
        shop.exec("INSERT INTO reviews VALUES ('b', 'p')");
        QCOMPARE(loadProject(open()).log().size(), 2);
    }
};

const Suite<TeamTest> suite;

} // namespace team_test

#include "TeamTest.moc"
