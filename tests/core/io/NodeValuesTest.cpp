#include "core/io/graphs/NodeValues.h"

#include "core/graph/Graph.h"
#include "core/io/logs/LogReader.h"
#include "core/io/tables/Table.h"
#include "tests/support/Suite.h"
#include "tests/support/Support.h"

#include <cmath>

namespace node_values_test {

using namespace lockstep;

namespace {

using Parts = std::map<int, Part>;
using Scores = std::map<int, float>;

/// The first two nodes are normal.
Dataset someGraph()
{
    return {.graph = std::make_shared<ImportedGraph>(ImportedGraph{.ids = {"a", "=b", "007", "7"},
                                                                   .classNames = {"0", "1"},
                                                                   .classes = {0, 0, 1, -1},
                                                                   .normalClass = 0})};
}

/// Its nodes are the sellers "both" and "shop", and the reviewers "ann" and "both".
Dataset someLog()
{
    return readLog(Scratch().write("log.csv", "reviewer,product,seller\nann,p,both\nboth,q,shop\n"), {});
}

Parts partsIn(const std::string& contents, Dataset dataset = someGraph())
{
    attachSplit(dataset, {.split = Scratch().write("split.csv", contents)});
    return dataset.fixedParts;
}

Scores given(const std::vector<float>& all)
{
    Scores scores;
    for (int node = 0; node < countOf(all); ++node)
        if (!std::isnan(all[node]))
            scores[node] = all[node];
    return scores;
}

Scores scoresIn(const std::string& contents, const Dataset& dataset = someGraph(),
                const std::string& labelsFor = {})
{
    return given(
        readScores(dataset, {.labelsFor = labelsFor, .scores = Scratch().write("scores.csv", contents)}));
}

QString splitError(const std::string& contents)
{
    return inputErrorOf([&] { partsIn(contents); });
}

QString scoresError(const std::string& contents, const Dataset& dataset = someGraph())
{
    return inputErrorOf([&] { scoresIn(contents, dataset); });
}

} // namespace

class NodeValuesTest : public QObject {
    Q_OBJECT

private slots:
    void readsParts()
    {
        const Parts expected{{0, Part::Training}, {2, Part::Validation}, {3, Part::HeldOut}};
        QVERIFY(partsIn("a,train\n007,val\n7,test\n") == expected);
        QVERIFY(partsIn("Part;ID\nTRAINING;a\nValid;007\nheld-out;7\n;=b\ntrain;a\n") == expected);
        QVERIFY(partsIn("node,id,label,split\n0,a,0,train\n2,007,1,validation\n3,7,,test\n") == expected);
        QVERIFY((partsIn("id,role,part\nboth,reviewer,train\n", someLog()) == Parts{{3, Part::Training}}));
    }

    void refusesBadSplits()
    {
        VERIFY_CONTAINS(splitError("a,train\nz,test\n"), R"(Line 2 of split.csv names "z")");
        VERIFY_CONTAINS(splitError("a,train\na,test\n"), R"(Line 2 of split.csv gives "a" another part)");
        VERIFY_CONTAINS(splitError("id,part\na,tset\n"), R"(Line 2 of split.csv has the part "tset")");
        VERIFY_CONTAINS(splitError("a\n7\n"), "has no parts");
        Dataset dataset = someGraph();
        VERIFY_CONTAINS(inputErrorOf([&] {
                            attachSplit(dataset,
                                        {.split = Scratch().write("s", "007,train\n7,train\na,test\n")});
                        }),
                        "No normal node trains");
        QVERIFY(dataset.fixedParts.empty());
    }

    void readsScores()
    {
        const Scores expected{{0, -1.5F}, {3, 2.0F}};
        for (const std::string contents :
             {"a -1.5\n7 2\n", "paper;anomaly\n7;2\na;-1,5\n007;\n", ",score\na,-1.5\n7.0,2\n7,2\n"})
            QCOMPARE(scoresIn(contents), expected);
    }

    void readsItsOwnTables()
    {
        const Scratch scratch;
        for (const std::string name : {"nodes.csv", "nodes.parquet"}) {
            writeTable({{{"id", Table::Texts{"007", "=b"}},
                         {"rank", Table::Counts{1, 2}},
                         {"score", Table::Numbers{0.1F, -1e-20F}}}},
                       scratch.path(name));
            QCOMPARE(given(readScores(someGraph(), {.scores = scratch.path(name)})),
                     (Scores{{1, -1e-20F}, {2, 0.1F}}));
        }
    }

    void refusesBadScores()
    {
        VERIFY_CONTAINS(scoresError("a,1\n7,inf\n"), R"(Line 2 of scores.csv has the score "inf")");
        VERIFY_CONTAINS(scoresError("a,high\n7,1\n"), R"(Line 1 of scores.csv has the score "high")");
        VERIFY_CONTAINS(scoresError("a,1\na,2\n"), "another score");
        VERIFY_CONTAINS(scoresError("a,1,2\n"), "not clear which column");
        VERIFY_CONTAINS(scoresError("id,score\na,\n"), "has no scores");
        VERIFY_CONTAINS(scoresError("bob,1\n", someLog()), "no seller or reviewer");
    }

    void tellsSellersFromReviewers()
    {
        const Dataset log = someLog();
        QCOMPARE(scoresIn("shop,1\nann,2\n", log), (Scores{{1, 1.0F}, {2, 2.0F}}));
        QCOMPARE(scoresIn("id,rank,score,role\nboth,1,5,reviewer\nboth,2,4,seller\n", log),
                 (Scores{{0, 4.0F}, {3, 5.0F}}));
        QCOMPARE(scoresIn("both,1\n", log, "sellers"), (Scores{{0, 1.0F}}));
        QCOMPARE(scoresIn("reviewer,score\nboth,1\n", log), (Scores{{3, 1.0F}}));
        QCOMPARE(scoresIn("node,score\n2,1\n", log), (Scores{{2, 1.0F}}));
        VERIFY_CONTAINS(scoresError("both,1\n", log), "--labels-for");
    }

    void anIdMayBeASpreadsheetsFormula()
    {
        QCOMPARE(scoresIn("id,score\n\"=\"\"007\"\"\",2\na,1\n"), (Scores{{0, 1}, {2, 2}}));
    }
};

const Suite<NodeValuesTest> suite;

} // namespace node_values_test

#include "NodeValuesTest.moc"
