#include "core/io/graphs/GraphReader.h"

#include "GraphFiles.h"
#include "core/base/Text.h"
#include "core/graph/Graph.h"
#include "core/io/logs/LabelReader.h"
#include "tests/support/Suite.h"
#include "tests/support/Support.h"

#include <QCryptographicHash>

#include <cmath>
#include <format>

namespace graph_reader_test {

using namespace lockstep;

namespace {

using Edges = std::vector<std::pair<int, int>>;
using Texts = std::vector<std::string>;

std::string listOf(const std::vector<float>& values, const std::string& type = "<f4")
{
    return npyOf(columnOf(values), type);
}

/// Ten nodes with these arrays changed. An empty one is taken out.
Dataset readNpz(Files arrays, const ImportOptions& options = {})
{
    arrays.insert({{"x", npyOf(Matrix(10, 2, 1))},
                   {"edge_index", rawNpy("|u1", "2, 2", {1, 2, 3, 4})},
                   {"y", listOf({0, 0, 0, 0, 0, 0, 0, 1, 1, 1})}});
    std::erase_if(arrays, [](const auto& array) { return array.second.empty(); });
    return readGraph(Scratch().write("g.npz", npzOf(arrays)), options);
}

QString npzError(const Files& arrays, const ImportOptions& options = {})
{
    return inputErrorOf([&] { readNpz(arrays, options); });
}

/// Ten rows, in which {0} is the row's number and {1} is 1 from row 7.
std::string rowsLike(const std::string& pattern)
{
    std::string rows;
    for (int row = 0, late = 0; row < 10; late = ++row / 7)
        rows += std::vformat(pattern, std::make_format_args(row, late)) + "\n";
    return rows;
}

const std::string someNodes = "id,f,label\n" + rowsLike("n{0},0.{0},{1}");

Dataset readTables(const std::string& nodes, const std::string& edges = "n1,n2", ImportOptions options = {})
{
    const Scratch scratch;
    options.edges = scratch.write("edges.csv", edges);
    return readGraph(scratch.write("nodes.csv", nodes), options);
}

QString tablesError(const std::string& nodes, const std::string& edges = "n1,n2")
{
    return inputErrorOf([&] { readTables(nodes, edges); });
}

QString fileError(const std::string& name, const std::string& bytes, const ImportOptions& options = {})
{
    return inputErrorOf([&] { readGraph(Scratch().write(name, bytes), options); });
}

QString warningsOf(const Dataset& dataset)
{
    return QString::fromStdString(join(dataset.source.warnings, "\n"));
}

} // namespace

class GraphReaderTest : public QObject {
    Q_OBJECT

private slots:
    void warnsOfAnEdgeThatMayBeAHeader()
    {
        const std::string nodes = "id,f\n" + rowsLike("{0},0.{0}");
        VERIFY_CONTAINS(warningsOf(readTables(nodes, "0,1\n4,5\n")), "was read as an edge");
        QCOMPARE(warningsOf(readTables(nodes, "source,target\n0,1\n")), "");
    }

    void describesItsSource()
    {
        const Source source = readTables(someNodes).source;
        QCOMPARE(source.name, "nodes.csv");
        QCOMPARE(
            source.sha256,
            QCryptographicHash::hash(someNodes + "n1,n2", QCryptographicHash::Sha256).toHex().toStdString());
        QCOMPARE(source.settings.at("edges file"), "edges.csv");
        QCOMPARE(source.settings.at("normal class"), "0");
        QVERIFY(source.warnings.empty());
        QVERIFY(!isGraphInput("log.csv", {}) &&
                !isGraphInput(Scratch().write("log.zip", zipOf({{"log.csv", "a"}})), {}));
    }

    void choosesTheNormalClass()
    {
        const Files named{{"class_names", npyOf(Texts{"Art", "Chess"})}};
        QCOMPARE(readNpz(named, {.normalClass = "largest"}).graph->normalClass, 0);
        QCOMPARE(readNpz(named, {.normalClass = "chess"}).graph->normalClass, 1);
        QCOMPARE(readNpz(named, {.normalClass = "1"}).graph->normalClass, 1);
        QCOMPARE(readNpz(named, {.positive = "0"}).graph->normalClass, 1);
        VERIFY_CONTAINS(npzError(named, {.normalClass = "2"}), R"("Art" (7 nodes) and "Chess" (3 nodes))");
        VERIFY_CONTAINS(npzError({}, {.positive = "1", .normalClass = "1"}), "the same class");
        VERIFY_CONTAINS(npzError({{"y", listOf({0, 1, 2, 0, 0, 0, 0, 0, 0, 0})}}, {.positive = "1"}),
                        "--normal-class");
        VERIFY_CONTAINS(warningsOf(readNpz({{"y", listOf({0, 1, 1, 1, 1, 1, 1, 1, 1, 1})}})),
                        "--normal-class 0");
    }

    void labelsMayBeMissing()
    {
        QVERIFY(readNpz({{"y", ""}}).graph->classes.empty());
        VERIFY_CONTAINS(npzError({{"y", ""}}, {.normalClass = "0"}), "no labels");
        QCOMPARE(readNpz({{"y", listOf({-1, NAN, 0, 0, 0, 0, 0, 10, 2, 2})}}).graph->classes,
                 (std::vector{-1, -1, 0, 0, 0, 0, 0, 2, 1, 1}));
        QCOMPARE(readNpz({{"y", listOf({-1, 1, 1, 1, 1, 1, 1, 1, 1, 1})}}).graph->classNames,
                 (Texts{"-1", "1"}));
    }

    void takesLabelsAndSplitsFromOtherFiles()
    {
        const Scratch scratch;
        Dataset dataset =
            readNpz({{"y", rawNpy("|O", "10,", "")}}, {.labels = scratch.write("l.csv", "1,y\n2,n\n3,N\n"),
                                                       .split = scratch.write("s.csv", "2,train\n1,test\n")});
        QCOMPARE(dataset.graph->classes, (std::vector{-1, 1, 0, 0, -1, -1, -1, -1, -1, -1}));
        QVERIFY((dataset.fixedParts == std::map<int, Part>{{1, Part::HeldOut}, {2, Part::Training}}));
        VERIFY_CONTAINS(inputErrorOf([&] { attachLabels(dataset, {.labels = scratch.path("l.csv")}); }),
                        "again with --labels");
    }

    void readsMasks()
    {
        const std::string first = listOf({1, 0, 0, 0, 0, 0, 0, 0, 0, 0}, "|b1");
        const std::string last = listOf({0, 0, 0, 0, 0, 0, 0, 0, 0, 1}, "|b1");
        QVERIFY((readNpz({{"train_mask", first}, {"val_mask", last}}).fixedParts ==
                 std::map<int, Part>{{0, Part::Training}, {9, Part::Validation}}));
        QVERIFY(readNpz({{"train_masks", npyOf(Matrix(3, 10, 1), "|b1")}}).fixedParts.empty());
        VERIFY_CONTAINS(npzError({{"train_mask", first}, {"test_mask", first}}), "another mask");
        VERIFY_CONTAINS(npzError({{"train_mask", last}}), "No normal node trains");
    }

    void picklesMatterOnlyIfNeeded()
    {
        const std::string pickle = rawNpy("|O", "10,", "\x80");
        VERIFY_CONTAINS(warningsOf(readNpz({{"metadata", pickle}, {"node_names", pickle}})),
                        "Numbers stand in");
        VERIFY_CONTAINS(npzError({{"x", pickle}}), "x in g.npz holds pickled");
    }

    void findsTheColumnsOfNodes()
    {
        const Dataset dataset =
            readTables(",name,Node,id,f,flag,split\n" + rowsLike("{0},a,n{0},{0},{1},True,train"));
        QCOMPARE(dataset.graph->ids[3], "n3");
        QCOMPARE(dataset.graph->features.columns, 2);
        QCOMPARE(countOf(dataset.fixedParts), 10);
        VERIFY_CONTAINS(warningsOf(dataset), R"("name" and "id")");
        QCOMPARE(readTables(rowsLike("0.{0} {1}"), "1 2").graph->features.columns, 2);
        QCOMPARE(readTables(rowsLike("1{0} {1}"), "11 12").graph->features.columns, 1);
        QCOMPARE(readTables("# Made today\n# " + someNodes).graph->classNames, (Texts{"0", "1"}));
    }

    void findsTheColumnsOfEdges()
    {
        const std::string nodes = "id,f\n" + rowsLike("{0},1") + "a,1\nb,1\n";
        for (const std::string edges : {"a,b\n2,1\n", "From;To;w\nb;a;1\n1;2;1\n", ",u,v\n0,1,2\n1,a,b\n",
                                        "# A graph of 12 nodes\na b 0.5\n1.0 2.000000000000000000e+00 1\n"})
            QCOMPARE(readTables(nodes, edges).graph->edges, (Edges{{1, 2}, {10, 11}}));
        VERIFY_CONTAINS(warningsOf(readTables(nodes, "source,target\n")), "no edges");
    }

    void readsTheExportOfALog()
    {
        const Dataset dataset = readTables("node,id,role,label,seller\n" + rowsLike("{0},{1},seller,1,1") +
                                               "10,1,reviewer,0,0\n11,2,reviewer,,0\n",
                                           "source,target\n0,11\n");
        QCOMPARE(dataset.graph->features.columns, 1);
        QCOMPARE(dataset.graph->normalClass, 0);
        QCOMPARE(dataset.graph->classes[11], -1);
        QCOMPARE(warningsOf(dataset), "");
    }

    void leavesOutCitationsOfUnknownPapers()
    {
        const Scratch scratch;
        const auto content = scratch.write("g.content", rowsLike("p{0}\t1\tc{1}"));
        VERIFY_CONTAINS(inputErrorOf([&] { readGraph(content, {}); }), "Put g.cites beside it");
        scratch.write("g.cites", "p1\tp2\np1\tq\n");
        VERIFY_CONTAINS(warningsOf(readGraph(content, {})), "Left out 1 citation");
    }

    void refusesBadIndices()
    {
        for (const float index : {-1.0F, 10.0F, 0.5F, NAN})
            VERIFY_CONTAINS(npzError({{"edge_index", npyOf(Matrix(2, 3, index))}}), "the nodes are 0 to 9");
        Files arrays;
        addSparse(arrays, "adj", Matrix(10, 10, 1));
        arrays["adj_indices"] = npyOf(Matrix(100, 1, 10), "<i4");
        VERIFY_CONTAINS(npzError(arrays), "adj_indices in g.npz has the index 10");
        arrays["adj_indptr"] = listOf({0, 200, 0, 0, 0, 0, 0, 0, 0, 0, 100});
        VERIFY_CONTAINS(npzError(arrays), "do not fit");
        VERIFY_CONTAINS(tablesError(someNodes, "from,to\nn1,n2\nn1,n10\n"),
                        R"(Line 3 of edges.csv names "n10")");
    }

    void refusesFeaturesThatAreNotFinite()
    {
        Matrix features(10, 2);
        features(4, 1) = NAN;
        VERIFY_CONTAINS(npzError({{"x", npyOf(features)}}), R"(column 1 (from 0) of node "4" is NaN)");
        for (const std::string cell : {"", "NaN", "inf", "1e60", "high"})
            VERIFY_CONTAINS(tablesError(std::format("{}m,{},0\n", someNodes, cell)),
                            R"(in column "f" of node "m")");
    }

    void refusesWhatReadsTwoWays()
    {
        VERIFY_CONTAINS(tablesError("id,f\n" + rowsLike(R"(n{0},"2,65{0}")")), "thousands or a fraction");
        VERIFY_CONTAINS(tablesError("id;f;g\n" + rowsLike("n{0};0,5;2.65{0}")), "thousands or a fraction");
        QCOMPARE(readTables("id;f\n" + rowsLike("n{0};2,65{0}")).graph->features(0, 0), 2.65F);
        VERIFY_CONTAINS(tablesError("0,1,2\n" + rowsLike("0.{0},1,{1}"), "1,2"), "a header or a node");
    }

    void refusesMismatchedSizes()
    {
        for (const std::string key : {"y", "train_mask", "node_names"})
            VERIFY_CONTAINS(npzError({{key, npyOf(Matrix(9, 1))}}), "those of 10 nodes");
        VERIFY_CONTAINS(npzError({{"edge_index", npyOf(Matrix(3, 3))}}), "is 3 × 3");
        const Scratch scratch;
        const auto path =
            writeMat(scratch.path("g.mat"), {{"Network", Matrix(9, 9)}, {"Attributes", Matrix(10, 1)}});
        VERIFY_CONTAINS(inputErrorOf([&] { readGraph(path, {}); }), "Network in g.mat is 9 × 9");
    }

    void refusesRepeatedIds()
    {
        VERIFY_CONTAINS(npzError({{"node_names", npyOf(Texts(10, "a"))}}), R"(the id "a" twice)");
        VERIFY_CONTAINS(tablesError(someNodes + "n3,1,0\n"), R"(Line 12 of nodes.csv repeats the id "n3")");
    }

    void refusesTooLittleAndTooMuch()
    {
        VERIFY_CONTAINS(tablesError("id,label\n" + rowsLike("n{0},{1}")), "no features");
        VERIFY_CONTAINS(npzError({{"x", npyOf(Matrix(9, 2))}}), "9 nodes, too few");
        Files arrays;
        addSparse(arrays, "attr", Matrix(10, 1));
        arrays["attr_shape"] = listOf({10, 3e8F}, "<i8");
        VERIFY_CONTAINS(npzError(arrays), "12.0 GB");
    }

    void refusesCutOffAndForeignFiles()
    {
        const Scratch scratch;
        const Files files{
            {"g.npz", npzOf({{"x", npyOf(Matrix(10, 2))}})},
            {"g.zip", zipOf({{"g.cites", "p1 p2"}, {"g.content", rowsLike("p{0} 1 c")}})},
            {"g.mat", readFile(writeMat(scratch.path("g.mat"),
                                        {{"Network", Matrix(10, 10)}, {"Attributes", Matrix(10, 1)}}))}};
        for (const auto& [name, bytes] : files)
            VERIFY_CONTAINS(fileError(name, bytes.substr(0, bytes.size() - 30)), "cut off");
        for (const std::string name : {"g.npz", "g.mat"})
            for (const std::string& bytes : {someNodes, std::string()})
                VERIFY_CONTAINS(fileError(name, bytes), "or is not");
        VERIFY_CONTAINS(fileError("g.parquet", "PAR1\x15" + someNodes, {.edges = "e.csv"}), "cut off");
        VERIFY_CONTAINS(fileError("g.csv", someNodes), "--edges FILE");
        VERIFY_CONTAINS(npzError({{"x", ""}}), R"(it holds "edge_index" and "y")");
        VERIFY_CONTAINS(npzError({}, {.edges = "e.csv"}), "its own edges");
        VERIFY_CONTAINS(tablesError(someNodes + "n10,0."), "Line 12 of nodes.csv cannot be read");
    }
};

const Suite<GraphReaderTest> suite;

} // namespace graph_reader_test

#include "GraphReaderTest.moc"
