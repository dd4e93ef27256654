#include "app/cli/CommandLine.h"
#include "core/base/Text.h"
#include "gpu/Cuda.h"
#include "tests/support/Support.h"

#include <QImage>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QTest>

#include <sstream>

using namespace lockstep;

namespace {

struct Result {
    int status = 0;
    QString out;
    QString messages;

    QJsonObject json() const { return QJsonDocument::fromJson(out.toUtf8()).object(); }
};

Result run(const QString& line)
{
    std::ostringstream out;
    std::ostringstream messages;
    Console console(out, messages);
    const int status = runCommandLine(split(line.toStdString(), ' '), console);
    return {status, QString::fromStdString(out.str()), QString::fromStdString(messages.str())};
}

/// The program itself, with no display to talk to.
Result runProgram(const QString& line)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY"})
        environment.remove(name);
    QProcess process;
    process.setProcessEnvironment(environment);
    process.start(LOCKSTEP_PROGRAM, line.split(' ', Qt::SkipEmptyParts));
    process.waitForFinished(-1);
    return {process.exitCode(), process.readAllStandardOutput(), process.readAllStandardError()};
}

} // namespace

class CommandLineTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    Result m_analysis;

private slots:
    void initTestCase()
    {
        std::filesystem::current_path(m_scratch.path());
        QCOMPARE(run("generate --reviews 4000 -o log.csv --labels labels.csv").status, 0);
        m_scratch.write("log.csv", readFile("log.csv") + "nobody,,,,\n");
        m_analysis = run("analyze log.csv -o p.lockstep --labels labels.csv --json --set oc-gcn.epochs=8 "
                         "--set cp.epochs=2");
        QVERIFY2(m_analysis.status == 0, qPrintable(m_analysis.messages));

        m_scratch.write("empty.csv", "");
        m_scratch.write("binary.csv", std::string("\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", 18));
        m_scratch.write("weather.csv", "city,wind\nOslo,3\nRome,4\n");
        m_scratch.write("short.csv", "reviewer,product\na,x\nb,x\n");
        m_scratch.write("strangers.csv", "seller,label\nno-such-seller,1\n");
    }

    void analyzeAccountsForEveryRow()
    {
        const QJsonObject json = m_analysis.json();
        QCOMPARE(json["rows_read"], 4001);
        QCOMPARE(json["rows_kept"], 4000);
        QCOMPARE(json["rows_merged"], 0);
        QCOMPARE(json["rows_rejected"], 1);
        for (const char* key : {"reviewers", "products", "sellers", "rings"})
            QVERIFY2(json[key].toInt() > 0, key);
        VERIFY_CONTAINS(m_analysis.messages, "Training oc-gcn");
        QCOMPARE(run("info p.lockstep --json").json()["rings"], json["rings"]);
        VERIFY_CONTAINS(run("info p.lockstep").out, "accounts of ring 1");
    }

    void badInputChangesNothing_data()
    {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("cause");
        for (const char* target : {"new.lockstep", "p.lockstep --force"})
            for (const auto& [input, cause] : {std::pair{"missing.csv", "missing.csv"},
                                               {"empty.csv", "empty"},
                                               {"binary.csv", "text"},
                                               {"weather.csv", "--column"},
                                               {"short.csv", "at least 50"},
                                               {"log.csv --labels strangers.csv", "strangers.csv"},
                                               {"log.csv --set cp.rank=0", "rank"}})
                QTest::addRow("%s to %s", input, target)
                    << QString("analyze %1 -o %2").arg(input, target) << cause;
        for (const auto& [line, cause] :
             {std::pair{"analyze log.csv -o p.lockstep", "--force"},
              {"analyze log.csv -o log.csv --force", "being read"},
              {"analyze log.csv", "-o"},
              {"analyz log.csv", "--help"},
              {"analyse p.lockstep --column seller=0", "is a project"},
              {"generate --reviews 99 -o g.csv --labels ./g.csv", "named twice"},
              {"generate --reviews 99 -o g.csv --truth truth.txt", ".csv"},
              {"generate --reviews 99 -o g.csv --labels nowhere/g.csv", "nowhere"},
              {"import --labels strangers.csv -o p.lockstep", "strangers.csv"},
              {"train p.lockstep --model nothing", "oc-gcn"},
              {"export p.lockstep nothing -o t.csv", "ring-members"},
              {"export p.lockstep sellers -o t.csv --run 99", "99"},
              {"figure p.lockstep nothing -o f.png", "embedding"},
              {"figure p.lockstep core -o f.png --ring 99", "no ring 99"},
              {"figure p.lockstep core -o f.png --size big", "1200x800"},
              {"info log.csv", "log.csv"}})
            QTest::newRow(line) << line << cause;
    }

    void badInputChangesNothing()
    {
        QFETCH(const QString, line);
        QFETCH(const QString, cause);
        const QStringList files = m_scratch.fileNames();
        const std::string contents = readFile("p.lockstep") + readFile("log.csv");
        const Result result = run(line);
        QCOMPARE(result.status, 2);
        QCOMPARE(result.out, "");
        VERIFY_CONTAINS(result.messages, cause);
        QCOMPARE(m_scratch.fileNames(), files);
        QVERIFY(readFile("p.lockstep") + readFile("log.csv") == contents);
    }

    void trainAddsRunsAndLeavesTheFindings()
    {
        QCOMPARE(run("export p.lockstep sellers -o before.csv").status, 0);
        const QJsonObject json =
            run("train p.lockstep --model cp --set epochs=2 --seed 5 --seeds 2 --device cpu --json").json();
        const QJsonArray runs = json["runs"].toArray();
        QCOMPARE(runs.size(), 2);
        const QJsonObject last = runs[1].toObject();
        QCOMPARE(last["id"], 6);
        QCOMPARE(last["seed"], 6);
        QCOMPARE(last["device"], "cpu");
        QCOMPARE(last["epochs"], 2);
        QVERIFY(last["train_seconds"].isDouble() && last["test_auc"].isDouble());
        QCOMPARE(json["mean_test_auc"].toDouble(),
                 (runs[0].toObject()["test_auc"].toDouble() + last["test_auc"].toDouble()) / 2);
        QCOMPARE(run("export p.lockstep sellers -o after.csv").status, 0);
        QVERIFY(readFile("before.csv") == readFile("after.csv"));
    }

    void cudaIsUsedOrRefusedWithTheReason()
    {
        QCOMPARE(run("import log.csv -o gpu.lockstep").status, 0);
        const CudaProbe probe = probeCuda();
        const Result chosen = run("train gpu.lockstep --model cp --set epochs=1 --device cuda");
        QCOMPARE(chosen.status, probe.isUsable() ? 0 : 2);
        VERIFY_CONTAINS(chosen.messages + chosen.out, probe.isUsable() ? "on cuda" : probe.obstacle.c_str());
        VERIFY_CONTAINS(run("train gpu.lockstep --model cp --set epochs=1").out,
                        probe.isUsable() ? "on cuda" : "on cpu");
    }

    void selftestCoversEveryUsableDevice()
    {
        const Result result = run("selftest --json");
        QVERIFY2(result.status == 0, qPrintable(result.out));
        const QJsonArray backends = result.json()["backends"].toArray();
        QCOMPARE(backends.size(), probeCuda().isUsable() ? 2 : 1);
        QCOMPARE(backends[0].toObject()["checks"].toArray().last().toObject()["name"], "training cp, paper");
    }

    void labelsCanBeAttachedLater()
    {
        QCOMPARE(run("import log.csv -o later.lockstep --json").json()["labels"], 0);
        QVERIFY(run("train later.lockstep --model lockstep --json").json()["mean_test_auc"].isNull());
        VERIFY_CONTAINS(run("figure later.lockstep auc -o auc.png").messages, "No labels yet");
        QCOMPARE(run("import --labels labels.csv -o later.lockstep").status, 0);
        QVERIFY(run("train later.lockstep --model lockstep --json").json()["mean_test_auc"].isDouble());
    }

    void newLabelsOutdateTheFindings()
    {
        std::filesystem::copy_file("p.lockstep", "relabelled.lockstep");
        QCOMPARE(run("import --labels labels.csv -o relabelled.lockstep").status, 0);
        QCOMPARE(run("info relabelled.lockstep --json").json()["complete"], true);
        const std::string labels = readFile("labels.csv");
        m_scratch.write("fewer.csv", labels.substr(0, labels.rfind('\n', labels.size() / 2)));
        QCOMPARE(run("import --labels fewer.csv -o relabelled.lockstep").status, 0);
        VERIFY_CONTAINS(run("info relabelled.lockstep").out, "labels came after it");
    }

    void controlCharactersInIdsStayOutOfFigures()
    {
        QCOMPARE(run("export p.lockstep sellers -o ranked.csv").status, 0);
        const QString topSeller =
            QString::fromStdString(readFile("ranked.csv")).remove('"').section('\n', 1, 1).section(',', 0, 0);
        m_scratch.write(
            "odd.csv",
            QString::fromStdString(readFile("log.csv")).replace(topSeller, "odd\033id").toStdString());
        QCOMPARE(run("analyze odd.csv -o odd.lockstep --set oc-gcn.epochs=1 --set cp.epochs=1").status, 0);
        QCOMPARE(run("figure odd.lockstep core -o odd.svg").status, 0);
        const QString svg = QString::fromStdString(readFile("odd.svg"));
        QVERIFY(svg.contains("odd id") && !svg.contains('\033'));
    }

    void figuresNeedNoDisplay()
    {
        for (const QString view : {"embedding", "radius", "auc", "core"}) {
            const Result result = runProgram("figure p.lockstep " + view + " -o f.png --size 640x400");
            QCOMPARE(result.messages, "");
            QCOMPARE(result.status, 0);
            const QImage image("f.png");
            QCOMPARE(image.size(), QSize(640, 400));
            QVERIFY2(!image.copy(0, 80, 640, 320).allGray(), qPrintable(view));
        }
    }

    void theWindowSaysThatItNeedsADisplay()
    {
        const Result result = runProgram("p.lockstep");
        QCOMPARE(result.status, 2);
        VERIFY_CONTAINS(result.messages, "no display");
    }
};

QTEST_MAIN(CommandLineTest)
#include "CommandLineTest.moc"
