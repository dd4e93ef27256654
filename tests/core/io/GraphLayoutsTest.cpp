#include "GraphFiles.h"
#include "core/base/Random.h"
#include "core/graph/Graph.h"
#include "core/io/graphs/Array.h"
#include "core/io/graphs/GraphReader.h"
#include "core/io/tables/Table.h"
#include "tests/support/Suite.h"
#include "tests/support/Support.h"

#include <rapidcheck.h>

#include <cmath>
#include <format>
#include <set>

namespace graph_layouts_test {

using namespace lockstep;
using namespace std::string_literals;

namespace {

/// With loops, repeats, arcs in both directions and isolated nodes.
struct RandomGraph {
    Matrix features;
    Matrix arcs; ///< a row each
    Matrix adjacency;
    std::vector<int> classes;
    std::vector<std::string> ids;
    std::vector<std::string> classNames{"art", "biology", "chess"};
    std::set<std::pair<int, int>> edges;

    explicit RandomGraph(std::uint64_t seed)
    {
        RandomStream random{RandomKey(seed)};
        const int count = 10 + random.below(20);
        features = Matrix(count, 1 + random.below(5));
        for (float& value : features.values)
            value = random.chance(0.3) ? 0 : static_cast<float>(random.normal());
        for (int node = 0; node < count; ++node) {
            classes.push_back(node < 3 ? node : random.below(3));
            ids.push_back(std::format("{}{}", node % 2 == 0 ? "p" : "00", count - node));
        }
        arcs = Matrix(3 + random.below(40), 2);
        adjacency = Matrix(count, count);
        for (int arc = 0; arc < arcs.rows; ++arc) {
            const int from = random.below(count);
            const int to = random.below(count);
            std::ranges::copy(columnOf<int>({from, to}).values, arcs.row(arc).begin());
            adjacency(from, to) += 1;
            if (from != to)
                edges.insert(std::minmax(from, to));
        }
    }

    std::vector<std::string> ends(int side) const
    {
        std::vector<std::string> names(arcs.rows);
        for (int arc = 0; arc < arcs.rows; ++arc)
            names[arc] = ids[static_cast<int>(arcs(arc, side))];
        return names;
    }

    void expect(const std::filesystem::path& path, bool named, const ImportOptions& options = {}) const
    {
        RC_ASSERT(isGraphInput(path, options));
        const Dataset dataset = readGraph(path, options);
        const ImportedGraph& graph = *dataset.graph;
        RC_ASSERT(graph.features.columns == features.columns);
        RC_ASSERT(graph.features.values == features.values);
        RC_ASSERT(graph.edges == std::vector(edges.begin(), edges.end()));
        RC_ASSERT(graph.classes == classes);
        RC_ASSERT((named ? graph.ids == ids : graph.ids.back() == std::to_string(features.rows - 1)));
        RC_ASSERT(graph.classNames == (named ? classNames : std::vector{"0"s, "1"s, "2"s}));
        RC_ASSERT(3 * std::ranges::count(classes, graph.normalClass) >= features.rows);
    }
};

} // namespace

class GraphLayoutsTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

private slots:
    void readsBackSparseNpz()
    {
        QVERIFY(rc::check([&](std::uint64_t seed) {
            const RandomGraph graph(seed);
            Files arrays{{"labels", npyOf(columnOf(graph.classes), "|i1")},
                         {"node_names", npyOf(graph.ids)},
                         {"class_names", npyOf(graph.classNames)}};
            addSparse(arrays, "adj", graph.adjacency);
            addSparse(arrays, "attr", graph.features);
            graph.expect(m_scratch.write("g.npz", npzOf(arrays)), true);
        }));
    }

    void readsBackDenseNpz()
    {
        QVERIFY(rc::check([&](std::uint64_t seed, bool otherNames, bool wide, bool fortran) {
            const RandomGraph graph(seed);
            const auto anyType = rc::gen::element("<i8"s, ">i4"s, "<u2"s, "|u1"s, "<f8"s);
            const Matrix arcs =
                wide ? SparseMatrix::fromDense(graph.arcs).transposed(2).toDense(graph.arcs.rows)
                     : graph.arcs;
            const Files arrays{{otherNames ? "node_features" : "x",
                                npyOf(graph.features, *rc::gen::element("<f4"s, ">f4"s, "<f8"s), fortran)},
                               {otherNames ? "edges" : "edge_index", npyOf(arcs, *anyType, fortran)},
                               {otherNames ? "node_labels" : "y", npyOf(columnOf(graph.classes), *anyType)}};
            graph.expect(m_scratch.write("g.npz", npzOf(arrays)), false);
        }));
    }

    void readsBackMat()
    {
        QVERIFY(rc::check([&](std::uint64_t seed, bool sparse, bool compressed) {
            const RandomGraph graph(seed);
            graph.expect(writeMat(m_scratch.path("g.mat"),
                                  {{"Network", graph.adjacency},
                                   {"Attributes", graph.features},
                                   {"Label", columnOf(graph.classes)}},
                                  sparse, compressed),
                         false);
        }));
    }

    void readsBackLinqs()
    {
        QVERIFY(rc::check([&](std::uint64_t seed) {
            const RandomGraph graph(seed);
            std::string content;
            for (int node = 0; node < graph.features.rows; ++node) {
                content += graph.ids[node];
                for (const float value : graph.features.row(node))
                    content += std::format("\t{}", value);
                content += "\t" + graph.classNames[graph.classes[node]] + "\n";
            }
            std::string cites;
            for (int arc = 0; arc < graph.arcs.rows; ++arc)
                cites += graph.ends(0)[arc] + "\t" + graph.ends(1)[arc] + "\n";
            m_scratch.write("g.cites", cites);
            graph.expect(m_scratch.write("g.content", content), true);
            graph.expect(
                m_scratch.write("g.zip",
                                zipOf({{"g/g.content", content}, {"g/g.cites", cites}, {"g/README", "."}})),
                true);
        }));
    }

    void readsBackTables()
    {
        QVERIFY(rc::check([&](std::uint64_t seed) {
            const RandomGraph graph(seed);
            Table nodes{{{*rc::gen::element("id"s, "Node ID"s, "paper"s), graph.ids},
                         {*rc::gen::element("label"s, "y"s), gather(graph.classNames, graph.classes)}}};
            for (int column = 0; column < graph.features.columns; ++column) {
                Table::Numbers values(graph.features.rows);
                for (int node = 0; node < graph.features.rows; ++node)
                    values[node] = graph.features(node, column);
                nodes.columns.push_back({std::format("f{}", column), values});
            }
            const auto anyEnding = rc::gen::element(".csv"s, ".parquet"s);
            const auto path = m_scratch.path("nodes" + *anyEnding);
            const auto edges = m_scratch.path("edges" + *anyEnding);
            writeTable(nodes, path);
            writeTable({{{"weight", Table::Counts(graph.arcs.rows, 1)},
                         {"dst", graph.ends(1)},
                         {"src", graph.ends(0)}}},
                       edges);
            graph.expect(path, true, {.edges = edges});
        }));
    }

    void convertsItems()
    {
        const Array halves = parseNpy(rawNpy("<f2", "4,", "\x00\x3C\x00\xC5\x01\x00\x00\x7C"s), "a");
        QCOMPARE(halves.number(0), 1);
        QCOMPARE(halves.number(1), -5);
        QCOMPARE(halves.number(2), 0x1p-24);
        QVERIFY(std::isinf(halves.number(3)));
        QCOMPARE(parseNpy(rawNpy(">i2", "", "\xFF\xFE"), "a").number(0), -2);
        QCOMPARE(parseNpy(rawNpy("<u8", "1L,", std::string(8, '\xFF')), "a").text(0), "18446744073709551615");
        QCOMPARE(parseNpy(rawNpy("<U2", "1,", "\x55\x8A\0\0\0\0\0\0"s), "a").text(0), "評");
        QCOMPARE(parseNpy(rawNpy("|S3", "2,", "abcd\0\0"s), "a").text(1), "d");
    }

    void trustsNoSizeInAnArray()
    {
        for (const std::string shape :
             {"3,", "1,", "-2, -1", "4611686018427387906,", "99999999999999999999,", "x"})
            VERIFY_CONTAINS(inputErrorOf([&] { parseNpy(rawNpy("<f4", shape, "12345678"), "a"); }),
                            "a is cut off");
        QVERIFY(rc::check([] {
            std::string bytes = npyOf(Matrix(3, 2, 1));
            for (int change = 0; change < 2; ++change)
                bytes[*rc::gen::resize(100, rc::gen::inRange(0, countOf(bytes)))] =
                    *rc::gen::elementOf("09,()-'USOif \xFF"s);
            bytes.resize(bytes.size() - *rc::gen::element(0, 0, 1, 30, 80));
            inputErrorOf([&] {
                const Array array = parseNpy(bytes, "a");
                for (int index = 0; index < array.size(); ++index)
                    array.text(index);
            });
        }));
    }
};

const Suite<GraphLayoutsTest> suite;

} // namespace graph_layouts_test

#include "GraphLayoutsTest.moc"
