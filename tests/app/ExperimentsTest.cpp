#include "Commands.h"
#include "core/store/ProjectFile.h"
#include "tests/support/Graphs.h"
#include "tests/support/Suite.h"

#include <QJsonArray>

namespace experiments_test {

using namespace lockstep;

namespace {

QJsonObject firstRunOf(const QString& line)
{
    const Result result = run(line + " --json");
    if (result.status != 0)
        qWarning() << result.messages;
    return result.json()["runs"].toArray().first().toObject();
}

} // namespace

/// A researcher's commands, on a graph.
class ExperimentsTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

private slots:
    void initTestCase()
    {
        std::filesystem::current_path(m_scratch.path());
        ProjectFile("planted.lockstep").create({std::make_shared<const Dataset>(plantedDataset())});
        QCOMPARE(run("export planted.lockstep features -o nodes.csv").status, 0);
        QCOMPARE(run("export planted.lockstep edges -o edges.csv").status, 0);
    }

    void init()
    {
        const Result result = run("import nodes.csv --edges edges.csv -o g.lockstep --force");
        QVERIFY2(result.status == 0, qPrintable(result.messages));
    }

    void anExportedGraphReadsBackTheSame()
    {
        const QJsonObject json = run("info g.lockstep --json").json();
        QCOMPARE(json["nodes"], 200);
        QCOMPARE(json["features"], 10);
        QCOMPARE(json["warnings"], QJsonArray());
        const auto graph = ProjectFile("g.lockstep").load().dataset->graph;
        const auto planted = plantedDataset().graph;
        QVERIFY(graph->edges == planted->edges);
        QVERIFY(graph->features == planted->features);
        QCOMPARE(firstRunOf("train g.lockstep --model oc-anchored")["test_auc"],
                 firstRunOf("train planted.lockstep --model oc-anchored")["test_auc"]);
    }

    void aLogsGraphCanBeStudiedAsAGraph()
    {
        QCOMPARE(run("generate --reviews 600 -o log.csv --labels labels.csv").status, 0);
        const QJsonObject log = run("import log.csv --labels labels.csv -o log.lockstep --json").json();
        QCOMPARE(run("export log.lockstep features -o log-nodes.parquet").status, 0);
        QCOMPARE(run("export log.lockstep edges -o log-edges.parquet").status, 0);
        const QJsonObject graph =
            run("import log-nodes.parquet --edges log-edges.parquet -o derived.lockstep --json").json();
        QCOMPARE(graph["nodes"], log["sellers"].toInt() + log["reviewers"].toInt());
        QCOMPARE(graph["labels"], log["labels"]);
    }

    void exportedScoresAndSplitsComeBackWithTheSameMeasures()
    {
        const QJsonObject own = firstRunOf("train g.lockstep --model iforest --seed 3");
        QCOMPARE(run("export g.lockstep nodes --run 1 -o scores.csv").status, 0);
        QCOMPARE(run("export g.lockstep split --run 1 -o split.csv").status, 0);
        const QJsonObject other =
            firstRunOf("import --scores scores.csv --split-file split.csv --name Theirs "
                       "-o g.lockstep");
        QCOMPARE(other["split"], "fixed");
        QCOMPARE(other["name"], "Theirs");
        for (const char* key : {"test_auc", "test_average_precision", "test_recall_at_k"}) {
            QVERIFY(own[key].isDouble());
            QCOMPARE(other[key], own[key]);
        }
    }

    void aSweepGoesOnWhereItEnded()
    {
        const QString sweep = "sweep g.lockstep --model oc-gcn --set epochs=5 --grid depth=1,2 --grid width=";
        QCOMPARE(run(sweep + "4 --json").json()["runs"].toArray().size(), 2);
        VERIFY_CONTAINS(run(sweep + "4,8 --seeds 2").out, "2 of the 8 runs had been finished before");
        QCOMPARE(run("export g.lockstep runs -o runs.csv").status, 0);
        QCOMPARE(valuesIn("runs.csv", "run").size(), 8);
        QCOMPARE(valuesIn("runs.csv", "set:width"), (QStringList{"4", "8"}));
        QCOMPARE(run("figure g.lockstep heatmap -o heatmap.svg").status, 0);
        VERIFY_CONTAINS(textOf("heatmap.svg"), "mean of 2 runs a cell");
    }

    void aRunIsContinued()
    {
        const QString train = "train g.lockstep --model oc-sage --set patience=0 --set epochs=";
        QCOMPARE(firstRunOf(train + "5")["epochs"], 5);
        QCOMPARE(firstRunOf(train + "12 --continue 1")["epochs"], 12);
        VERIFY_CONTAINS(run(train + "12 --continue 2").messages, "Set epochs higher");
    }

    void everyViewOfARunIsDrawn()
    {
        QCOMPARE(run("train g.lockstep --model oc-gat --set epochs=20 --set patience=0 --seeds 2").status, 0);
        for (const auto& [view, words] : {std::pair{"embedding --epoch 0", "Embedding: untrained"},
                                          {"sphere --epoch 10", "Sphere: epoch 10"},
                                          {"radius --run 1 --log-epochs", "Middle half"},
                                          {"outside --run 1", "β"},
                                          {"loss --run 1 --log-values --smooth 50", "Nodes outside"},
                                          {"auc --compare 1,2", "2 seeds"},
                                          {"roc --run 2", "False positive rate"},
                                          {"precision --compare 1,2", ", AP "}}) {
            const Result result = run(QString("figure g.lockstep %1 -o f.svg").arg(view));
            QCOMPARE(result.messages, "");
            VERIFY_CONTAINS(textOf("f.svg"), words);
        }
        for (const char* options : {"", " --run 2"}) {
            QCOMPARE(run(QString("report g.lockstep -o report.html") + options).status, 0);
            VERIFY_CONTAINS(textOf("report.html"), "oc-gat with seed 2");
        }
    }

    void badInputChangesNothing_data()
    {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("cause");
        m_scratch.write("stray.csv", "source,target\n1,n999\n");
        m_scratch.write("few-scores.csv", "id,score\n1,0.5\n2,0.25\n");
        for (const auto& [line, cause] :
             {std::pair{"import nodes.csv --edges stray.csv -o g.lockstep --force", "n999"},
              {"import nodes.csv --edges edges.csv --normal-class 7 -o g.lockstep --force", "7"},
              {"import --scores few-scores.csv -o g.lockstep", "has no score for"},
              {"train g.lockstep --model cp", "log"},
              {"train g.lockstep --model oc-gcn --split time", "Use random"},
              {"train g.lockstep --model oc-gcn --continue 4", "no run 4"},
              {"sweep g.lockstep --model oc-gcn", "--grid"},
              {"sweep g.lockstep --model oc-gcn --grid depth=1,x", "depth"},
              {"sweep g.lockstep --model oc-gcn --grid depth=1,2 --set depth=3", "twice"},
              {"export g.lockstep sellers -o t.csv", "graph"},
              {"export g.lockstep split -o t.csv", "no runs yet"},
              {"figure g.lockstep core -o f.png", "graph"}})
            QTest::newRow(line) << line << cause;
    }

    void badInputChangesNothing()
    {
        QFETCH(const QString, line);
        QFETCH(const QString, cause);
        const std::string before = readFile("g.lockstep");
        const Result result = run(line);
        QCOMPARE(result.status, 2);
        VERIFY_CONTAINS(result.messages, cause);
        QVERIFY(readFile("g.lockstep") == before);
    }
};

const Suite<ExperimentsTest> suite;

} // namespace experiments_test

#include "ExperimentsTest.moc"
