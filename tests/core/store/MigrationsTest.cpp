#include "core/store/Migrations.h"

#include "Saved.h"
#include "core/base/Error.h"

#include <QTest>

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
        }
    }

    void aReadOnlyProjectIsMigratedInMemory()
    {
        const Saved saved;
        SQLite::Database database = saved.open();
        bringUpToDate(database, saved.file.path(), laterSteps(), [](const auto&) { return false; });
        QVERIFY(database.tableExists("later"));
        QVERIFY_THROWS_EXCEPTION(SQLite::Exception, database.exec("DELETE FROM later"));
        QCOMPARE(versionOf(saved.open()), m_current);
        QCOMPARE(saved.scratch.fileNames().size(), 1);
    }
};

QTEST_APPLESS_MAIN(MigrationsTest)
#include "MigrationsTest.moc"
