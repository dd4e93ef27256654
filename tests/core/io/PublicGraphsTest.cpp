#include "core/graph/Graph.h"
#include "core/io/graphs/GraphReader.h"
#include "tests/support/Suite.h"

#include <set>

namespace public_graphs_test {

using namespace lockstep;

namespace {

Dataset graphNamed(const std::string& name)
{
    return readGraph(std::filesystem::path(qgetenv("LOCKSTEP_DATA").toStdString()) / "graphs" / name, {});
}

/// Whatever the order of the nodes.
auto contentsOf(const ImportedGraph& graph)
{
    std::map<std::string, std::tuple<std::string, std::vector<float>, std::set<std::string>>> nodes;
    for (int node = 0; node < graph.nodeCount(); ++node) {
        const std::span<const float> row = graph.features.row(node);
        nodes[graph.ids[node]] = {graph.classNames[graph.classes[node]], {row.begin(), row.end()}, {}};
    }
    for (const auto& [first, second] : graph.edges) {
        std::get<2>(nodes[graph.ids[first]]).insert(graph.ids[second]);
        std::get<2>(nodes[graph.ids[second]]).insert(graph.ids[first]);
    }
    return nodes;
}

} // namespace

class PublicGraphsTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        if (qEnvironmentVariableIsEmpty("LOCKSTEP_DATA"))
            QSKIP("LOCKSTEP_DATA does not name the folder of public data sets");
    }

    void sizes_data()
    {
        QTest::addColumn<QList<int>>("expected"); // nodes, features, edges, normal nodes
        QTest::newRow("cora.npz") << QList{2'708, 1'433, 5'278, 818};
        QTest::newRow("citeseer.npz") << QList{3'312, 3'703, 4'536, 701};
        QTest::newRow("pubmed.npz") << QList{19'717, 500, 44'324, 7'875};
        QTest::newRow("reddit.npz") << QList{10'984, 64, 78'516, 10'984 - 366};
        QTest::newRow("tolokers.npz") << QList{11'758, 10, 519'000, 11'758 - 2'566};
        QTest::newRow("facebook.mat") << QList{1'081, 576, 27'552, 1'081 - 25};
    }

    void sizes()
    {
        QFETCH(QList<int>, expected);
        const Dataset dataset = graphNamed(QTest::currentDataTag());
        const ImportedGraph& graph = *dataset.graph;
        const auto normal = static_cast<int>(std::ranges::count(graph.classes, graph.normalClass));
        QCOMPARE((QList{graph.nodeCount(), graph.features.columns, countOf(graph.edges), normal}), expected);
        QVERIFY(dataset.fixedParts.empty() && dataset.source.warnings.empty());
    }

    void coraIsTheSameInBothLayouts()
    {
        const Dataset linqs = graphNamed("cora-linqs.zip");
        QCOMPARE(linqs.source.settings.at("normal class"), "Neural_Networks");
        QVERIFY(contentsOf(*linqs.graph) == contentsOf(*graphNamed("cora.npz").graph));
    }
};

const Suite<PublicGraphsTest> suite;

} // namespace public_graphs_test

#include "PublicGraphsTest.moc"
