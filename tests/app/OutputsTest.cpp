// What commands may replace, and what they must not.

#include "Program.h"
#include "core/session/Opening.h"
#include "tests/support/Suite.h"

namespace outputs_test {

using namespace lockstep;
namespace fs = std::filesystem;

namespace {

/// Whether the command is refused as bad input, and leaves the file as it was.
bool spares(const QString& line, const char* file)
{
    const std::string before = readFile(file);
    return run(line).status == 2 && !before.empty() && readFile(file) == before;
}

} // namespace

class OutputsTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

private slots:
    void initTestCase()
    {
        fs::current_path(m_scratch.path());
        fs::create_directory("logs");
        QCOMPARE(run("generate --reviews 1500 -o logs/reviews.csv --labels logs/labels.csv").status, 0);
        QCOMPARE(run("analyze logs/reviews.csv --labels logs/labels.csv -o p.lockstep" + quickly).status, 0);
    }

    void noOutputReplacesWhatWasImported()
    {
        QVERIFY(spares("export p.lockstep sellers -o logs/reviews.csv", "logs/reviews.csv"));
        QVERIFY(spares("export p.lockstep sellers -o logs/labels.csv", "logs/labels.csv"));
        QVERIFY(spares("generate --reviews 900 -o logs/reviews.csv", "logs/reviews.csv"));
        QVERIFY(spares("generate --reviews 900 -o new.csv --labels logs/labels.csv", "logs/labels.csv"));
        QVERIFY(!fs::exists("new.csv"));
        QVERIFY(spares("import logs/reviews.csv -o logs/labels.csv --force", "logs/labels.csv"));
        fs::create_symlink("logs/reviews.csv", "link.html");
        QVERIFY(spares("report p.lockstep -o link.html", "logs/reviews.csv"));
        QCOMPARE(run("generate --reviews 1500 -o logs/reviews.csv").status, 0); // which changes nothing
    }

    void anImportedFileIsKnownWhenRenamedCopiedOrGrown()
    {
        m_scratch.write("week.csv", "reviewer,product\na,p\n");
        QCOMPARE(run("import week.csv -o week.lockstep").status, 0);
        fs::copy_file("week.csv", "logs/week.csv");
        fs::rename("week.csv", "renamed.csv");
        m_scratch.write("week.csv", "reviewer,product\na,p\nb,p\n");
        for (const char* file : {"week.csv", "renamed.csv", "logs/week.csv"})
            QVERIFY2(spares(QString("export p.lockstep sellers -o ") + file, file), file);
    }

    void noOutputReplacesAProjectOrAWriteProtectedFile()
    {
        fs::copy_file("p.lockstep", "project.csv");
        QVERIFY(spares("export p.lockstep sellers -o project.csv", "project.csv"));
        QVERIFY(spares("generate --reviews 900 -o project.csv", "project.csv"));
        fs::permissions(m_scratch.write("kept.png", "mine"), fs::perms::owner_read);
        QVERIFY(spares("figure p.lockstep map -o kept.png", "kept.png"));
        QVERIFY(spares("import logs/reviews.csv -o kept.png --force", "kept.png"));
    }

    void earlierOutputsAreReplacedButNotRealDataByMadeUp()
    {
        for (const char* table : {"sellers", "rings"})
            QCOMPARE(run(QString("export p.lockstep %1 -o table.csv").arg(table)).status, 0);
        for (const char* file : {"again.csv", "again.parquet"})
            for (const char* seed : {"1", "2"})
                QCOMPARE(run(QString("generate --reviews 900 --seed %1 -o %2").arg(seed, file)).status, 0);
        m_scratch.write("real.csv", "reviewer,product,seller,rating,date\nann,mug,potter,5,2024-05-01\n");
        QVERIFY(spares("generate --reviews 900 -o real.csv", "real.csv"));
    }

    void forceKeepsAProjectThatHasDecisionsAndSaysWhere()
    {
        fs::copy_file("p.lockstep", "f.lockstep");
        const QString force = "analyze logs/reviews.csv -o f.lockstep --force --json" + quickly;
        QVERIFY(!run(force).json().contains("backup"));
        for (const char* backup : {"f.backup.lockstep", "f.backup-2.lockstep"}) {
            QCOMPARE(run("decide f.lockstep cleared --ring 1").status, 0);
            const Result result = run(force);
            QCOMPARE(result.json()["backup"], backup);
            VERIFY_CONTAINS(result.messages, backup);
            QCOMPARE(loadProject(backup).journal.size(), 1);
            QCOMPARE(loadProject("f.lockstep").journal.size(), 0);
        }
    }
};

const Suite<OutputsTest> suite;

} // namespace outputs_test

#include "OutputsTest.moc"
