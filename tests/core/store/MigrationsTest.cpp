#include "core/store/Migrations.h"

#include "Saved.h"
#include "core/base/Error.h"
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
const std::string toFormat1 = "DROP TABLE chance_tail; DROP TABLE ring_weighings; PRAGMA user_version = 1;"
                              "DELETE FROM array_chunks WHERE array = 'reviews/extras/roles';"
                              "DELETE FROM arrays WHERE name = 'reviews/extras/roles'";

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
        findings.rings[0].weighing.reset();
        QCOMPARE(differenceOf(saved.file.load(),
                              {shared(dataset), saved.project.runs, shared(findings), saved.project.journal}),
                 "");
        QCOMPARE(versionOf(saved.open()), m_current);
        QCOMPARE(versionOf(SQLite::Database(saved.scratch.path("a b's.v1.lockstep").string())), 1);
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
