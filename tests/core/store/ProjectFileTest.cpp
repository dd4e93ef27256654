#include "core/store/ProjectFile.h"

#include "Saved.h"
#include "core/base/Error.h"
#include "tests/support/Graphs.h"
#include "tests/support/Suite.h"
#include "tests/support/Support.h"

#include <rapidcheck.h>

namespace project_file_test {

using namespace lockstep;
namespace fs = std::filesystem;

namespace {

void compare(const Project& actual, const Project& expected)
{
    QCOMPARE(differenceOf(actual, expected), "");
}

/// Findings that cannot be stored, and that fail only after the rest has been written.
Project withUnknownRun(Project project)
{
    project.findings = shared(fullFindings({99}));
    return project;
}

} // namespace

class ProjectFileTest : public QObject {
    Q_OBJECT

private slots:
    void holdsEverything()
    {
        const Saved saved;
        compare(saved.file.load(), saved.project);
        QCOMPARE(saved.scratch.fileNames(), QStringList{"a b's.lockstep"});
    }

    void holdsALogOfBarePairs()
    {
        ReviewLogBuilder builder;
        builder.add({"a", "p"});
        const Saved saved({shared(Dataset{shared(builder.finish())})});
        compare(saved.file.load(), saved.project);
    }

    void holdsAGraph()
    {
        const Dataset dataset = plantedDataset(6, 2);
        const Run run{.id = 1, .split = makeSplit(dataset, "", 1), .graphScores = {6, 5, 4, 3, 2, 1}};
        const Project loaded = Saved({shared(dataset), {shared(run)}}).file.load();
        const auto fieldsOf = [](const ImportedGraph& graph) {
            return std::tie(graph.edges, graph.features, graph.ids, graph.classNames, graph.classes,
                            graph.normalClass);
        };
        QVERIFY(fieldsOf(*loaded.dataset->graph) == fieldsOf(*dataset.graph));
        QVERIFY(loaded.run(1) == run);
    }

    void renamesRunsAndRemovesOnlyThoseThatNothingRestsOn()
    {
        Project project = fullProject();
        Run later = fullRun(4);
        later.continues = 3;
        project.runs.insert(project.runs.end(), {shared(fullRun(3)), shared(later)});
        const Saved saved(project);
        for (const int run : {2, 3})
            QVERIFY_THROWS_EXCEPTION(InputError, saved.file.remove(project, std::array{run}));
        compare(saved.file.load(), project);
        saved.file.rename(project, 4, "'; --");
        QCOMPARE(saved.file.load().run(4).name, "'; --");
        saved.file.remove(project, std::array{3, 4});
        compare(saved.file.load(), fullProject());
        saved.file.saveChanges(fullProject(), project);
        compare(saved.file.load(), project);
    }

    void holdsArraysOfSeveralChunksAndRunsOfEveryEnding()
    {
        Project project{shared(fullDataset())};
        for (const Ending ending :
             {Ending::Running, Ending::Completed, Ending::NoImprovement, Ending::Stopped, Ending::Diverged})
            for (int repeat = 0; repeat < 2; ++repeat)
                project.runs.push_back(shared(plainRun(project.nextRunId(), ending)));
        Run large = plainRun(project.nextRunId());
        large.weights["factors"] = countingMatrix(6'000, 100);
        project.runs.push_back(shared(std::move(large)));
        compare(Saved(project).file.load(), project);
    }

    void holdsKindsOfAbuseInAnyText()
    {
        std::vector<std::string> abuses{"Zed", "it's \"odd\"", "a/b",  "a/b/bytes", "*?[",       "50%", " ",
                                        "7",   "007",          "評価", "ü",         "two\nlines"};
        std::ranges::sort(abuses);
        Dataset dataset = fullDataset();
        dataset.labels.sellers[0].abuses = abuses;
        Run run = plainRun(1);
        for (float score = 0; const std::string& abuse : abuses) {
            run.otherScores.sellers["score:" + abuse] = {++score, 0};
            run.weights["target_sellers:" + abuse] = countingMatrix(1, 2);
        }
        const Saved saved({shared(dataset), {shared(run)}});
        compare(saved.file.load(), saved.project);
    }

    void holdsAnyProposals()
    {
        const Saved saved({shared(fullDataset())});
        Project project = saved.project;
        QVERIFY(rc::check([&] {
            const auto groups =
                *rc::gen::scale(0.1, rc::gen::container<std::vector<std::vector<int>>>(
                                         rc::gen::container<std::vector<int>>(rc::gen::element(0, 1, 2))));
            Run run = plainRun(1);
            for (const std::vector<int>& reviewers : groups)
                run.proposals.push_back(
                    {reviewers, *rc::gen::element(SeedKind::Meetings, SeedKind::Crowds,
                                                  SeedKind::SlowMeetings, SeedKind::Block)});
            project.runs = {shared(run)};
            saved.file.replace(project);
            RC_ASSERT(saved.file.load().run(1) == run);
        }));
    }

    void refusesProposalsAndScoresThatDoNotFit_data()
    {
        QTest::addColumn<QString>("sql");
        QTest::addColumn<QString>("cause");
        const auto replace = [](const char* name, const char* array, const char* bytes) {
            QTest::newRow(name)
                << QString("UPDATE array_chunks SET bytes = x'%1' WHERE array = 'runs/1/proposals/%2'")
                       .arg(QString(bytes).remove(' '), array)
                << "proposals do not fit";
        };
        replace("unknown reviewer", "reviewers", "03000000 00000000 01000000 00000000 01000000 02000000");
        replace("negative reviewer", "reviewers", "FFFFFFFF 00000000 01000000 00000000 01000000 02000000");
        replace("sizes too large", "sizes", "02000000 01000000 01000000 03000000");
        replace("sizes too small", "sizes", "02000000 01000000 00000000 02000000");
        replace("negative size in the right sum", "sizes", "FFFFFFFF 04000000 00000000 03000000");
        replace("unknown lead", "leads", "00000000 01000000 02000000 04000000");
        for (const char* array : {"reviewers", "sizes", "leads"})
            QTest::addRow("no %s", array)
                << QString("PRAGMA foreign_keys = ON; DELETE FROM arrays WHERE name = 'runs/1/proposals/%1'")
                       .arg(array)
                << "proposals do not fit";
        QTest::newRow("scores of the other kind")
            << "UPDATE arrays SET name = 'runs/1/other_scores/reviewers/x' WHERE name GLOB '*:bought';"
               "UPDATE array_chunks SET array = 'runs/1/other_scores/reviewers/x' WHERE array GLOB '*:bought'"
            << "scores do not fit";
        QTest::newRow("abuse without a label")
            << "DELETE FROM labels WHERE role = 'sellers'" << "has no label";
    }

    void refusesProposalsAndScoresThatDoNotFit()
    {
        QFETCH(const QString, sql);
        QFETCH(const QString, cause);
        const Saved saved;
        saved.edit(sql.toStdString());
        VERIFY_CONTAINS(saved.loadingError(), "is damaged");
        VERIFY_CONTAINS(saved.loadingError(), cause);
    }

    void savesNewRunsFindingsAndLabels()
    {
        const Saved saved;
        Project after = saved.project;
        after.runs.push_back(shared(fullRun(3)));
        Findings findings = fullFindings({3});
        findings.rings.pop_back();
        findings.rankings.sellers.ranker.reset();
        after.findings = shared(findings);
        Dataset relabelled = *after.dataset;
        relabelled.labels.sellers = {{0, false}};
        relabelled.skippedLabelsOf = {};
        after.dataset = shared(relabelled);

        QCOMPARE(saved.file.saveChanges(saved.project, after), std::vector{3});
        compare(saved.file.load(), after);
    }

    void twoWritersBothKeepTheirRuns()
    {
        const Saved saved;
        Project first = saved.project;
        first.runs.push_back(shared(plainRun(3)));
        Project second = saved.project;
        second.runs.push_back(shared(fullRun(3)));
        second.findings = shared(fullFindings({2, 3}));

        saved.file.saveChanges(saved.project, first);
        QCOMPARE(saved.file.saveChanges(saved.project, second), std::vector{4});
        first.runs.push_back(shared(fullRun(4)));
        first.findings = shared(fullFindings({2, 4}));
        compare(saved.file.load(), first);
    }

    void twoWritersBothKeepTheirDecisions()
    {
        const Saved saved;
        Project expected = saved.project;
        for (const char* analyst : {"second desk", "third desk"}) {
            Project seen = saved.project;
            seen.journal = saved.file.record(saved.project, verdictBy(analyst));
            expected.journal.add(verdictBy(analyst));
            compare(seen, expected);
        }
        Project analysed = saved.project;
        expected.findings = analysed.findings = shared(fullFindings({2}));
        saved.file.saveChanges(saved.project, analysed);
        compare(saved.file.load(), expected);
    }

    void historyIsOnlyAddedTo()
    {
        const Saved saved;
        for (const char* sql : {"UPDATE decisions SET note = ''", "UPDATE decision_entries SET evidence = ''",
                                "UPDATE decision_reviews SET rating = 1", "DELETE FROM decisions",
                                "DELETE FROM decision_entries", "DELETE FROM decision_reviews"})
            QVERIFY_THROWS_EXCEPTION(SQLite::Exception, saved.edit(sql));
        compare(saved.file.load(), saved.project);
    }

    void recordsNothingIntoAProjectThatWasMadeAnew()
    {
        const Saved saved({shared(fullDataset())});
        QVERIFY_THROWS_EXCEPTION(Error, saved.file.record(fullProject(), verdictBy("second desk")));
        compare(saved.file.load(), saved.project);
    }

    void savesNothingIntoAProjectOfAnotherLog()
    {
        Dataset otherBytes = fullDataset();
        otherBytes.source.sha256 = "def456";
        Dataset otherColumns = fullDataset();
        otherColumns.source.settings["column reviewer"] = "2";
        for (const Dataset& other : {otherBytes, otherColumns}) {
            const Saved saved({shared(other)});
            QVERIFY_THROWS_EXCEPTION(Error, saved.file.saveChanges({shared(fullDataset())}, fullProject()));
            QVERIFY_THROWS_EXCEPTION(Error, saved.file.record({shared(fullDataset())}, verdictBy("desk")));
            compare(saved.file.load(), saved.project);
        }
    }

    void aFailedSaveChangesNothing()
    {
        const Saved saved;
        Project after = withUnknownRun(saved.project);
        after.runs.push_back(shared(fullRun(3)));
        QVERIFY_THROWS_EXCEPTION(Error, saved.file.saveChanges(saved.project, after));
        compare(saved.file.load(), saved.project);
    }

    void aFailedCreateLeavesNothingAndSparesWhatWasThere()
    {
        const Saved saved;
        const std::string before = readFile(saved.file.path());
        for (const fs::path& path : {saved.file.path(), saved.scratch.path("new.lockstep")})
            QVERIFY_THROWS_EXCEPTION(Error, ProjectFile(path).replace(withUnknownRun(saved.project)));
        QVERIFY(readFile(saved.file.path()) == before);
        QCOMPARE(saved.scratch.fileNames(), QStringList{"a b's.lockstep"});
    }

    void createDropsThePredecessorsJournalEvenBehindALink()
    {
        const Saved saved({shared(fullDataset())});
        saved.scratch.write("a b's.lockstep-journal", "left by a crash");
        fs::create_symlink(saved.file.path(), saved.scratch.path("link"));
        ProjectFile(saved.scratch.path("link")).replace(saved.project);
        QCOMPARE(saved.scratch.fileNames(), (QStringList{"a b's.lockstep", "link"}));
    }

    void aViewStateReplacesItsLastAndSparesAnothersDrafts()
    {
        const Saved saved;
        QCOMPARE(saved.file.loadViewState(), ViewState());
        const ViewState first{{"workspace", "Models"}, {"ring", "1"}};
        ViewState second{{"ring", "2"}, {"seller", "Ünal's"}, {"filter", ""}};
        saved.file.saveViewState({}, first);
        saved.file.saveViewState({}, {{"draft", "Half a thou"}});
        saved.file.saveViewState(first, second);
        second["draft"] = "Half a thou";
        QCOMPARE(saved.file.loadViewState(), second);
    }

    void isKnownByItsEndingOrItsFirstBytes()
    {
        const Saved saved;
        QVERIFY(ProjectFile(saved.scratch.write("renamed", readFile(saved.file.path()))).looksLikeProject());
        QVERIFY(ProjectFile(saved.scratch.path("missing.lockstep")).looksLikeProject());
        QVERIFY(!ProjectFile(saved.scratch.write("log.csv", "user,item\n")).looksLikeProject());
    }

    void refusesForeignAndNewerFilesAndLeavesThemAlone()
    {
        const Saved saved;
        const auto verifyRefused = [&](const char* message) {
            const std::string before = readFile(saved.file.path());
            VERIFY_CONTAINS(saved.loadingError(), message);
            VERIFY_CONTAINS(inputErrorOf([&] { saved.file.saveViewState({}, {{"ring", "1"}}); }), message);
            QVERIFY(readFile(saved.file.path()) == before);
        };
        saved.edit("PRAGMA user_version = 1000");
        verifyRefused("saved by a newer Lockstep");
        saved.edit("PRAGMA application_id = 0");
        verifyRefused("is not a Lockstep project");
        for (const char* contents : {"", "user,item\nu,p\n"}) {
            saved.scratch.write("a b's.lockstep", contents);
            verifyRefused("is not a Lockstep project");
        }

        fs::remove(saved.file.path());
        VERIFY_CONTAINS(saved.loadingError(), "No such file");
        QCOMPARE(saved.scratch.fileNames(), QStringList());
    }

    void refusesAFlippedBitInAnArray()
    {
        const Saved saved;
        std::string bytes = readFile(saved.file.path());
        for (std::size_t place = 0; (place = bytes.find("two\nlines")) != std::string::npos;)
            bytes[place] ^= 1;
        saved.scratch.write("a b's.lockstep", bytes);
        VERIFY_CONTAINS(saved.loadingError(), "reviews/text/bytes fails its checksum");
    }

    void usersMayAddTablesAndViewsOfTheirOwn()
    {
        const Saved saved;
        saved.edit("CREATE TABLE mine (a); CREATE VIEW seen AS SELECT * FROM rings; CREATE INDEX quick ON "
                   "ids (id); ANALYZE; VACUUM");
        compare(saved.file.load(), saved.project);
    }

    void leavesAnotherProgramsDatabaseAlone()
    {
        const Scratch scratch;
        SQLite::Database other(scratch.path("live").string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE);
        other.exec("PRAGMA journal_mode = WAL; CREATE TABLE t (a)");
        const fs::path copy = scratch.write("copy", readFile(scratch.path("live")));
        const fs::path log = scratch.write("copy-wal", readFile(scratch.path("live-wal")));
        QVERIFY(!ProjectFile(copy).looksLikeProject());
        VERIFY_CONTAINS(inputErrorOf([&] { ProjectFile(copy).load(); }), "is not a Lockstep project");
        QVERIFY(readFile(log) == readFile(scratch.path("live-wal")));
    }

    void refusesAFileThatWasCutAnywhere()
    {
        const Saved saved;
        for (auto size = static_cast<int>(fs::file_size(saved.file.path())) - 1; size > 100; size -= 1'365) {
            fs::resize_file(saved.file.path(), size);
            VERIFY_CONTAINS(saved.loadingError(), "is damaged");
        }
    }

    void refusesContentsThatContradictEachOther_data()
    {
        QTest::addColumn<QString>("sql");
        const char* disguisedTrigger =
            "CREATE TRIGGER t AFTER INSERT ON view_state BEGIN DELETE FROM labels; END; PRAGMA "
            "writable_schema = ON; UPDATE sqlite_schema SET type = 'TRIGGER' WHERE name = 't'";
        for (const char* sql :
             {"DROP TABLE bursts",
              "ALTER TABLE bursts ADD COLUMN more TEXT",
              "CREATE TRIGGER wipe AFTER INSERT ON view_state BEGIN DELETE FROM labels; END",
              disguisedTrigger,
              "UPDATE ids SET id = (SELECT min(id) FROM ids WHERE role = 'products') WHERE role = 'products'",
              "DROP TABLE view_state; CREATE VIEW view_state (key, value) AS SELECT 1, 2",
              "PRAGMA ignore_check_constraints = ON; UPDATE labels SET part = 'none'",
              "PRAGMA user_version = 0",
              "DELETE FROM batches",
              "UPDATE ring_slots SET last_day = 2000000000",
              "UPDATE rings SET score = 1e999",
              "DELETE FROM dataset",
              "DELETE FROM ids WHERE role = 'products' AND position = 1",
              "UPDATE ids SET id = 'z' WHERE role = 'products' AND position = 0",
              "DELETE FROM arrays WHERE name = 'reviews/seller'",
              "DELETE FROM array_chunks WHERE array = 'reviews/time'",
              "UPDATE arrays SET rows = 2000000000 WHERE name = 'runs/1/embedding'",
              "UPDATE arrays SET rows = 2, columns = 5 WHERE name = 'runs/1/map'",
              "UPDATE labels SET id = 'ghost' WHERE role = 'sellers'",
              "UPDATE runs SET ending = 'exploded'",
              "DELETE FROM runs WHERE id = 2",
              "UPDATE ring_members SET reviewer = 3 WHERE ring = 2",
              "UPDATE ring_slots SET product = 2 WHERE ring = 2",
              "UPDATE bursts SET seller = 2",
              "DELETE FROM arrays WHERE name = 'reviews/extras/1/codes'",
              "DELETE FROM arrays WHERE name = 'findings/sellers/shift_causes'",
              "INSERT INTO decisions VALUES (13, 0, '', 'undo', 'open', '', '', '', 1)",
              "INSERT INTO decisions VALUES (12, 0, '', 'undo', 'open', '', '', '', 12)",
              "INSERT INTO decisions VALUES (12, 0, '', 'verdict', 'open', '', '', '', 0)",
              "INSERT INTO decisions VALUES (12, 0, '', 'undo', 'guilty', '', '', '', 1)",
              "INSERT INTO decision_reviews VALUES (1, 3, '', '', '', 1, 1, '')"})
            QTest::newRow(sql) << sql;
    }

    void refusesContentsThatContradictEachOther()
    {
        QFETCH(QString, sql);
        const Saved saved;
        saved.edit(sql.toStdString());
        VERIFY_CONTAINS(saved.loadingError(), "is damaged");
    }
};

const Suite<ProjectFileTest> suite;

} // namespace project_file_test

#include "ProjectFileTest.moc"
