// Protocols, saved models and restyled figures, as the commands offer them.

#include "Program.h"
#include "tests/support/Suite.h"

#include <QJsonArray>

namespace research_test {

using namespace lockstep;
namespace fs = std::filesystem;

namespace {

QJsonObject firstRunOf(const QString& line)
{
    return run(line + " --json").json()["runs"].toArray().at(0).toObject();
}

} // namespace

class ResearchTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

private slots:
    void initTestCase()
    {
        fs::current_path(m_scratch.path());
        QCOMPARE(run("generate --reviews 3000 -o log.csv --labels labels.csv").status, 0);
        QCOMPARE(run("analyze log.csv --labels labels.csv -o log.lockstep" + quickly).status, 0);
        for (const QString table : {"features", "edges"})
            QCOMPARE(run("export log.lockstep " + table + " -o " + table + ".csv").status, 0);
        QCOMPARE(run("import features.csv --edges edges.csv -o graph.lockstep").status, 0);
    }

    void autoIsOneModelForEachProtocol()
    {
        for (const auto& [protocol, model] : {std::pair{"paper", "oc-anchored"},
                                              {"unsupervised", "oc-contrast"},
                                              {"few-normals", "oc-contrast"}}) {
            const QJsonObject made =
                firstRunOf(QString("train graph.lockstep --model auto --protocol ") + protocol);
            QCOMPARE(made["model"].toString(), model);
            QCOMPARE(made["protocol"].toString(), protocol);
            QCOMPARE_GT(made["test_chance"].toDouble(), 0);
        }
        QCOMPARE(firstRunOf("analyze graph.lockstep --protocol unsupervised")["model"].toString(),
                 "oc-contrast");
        QCOMPARE(run("train graph.lockstep --model auto --protocol unsupervised --split random").status, 2);
    }

    void aSweepNamesItsBestOnValidationAndItsIdleSettings()
    {
        const Result result =
            run("sweep graph.lockstep --model oc-anchored --grid beta=0.1,0.2 --set epochs=2");
        VERIFY_CONTAINS(result.out, "Best on validation: beta=0.1.");
        VERIFY_CONTAINS(result.out, "moves only the radius");
    }

    void nextWeeksLogIsScoredByThisWeeksModel()
    {
        QCOMPARE(run("generate --reviews 2000 --seed 2 -o next.csv").status, 0);
        QCOMPARE(run("import next.csv -o next.lockstep").status, 0);
        const QJsonObject scored = firstRunOf("score next.lockstep --from log.lockstep --run 2");
        QCOMPARE(scored["model"].toString(), "oc-anchored");
        QCOMPARE(run("export next.lockstep sellers --run 1 -o scores.csv").status, 0);
        QCOMPARE_GT(valuesIn("scores.csv", "score").size(), 10);
        VERIFY_CONTAINS(run("score next.lockstep --from log.lockstep --run 1").messages,
                        "has no model to apply");
    }

    void weightsAndFactorsAreExported()
    {
        QCOMPARE(run("export log.lockstep weights -o weights.csv").status, 0);
        QVERIFY(valuesIn("weights.csv", "name").contains("layer_1"));
        QCOMPARE(run("export log.lockstep factors -o factors.csv").status, 0);
        QCOMPARE(valuesIn("factors.csv", "mode"),
                 (QStringList{"reviewer", "product", "seller", "rating", "week"}));
    }

    void aFigureTakesATitleAFontSizeAndRanges()
    {
        QCOMPARE(
            run("figure log.lockstep roc -o roc.svg --title A<b> --font-size 22 --x-range 0..0.01").status,
            0);
        VERIFY_CONTAINS(textOf("roc.svg"), ">A&lt;b&gt;</text>");
        VERIFY_CONTAINS(textOf("roc.svg"), ">0.004</text>");
        VERIFY_CONTAINS(textOf("roc.svg"), "matrix(2,0,0,2,");
        VERIFY_CONTAINS(run("figure log.lockstep core -o core.svg --y-range 0..1").messages,
                        "no axis of numbers");
        QVERIFY(!fs::exists("core.svg"));
        VERIFY_CONTAINS(run("figure log.lockstep roc -o roc.svg --y-range 1..0").messages, "the lower first");
        QCOMPARE(run("figure graph.lockstep degrees -o degrees.svg").status, 0);
        VERIFY_CONTAINS(textOf("degrees.svg"), "Anomalous");
    }
};

const Suite<ResearchTest> suite;

} // namespace research_test

#include "ResearchTest.moc"
