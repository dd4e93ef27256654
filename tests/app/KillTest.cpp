// The real program, killed at many moments, run twice at once, and kept from writing.

#include "Program.h"
#include "core/store/ProjectFile.h"
#include "tests/support/Suite.h"
#include "tests/support/Support.h"

#include <QJsonArray>

#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/resource.h>

#include <csignal>

namespace kill_test {

using namespace lockstep;
namespace fs = std::filesystem;

namespace {

const QString endless = "train p.lockstep --model oc-gcn --set epochs=9000000 --set patience=0";

Project stored()
{
    return ProjectFile("p.lockstep").load();
}

} // namespace

class KillTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

private slots:
    void initTestCase()
    {
        fs::current_path(m_scratch.path());
        QCOMPARE(run("generate --reviews 1500 -o first.csv").status, 0);
        QCOMPARE(run("generate --reviews 500 --seed 2 -o second.csv").status, 0);
        QCOMPARE(run("analyze first.csv -o base.lockstep" + quickly).status, 0);
    }

    void init() { fs::copy_file("base.lockstep", "p.lockstep", fs::copy_options::overwrite_existing); }

    void whatWasFinishedStaysAndTheRestIsMarked_data()
    {
        QTest::addColumn<QByteArray>("stage");
        QTest::addColumn<int>("delay");
        for (const char* stage : {"Reading the file", "Sorting", "Training lockstep", "Training oc-anchored",
                                  "Training cp", "Drawing the map"})
            for (const int delay : {0, 4, 20})
                QTest::addRow("%s, %d ms", stage, delay) << QByteArray(stage) << delay;
    }

    void whatWasFinishedStaysAndTheRestIsMarked()
    {
        QFETCH(const QByteArray, stage);
        QFETCH(const int, delay);
        Program program("analyze second.csv -o p.lockstep --append" + quickly);
        QVERIFY(program.reaches(stage));
        QTest::qSleep(delay + 1);
        program.killAndWait();

        const Project project = stored();
        const bool isAppended = !project.dataset->source.appended.empty();
        const bool isAnalysed = isAppended && project.findings;
        const bool wasAnalysing = stage.startsWith("Training") || stage.startsWith("Drawing");
        QVERIFY(isAppended || !wasAnalysing);
        QCOMPARE(project.dataset->rowsRead(), isAppended ? 2000 : 1500);
        QCOMPARE(project.runs.size(), isAnalysed ? 6U : 3U);
        QVERIFY(project.findings ? project.findings->complete : isAppended);
        if (wasAnalysing)
            QCOMPARE(project.interruptions.size(), isAnalysed ? 0U : 1U);
    }

    void aRunHoldsNobodyUpAndIsMarkedOnceKilled()
    {
        Program training(endless);
        QVERIFY(training.reaches("Training oc-gcn"));
        ProjectFile("p.lockstep")
            .record(stored(),
                    {.status = Status::Cleared, .entries = {{Topic::Seller, stored().log().sellerIds[0]}}});
        QCOMPARE(run("train p.lockstep --model m-zoom").status, 0);
        QVERIFY(!run("info p.lockstep --json").json().contains("interrupted"));
        training.killAndWait();

        VERIFY_CONTAINS(run("info p.lockstep").out, "The run of oc-gcn with seed 1");
        QCOMPARE(run("info p.lockstep --json").json()["interrupted"][0]["work"], "oc-gcn");
        QCOMPARE(stored().journal.size(), 1);
        QCOMPARE(run("train p.lockstep --model oc-gcn --set epochs=1 --set layers=2").status, 0);
        QVERIFY(stored().interruptions.empty());
    }

    void aFileThatCannotGrowLosesNothing()
    {
        const std::string before = readFile("p.lockstep");
        for (const char* line :
             {"import second.csv -o p.lockstep --append", "import second.csv -o p.lockstep --force"}) {
            const Result result = Program(line, [] {
                                      const rlimit cap{50'000, 50'000};
                                      static_cast<void>(signal(SIGXFSZ, SIG_IGN));
                                      setrlimit(RLIMIT_FSIZE, &cap);
                                  }).result();
            QCOMPARE(result.status, 1);
            VERIFY_CONTAINS(result.messages, "was not changed");
            QCOMPARE(stored().log().size(), 1500);
            QVERIFY(readFile("p.lockstep") == before);
        }
    }

    void aReadOnlyProjectIsOnlyViewed()
    {
        using enum fs::perms;
        fs::copy_file("base.lockstep", "mailed.lockstep");
        fs::permissions("mailed.lockstep", owner_read | group_read | others_read);
        // The superuser may write to anything, unless it gives up that right.
        const auto asMortal = [] { prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE); };
        QCOMPARE(Program("export mailed.lockstep sellers -o sellers.csv", asMortal).result().status, 0);
        for (const char* line :
             {"train mailed.lockstep --model m-zoom", "import second.csv -o mailed.lockstep --append"}) {
            const Result result = Program(line, asMortal).result();
            QCOMPARE(result.status, 2);
            VERIFY_CONTAINS(result.messages, "is read-only");
        }
    }

    void anAppendReportsItsOwnRows()
    {
        const QJsonObject json = run("import first.csv second.csv -o p.lockstep --append --json").json();
        QCOMPARE(json["rows_read"], 2000);
        QCOMPARE_GE(json["rows_merged"].toInt(), 1500);
        QCOMPARE(json["reviews"], 1500 + json["rows_kept"].toInt());
        VERIFY_CONTAINS(run("export p.lockstep sellers -o s.csv").messages, "lockstep analyze");
        VERIFY_CONTAINS(run("analyze p.lockstep" + quickly).out, "Since reviews were added");
        VERIFY_CONTAINS(run("import second.csv -o none.lockstep --append").messages,
                        "not there to append to");
    }
};

const Suite<KillTest> suite;

} // namespace kill_test

#include "KillTest.moc"
