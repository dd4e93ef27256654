#include "Commands.h"
#include "gpu/Cuda.h"
#include "tests/support/Suite.h"
#include "tests/support/Support.h"

#include <QImage>
#include <QJsonArray>
#include <QProcess>

#include <format>

namespace command_line_test {

using namespace lockstep;

namespace {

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

const QString quickly = " --set oc-anchored.epochs=1 --set cp.epochs=1";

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
        m_analysis =
            run("analyze log.csv -o p.lockstep --labels labels.csv --json --set oc-anchored.epochs=8 "
                "--set cp.epochs=2");
        QVERIFY2(m_analysis.status == 0, qPrintable(m_analysis.messages));

        m_scratch.write("empty.csv", "");
        m_scratch.write("binary.csv", std::string("\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", 18));
        m_scratch.write("weather.csv", "city,wind\nOslo,3\nRome,4\n");
        m_scratch.write("short.csv", "reviewer,product\na,x\nb,x\n");
        m_scratch.write("strangers.csv", "seller,label\nno-such-seller,1\n");
    }

    void decideGivesAndTakesBackVerdicts()
    {
        std::filesystem::copy_file("p.lockstep", "decided.lockstep");
        QCOMPARE(run("export decided.lockstep sellers -o ranked.csv").status, 0);
        const QString seller = valuesIn("ranked.csv", "id").at(0);
        const Result abusive =
            run("decide decided.lockstep abusive --note Seen --analyst desk --json --seller " + seller);
        QCOMPARE(abusive.json()["verdict"], "abusive");
        VERIFY_CONTAINS(run("decide decided.lockstep needs-more --ring 1").out, "as needing more.");
        QCOMPARE(run("export decided.lockstep verdicts -o judged.csv").status, 0);
        VERIFY_CONTAINS(textOf("judged.csv"), "needs-more");
        VERIFY_CONTAINS(QString(textOf("judged.csv").remove('"')), seller + ",seller,abusive,Seen,desk,");
        VERIFY_CONTAINS(textOf("judged.csv"), abusive.json()["decision_id"].toString("none"));

        QCOMPARE(run("decide decided.lockstep reopen --seller " + seller).status, 0);
        QCOMPARE(run("export decided.lockstep verdicts -o judged.csv").status, 0);
        QVERIFY(textOf("judged.csv").contains("needs-more") && !textOf("judged.csv").contains("Seen"));

        const std::string before = readFile("decided.lockstep");
        for (const char* slip : {"abusive", "guilty --ring 1", "cleared --ring 99",
                                 "cleared --reviewer nobody", "cleared --ring 1 --seller x"})
            QCOMPARE(run(QString("decide decided.lockstep ") + slip).status, 2);
        QVERIFY(readFile("decided.lockstep") == before);
    }

    void theCluesOfEveryRingAreExported()
    {
        QCOMPARE(run("export p.lockstep clues -o clues.csv").status, 0);
        QCOMPARE(valuesIn("clues.csv", "key").first(3),
                 (QStringList{"same-window", "shared-taste", "regulars"}));
        QCOMPARE(run("export p.lockstep rings -o listed.csv").status, 0);
        QVERIFY(valuesIn("clues.csv", "ring").join(' ').startsWith(valuesIn("listed.csv", "ring").join(' ')));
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
        VERIFY_CONTAINS(m_analysis.messages, "Training oc-anchored");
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
                                               {"binary.csv", "is binary"},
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
              {"analyz log.csv -o new.lockstep", "Did you mean analyze?"},
              {"analyze log.csv --ouptut new.lockstep", "Did you mean --output?"},
              {"train p.lockstep --modle=cp", "Did you mean --model?"},
              {"train p.lockstep --model oc-gta", "Did you mean oc-gat?"},
              {"train p.lockstep --model oc-gat --preset author", "Did you mean authors?"},
              {"train p.lockstep --model cp --set rnak=3", "Did you mean rank?"},
              {"train p.lockstep --model cp --set inference=gibs", "Did you mean gibbs?"},
              {"train p.lockstep --model cp --device cdua", "Did you mean cuda?"},
              {"export p.lockstep seller -o t.csv", "Did you mean sellers?"},
              {"figure p.lockstep timline -o f.png", "Did you mean timeline?"},
              {"import log.csv -o new.lockstep --column reviwer=1", "Did you mean reviewer?"},
              {"import log.csv -o new.lockstep --column seller=seler", "Did you mean seller?"},
              {"analyse p.lockstep --column seller=0", "is a project"},
              {"generate --reviews 99 -o g.csv --labels ./g.csv", "named twice"},
              {"generate --reviews 99 -o g.csv --truth truth.txt", ".csv"},
              {"generate --reviews 99 -o g.csv --labels nowhere/g.csv", "nowhere"},
              {"import --labels strangers.csv -o p.lockstep", "strangers.csv"},
              {"train p.lockstep --model nothing", "oc-anchored"},
              {"export p.lockstep nothing -o t.csv", "ring-members"},
              {"export p.lockstep sellers -o t.csv --run 99", "99"},
              {"figure p.lockstep nothing -o f.png", "embedding"},
              {"figure p.lockstep core -o f.png --ring 99", "no ring 99"},
              {"figure p.lockstep core -o f.png --size big", "1200x800"},
              {"generate --reviews 99 --tactics small,sly -o g.csv", "no tactic"},
              {"analyze log.csv -o new.lockstep --with m-zoo", "m-zoom"},
              {"figure p.lockstep core -o f.png --component 0", "--component"},
              {"figure p.lockstep core -o f.png --component first", "--component"},
              {"figure p.lockstep core -o f.png --component 99", "no component 99"},
              {"figure p.lockstep core -o f.png --component 1 --run 1", "no components"},
              {"figure p.lockstep core -o f.png --component 1 --ring 1", "--component"},
              {"figure p.lockstep core -o f.png --pattern 0", "--pattern"},
              {"figure p.lockstep core -o f.png --pattern 1.5", "--pattern"},
              {"figure p.lockstep core -o f.png --pattern 99", "no explained pattern 99"},
              {"figure p.lockstep components -o f.png --run 99", "no run 99"},
              {"report p.lockstep -o r.docx", ".html or .pdf"},
              {"report p.lockstep -o nowhere/r.pdf", "nowhere"},
              {"report p.lockstep -o r.pdf --seller nobody", "nobody"},
              {"report p.lockstep -o r.pdf --ring 99", "no ring 99"},
              {"report p.lockstep -o r.pdf --run 99", "no run 99"},
              {"report p.lockstep -o r.pdf --run 1 --ring 1", "--ring"},
              {"analyze log.csv -o new.lockstep --keep colour", "colour"},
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

    void generatePlantsTheNamedTactics()
    {
        const Result result = run("generate --reviews 3000 --tactics small,smear -o t.csv --truth truth.csv");
        QCOMPARE(result.status, 0);
        QVERIFY(!result.out.contains("room"));
        QCOMPARE(valuesIn("truth.csv", "tactic"), (QStringList{"small", "smear"}));
        QCOMPARE(textOf("t.csv").count('\n'), 3001);
        VERIFY_CONTAINS(run("generate --reviews 900 --tactics pool,small -o crowded.csv").out,
                        "room for 1 of the 2 rings");
    }

    void aLogWithoutDatesIsGeneratedAndAnalysed()
    {
        QCOMPARE(run("generate --reviews 1000 --tactics small --no-dates -o undated.csv").status, 0);
        QCOMPARE(valuesIn("undated.csv", "date"), QStringList{""});
        QCOMPARE_GT(valuesIn("log.csv", "date").size(), 100);
        const Result result = run("analyze undated.csv -o undated.lockstep --json" + quickly);
        QVERIFY2(result.status == 0, qPrintable(result.messages));
        QCOMPARE(result.json()["rows_kept"], 1000);
        QCOMPARE(run("figure undated.lockstep components -o undated.png").status, 0);
    }

    void moreModelsProposeRings()
    {
        QCOMPARE(run("generate --reviews 1000 --tactics small -o small.csv").status, 0);
        QCOMPARE(run("analyze small.csv -o with.lockstep --with m-zoom" + quickly).status, 0);
        QCOMPARE(run("export with.lockstep rings -o with.csv").status, 0);
        VERIFY_CONTAINS(valuesIn("with.csv", "proposed_by").value(0), "m-zoom");
        QCOMPARE(run("export p.lockstep rings -o without.csv").status, 0);
        QVERIFY(!textOf("without.csv").contains("m-zoom"));
    }

    void labelsOfOneClassAreExplainedAndLeftOut()
    {
        QCOMPARE(run("generate --reviews 500 --no-rings -o honest.csv --labels all-honest.csv").status, 0);
        const Result result = run("analyze honest.csv -o honest.lockstep --labels all-honest.csv" + quickly);
        QCOMPARE(result.status, 0);
        const QString notice = "The seller labels are all of one class (honest)";
        VERIFY_CONTAINS(result.out.simplified(), notice);
        QCOMPARE(run("info honest.lockstep --json").json()["ranking"].toObject()["sellers"].toObject()["by"],
                 "unsupervised");
        VERIFY_CONTAINS(run("train honest.lockstep --model boosted").out.simplified(), notice);
    }

    void componentsAreDrawnAndLeadToTheirCores()
    {
        QCOMPARE(run("figure p.lockstep components -o components.svg").status, 0);
        VERIFY_CONTAINS(textOf("components.svg"), "2 of 2 switched on");
        QCOMPARE(run("figure p.lockstep core --component 1 -o component.svg").status, 0);
        VERIFY_CONTAINS(textOf("component.svg"), "Core of component 1");

        std::filesystem::copy_file("p.lockstep", "blocks.lockstep");
        const QJsonObject json = run("train blocks.lockstep --model m-zoom --json").json();
        const QString blocks = QString::number(json["runs"].toArray().at(0).toObject()["id"].toInt());
        QCOMPARE(run("figure blocks.lockstep core --component 1 -o block.svg --run " + blocks).status, 0);
        VERIFY_CONTAINS(textOf("block.svg"), "mostly ring 1");
    }

    void anExplainedPatternIsDrawnAsNoRing()
    {
        QCOMPARE(run("generate --reviews 500 --no-rings -o twins.csv").status, 0);
        std::string log = readFile("twins.csv");
        for (int month = 1; month <= 9; ++month)
            for (const char* twin : {"small", "large"})
                log += std::format("buyer{0},{1},shirts,5,2024-0{0}-15\n", month, twin);
        m_scratch.write("twins.csv", log);
        QCOMPARE(run("analyze twins.csv -o twins.lockstep --json" + quickly).json()["explained"], 1);
        QCOMPARE(run("figure twins.lockstep core --pattern 1 -o pattern.svg").status, 0);
        for (const char* words : {"18 reviews of 1 seller by 9 accounts; not a ring", "shirts", "buyer1"})
            VERIFY_CONTAINS(textOf("pattern.svg"), words);
    }

    void controlCharactersInIdsStayOutOfFigures()
    {
        QCOMPARE(run("export p.lockstep sellers -o ranked.csv").status, 0);
        const QString topSeller =
            QString::fromStdString(readFile("ranked.csv")).remove('"').section('\n', 1, 1).section(',', 0, 0);
        m_scratch.write(
            "odd.csv",
            QString::fromStdString(readFile("log.csv")).replace(topSeller, "odd\033id").toStdString());
        QCOMPARE(run("analyze odd.csv -o odd.lockstep --set oc-anchored.epochs=1 --set cp.epochs=1").status,
                 0);
        QCOMPARE(run("figure odd.lockstep core -o odd.svg").status, 0);
        const QString svg = QString::fromStdString(readFile("odd.svg"));
        QVERIFY(svg.contains("odd id") && !svg.contains('\033'));
    }

    void figuresNeedNoDisplay()
    {
        for (const QString view : {"embedding", "radius", "auc", "core", "matrix", "timeline"}) {
            const Result result = runProgram("figure p.lockstep " + view + " -o f.png --size 640x400");
            QCOMPARE(result.messages, "");
            QCOMPARE(result.status, 0);
            const QImage image("f.png");
            QCOMPARE(image.size(), QSize(640, 400));
            QVERIFY2(!image.copy(0, 80, 640, 320).allGray(), qPrintable(view));
        }
    }

    void noPluginIsSoughtInTheCurrentFolder()
    {
        qputenv("QT_DEBUG_PLUGINS", "1");
        const QString search = runProgram("figure p.lockstep radius -o f.png").messages;
        qunsetenv("QT_DEBUG_PLUGINS");
        VERIFY_CONTAINS(search, "plugins/platforms");
        QVERIFY(!search.contains(m_scratch.path("platforms").c_str()));
    }

    void reportsNeedNoDisplay()
    {
        QCOMPARE(run("export p.lockstep sellers -o top.csv").status, 0);
        const QString seller = valuesIn("top.csv", "id").front();
        for (const auto& [options, title] : {std::pair<QString, QString>{"", "Findings"},
                                             {"--seller " + seller, "Seller " + seller},
                                             {"--pseudonyms --seller " + seller, "Seller anon-s1"},
                                             {"--ring 1", "Ring 1"},
                                             {"--run 1", "Run 1: lockstep"}}) {
            const Result result = runProgram("report p.lockstep -o report.html --json " + options);
            QCOMPARE(result.messages, "");
            QCOMPARE(result.json()["file"], "report.html");
            QCOMPARE(textOf("report.html").section("<h1>", 1).section("</h1>", 0, 0), title);
        }
        QCOMPARE(runProgram("report p.lockstep -o report.pdf").status, 0);
        QVERIFY(readFile("report.pdf").starts_with("%PDF"));
    }

    void theWindowSaysThatItNeedsADisplay()
    {
        const Result result = runProgram("p.lockstep");
        QCOMPARE(result.status, 2);
        VERIFY_CONTAINS(result.messages, "no display");
    }

    void runsThatHaveLostTheirLabelsToACatalogueSayWhy()
    {
        QCOMPARE(run("import log.csv -o plain.lockstep --column seller=0").status, 0);
        std::string labels = "product,label\n";
        std::string catalogue = "product,seller\n";
        for (int number = 0; const QString& product : valuesIn("log.csv", "product").mid(0, 40)) {
            labels += std::format("{},{}\n", product.toStdString(), ++number % 2);
            catalogue += std::format("{},shop\n", product.toStdString());
        }
        m_scratch.write("products.csv", labels);
        m_scratch.write("shops.csv", catalogue);
        for (const char* line : {"import --labels products.csv -o plain.lockstep",
                                 "train plain.lockstep --model oc-gcn --set epochs=2",
                                 "import --catalog shops.csv -o plain.lockstep"})
            QCOMPARE(run(line).status, 0);
        for (const auto& [view, reason] : {std::pair{"roc", "No labels"},
                                           {"precision", "No labels"},
                                           {"sphere", "before the data"},
                                           {"embedding", "before the data"}})
            VERIFY_CONTAINS(
                runProgram(QString("figure plain.lockstep %1 --run 1 -o f.png").arg(view)).messages, reason);
    }
};

const Suite<CommandLineTest> suite;

} // namespace command_line_test

#include "CommandLineTest.moc"
