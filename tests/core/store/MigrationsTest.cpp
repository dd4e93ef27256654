#include "core/store/Migrations.h"

#include "Saved.h"
#include "core/base/Error.h"
#include "core/store/Database.h"
#include "core/wording/SignalWords.h"
#include "tests/support/Suite.h"

namespace migrations_test {

using namespace lockstep;

namespace {

/// The real steps and then two more, as a later release would have them.
std::vector<Work> laterSteps(const char* last = "ALTER TABLE later ADD COLUMN more")
{
    std::vector<Work> steps(migrations().begin(), migrations().end());
    steps.emplace_back([](SQLite::Database& database) {
        database.exec("CREATE TABLE later AS SELECT note FROM decisions");
    });
    steps.emplace_back([last](SQLite::Database& database) { database.exec(last); });
    return steps;
}

int versionOf(SQLite::Database database)
{
    return database.execAndGet("PRAGMA user_version").getInt();
}

/// Takes from a saved project all that format 1 lacked.
const std::string toFormat1 = R"sql(
PRAGMA foreign_keys = OFF; PRAGMA user_version = 1;
DROP TABLE chance_tail; DROP TABLE false_rings; DROP TABLE clues; DROP TABLE decision_ids; DROP TABLE decision_clues;
DROP TABLE market_signs; DROP TABLE moves; DROP TABLE input_marks; DROP TABLE side_tables;
DROP TABLE first_flagged; DROP TABLE decision_details; DROP TABLE decision_origins;
DELETE FROM arrays WHERE name IN ('reviews/extras/roles', 'reviews/extras/traces') OR name GLOB '*/clues/*';
DELETE FROM array_chunks WHERE array NOT IN (SELECT name FROM arrays);
UPDATE arrays SET name = replace(name, '_keys/', '_words/');
UPDATE array_chunks SET array = replace(array, '_keys/', '_words/'))sql";

/// A copy of the project that the first release saved.
ProjectFile released(const Scratch& scratch, const char* name)
{
    return ProjectFile(scratch.write(name, readFile(LOCKSTEP_PROJECTS "/format-1.lockstep")));
}

} // namespace

class MigrationsTest : public QObject {
    Q_OBJECT

    const int m_current = countOf(migrations()) + 1;

private slots:
    void theStepsRunInOrderAfterABackup()
    {
        const Saved saved;
        for (int opening = 0; opening < 2; ++opening) {
            SQLite::Database database = saved.open();
            bringUpToDate(database, saved.file.path(), laterSteps());
            QCOMPARE(database.execAndGet("SELECT count(*) FROM later WHERE more IS NULL").getInt(),
                     saved.project.journal.size());
        }
        QCOMPARE(versionOf(saved.open()), m_current + 2);
        QCOMPARE(saved.scratch.fileNames().size(), 2);
        QCOMPARE(
            differenceOf(ProjectFile(saved.scratch.path(std::format("a b's.v{}.lockstep", m_current))).load(),
                         saved.project),
            "");
    }

    void aFailedStepLeavesTheProjectAsItWas()
    {
        const Saved saved;
        const std::string before = readFile(saved.file.path());
        for (const char* step : {"DROP TABLE nothing", "DELETE FROM runs"}) {
            SQLite::Database database = saved.open();
            QVERIFY_THROWS_EXCEPTION(std::runtime_error,
                                     bringUpToDate(database, saved.file.path(), laterSteps(step)));
            QVERIFY(readFile(saved.file.path()) == before);
            QCOMPARE(saved.scratch.fileNames().size(), 1);
        }
    }

    void format1KeepsItsFindingsUnweighedAndItsColumnsWithoutRoles()
    {
        const Saved saved;
        saved.edit(toFormat1);
        ReviewLog log = saved.project.log();
        log.keptColumns[1].role = KeptColumn::Role::None;
        Dataset dataset = *saved.project.dataset;
        dataset.log = shared(std::move(log));
        Findings findings = *saved.project.findings;
        findings.tail.reset();
        findings.rings[0].falseRings.reset();
        findings.rings[0].clues = {
            {"same-window", 9.1, {{"by_group", 7}, {"reviews", 9}, {"expected", 1.1}}}};
        findings.rings[1].clues = {
            {"same-window", 2.1, {{"by_group", 1}, {"reviews", 2}, {"expected", 0.7}}}};
        findings.explained[0].clues = {{.key = "twin-listings", .isDecisive = true}};

        const Project loaded = saved.file.load();
        Journal journal;
        for (int index = 0; index < saved.project.journal.size(); ++index) {
            Decision decision = saved.project.journal[index];
            for (Decision::Entry& entry : decision.entries)
                entry.clues.clear();
            decision.id = loaded.journal[index].id;
            decision.follows = index > 0 ? loaded.journal[index - 1].id : "";
            journal.add(std::move(decision));
        }
        QCOMPARE(differenceOf(loaded, {shared(dataset), saved.project.runs, shared(findings), journal}), "");
        QCOMPARE(versionOf(saved.open()), m_current);
        QCOMPARE(versionOf(SQLite::Database(saved.scratch.path("a b's.v1.lockstep").string())), 1);
    }

    void copiesAgreeOnTheIdsOfTheDecisionsThatTheyShare()
    {
        const Scratch scratch;
        const Journal first = released(scratch, "a.lockstep").load().journal;
        const ProjectFile other = released(scratch, "b.lockstep");
        SQLite::Database(other.path().string(), SQLite::OPEN_READWRITE)
            .exec("INSERT INTO decisions VALUES (3, 9, 'night shift', 'undo', 'open', '', '', '', 2)");
        const Journal second = other.load().journal;
        QCOMPARE(first[1].id, second[1].id);
        QCOMPARE(second[2].follows, first[1].id);
        QCOMPARE((std::set{first[0].id, first[1].id, second[2].id}).size(), 3U);
    }

    void theStoredPhrasesOfFormat1BecomeKeysThatReadTheSame()
    {
        const Scratch scratch;
        const ProjectFile file = released(scratch, "a.lockstep");
        std::map<std::string, std::vector<std::string>> phrases;
        SQLite::Database old(file.path().string());
        for (const char* name : {"sellers/cause", "reviewers/cause", "sellers/feature", "reviewers/feature"})
            Arrays(old, "findings/").read(std::string(name) + "_words", phrases[name]);

        const Project project = file.load();
        for (const Kind kind : allKinds) {
            const Ranking& ranking = project.findings->rankings[kind];
            std::vector<std::string> causes;
            for (const std::string& key : ranking.feedback.causeKeys) {
                causes.push_back(describeSignal(key, project.log(), kind));
                QCOMPARE_NE(causes.back(), key);
            }
            std::vector<std::string> features;
            for (const std::string& name : ranking.featureNames) {
                features.push_back(describeOddFeature(name, project.log()));
                QCOMPARE_NE(features.back(), name);
            }
            QVERIFY(!causes.empty() && !features.empty());
            QCOMPARE(causes, phrases[keyOf(kind) + "/cause"]);
            QCOMPARE(features, phrases[keyOf(kind) + "/feature"]);
        }
    }

    void anOldProjectThatIsDamagedStaysAsItWas()
    {
        for (const bool isCut : {false, true}) {
            const Saved saved;
            saved.edit(
                toFormat1 +
                (isCut ? "" : "; CREATE TRIGGER t AFTER INSERT ON arrays BEGIN DELETE FROM labels; END"));
            if (isCut)
                resize_file(saved.file.path(), file_size(saved.file.path()) - 1);
            const std::string before = readFile(saved.file.path());
            VERIFY_CONTAINS(saved.loadingError(), "is damaged");
            QVERIFY(readFile(saved.file.path()) == before);
            QCOMPARE(saved.scratch.fileNames().size(), 1);
        }
    }

    void aReadOnlyProjectIsMigratedInMemory()
    {
        const Saved saved;
        SQLite::Database database = saved.open();
        bringUpToDate(database, saved.file.path(), laterSteps(), {}, [](const auto&) { return false; });
        QVERIFY(database.tableExists("later"));
        QVERIFY_THROWS_EXCEPTION(SQLite::Exception, database.exec("DELETE FROM later"));
        QCOMPARE(versionOf(saved.open()), m_current);
        QCOMPARE(saved.scratch.fileNames().size(), 1);
    }
};

const Suite<MigrationsTest> suite;

} // namespace migrations_test

#include "MigrationsTest.moc"
