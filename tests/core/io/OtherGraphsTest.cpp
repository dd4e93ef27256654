// Graphs as PyTorch, CARE-GNN, NetworkX, Gephi and spreadsheets save them.

#include "GraphFiles.h"
#include "core/base/Random.h"
#include "core/graph/Graph.h"
#include "core/io/graphs/GraphReader.h"
#include "core/io/graphs/TorchFile.h"
#include "tests/support/Suite.h"
#include "tests/support/Support.h"

#include <rapidcheck.h>

#include <format>

namespace other_graphs_test {

using namespace lockstep;

namespace {

using namespace std::string_literals;

// Each file holds a path of ten nodes, whose features are their number and twice that. The last two are
// anomalous.
constexpr int nodes = 10;

bool isThePath(const Dataset& dataset)
{
    const ImportedGraph& graph = *dataset.graph;
    bool fits = graph.nodeCount() == nodes && graph.features.columns == 2 &&
                graph.edges.size() == nodes - 1 && graph.classes.size() == nodes;
    for (int node = 0; fits && node < nodes; ++node)
        fits = graph.features(node, 0) == static_cast<float>(node) &&
               graph.features(node, 1) == static_cast<float>(2 * node) &&
               (graph.classes[node] != graph.normalClass) == (node >= 8) &&
               (node == 0 || graph.edges[node - 1] == std::pair(node - 1, node));
    return fits;
}

/// The pattern for each node from `first` on, with its number, twice that, its class, and the number before
/// it.
std::string forEachNode(std::string_view pattern, int first = 0)
{
    std::string text;
    for (int node = first; node < nodes; ++node) {
        const std::array values{node, 2 * node, node >= 8 ? 1 : 0, node - 1};
        text += std::vformat(pattern, std::make_format_args(values[0], values[1], values[2], values[3]));
    }
    return text;
}

std::string pickledText(const std::string& text)
{
    return "X"s + static_cast<char>(text.size()) + "\0\0\0"s + text;
}

/// Of bytes, with its shape and its strides.
std::string pickledTensor(const std::string& name, const std::string& shape, const std::string& strides)
{
    return pickledText(name) + "ctorch._utils\n_rebuild_tensor_v2\n((" + pickledText("storage") +
           "ctorch\nByteStorage\n" + pickledText(name) + "tQK\0("s + shape + "t(" + strides + "ttR";
}

/// As torch.save writes a PyG Data, whose features lie by columns. `more` goes among its items.
std::string pickledPath(const std::string& more = {})
{
    return "\x80\x02"s + "ctorch_geometric.data.data\nData\n)\x81}(" +
           pickledTensor("x", "K\x0AK\x02", "K\x01K\x0A") +
           pickledTensor("edge_index", "K\x02K\x09", "K\x01K\x01") + pickledTensor("y", "K\x0A", "K\x01") +
           more + "ub.";
}

std::string torchFile(const std::string& pickle)
{
    const std::string counting = "\0\1\2\3\4\5\6\7\x08\x09"s;
    return zipOf({{"path/data.pkl", pickle},
                  {"path/data/x", counting + "\0\2\4\6\x08\x0A\x0C\x0E\x10\x12"s},
                  {"path/data/edge_index", counting},
                  {"path/data/y", std::string(8, 0) + "\1\1"}});
}

} // namespace

class OtherGraphsTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

    Dataset withEdges(const std::string& table, const std::string& more = {}) const
    {
        return readGraph(m_scratch.write("nodes.csv", table),
                         {.edges = m_scratch.write("edges.csv", "source,target\n" +
                                                                    forEachNode("n{3},n{0}\n", 1) + more)});
    }

private slots:
    void aTorchFileIsReadPlainOrZipped()
    {
        QVERIFY(isThePath(readGraph(m_scratch.write("path.pt", torchFile(pickledPath())), {})));
        QVERIFY(isThePath(
            readGraph(m_scratch.write("path.pt.zip", zipOf({{"path.pt", torchFile(pickledPath())}})), {})));
    }

    void aPicklesCallsAreNotMade()
    {
        const std::string call =
            pickledText("z") + "cos\nmkdir\n" + pickledText(m_scratch.path("made").string()) + "\x85R";
        QVERIFY(isThePath(readGraph(m_scratch.write("call.pt", torchFile(pickledPath(call))), {})));
        QVERIFY(!exists(m_scratch.path("made")));
    }

    void aDamagedPickleIsRefusedOrReadWithinItsStorage()
    {
        QVERIFY(rc::check([](std::uint64_t seed) {
            RandomStream random{RandomKey(seed)};
            std::string pickle = pickledPath();
            pickle[random.below(countOf(pickle))] = static_cast<char>(random.below(256));
            inputErrorOf([&] {
                for (const auto& named : tensorsIn("x.pt", torchFile(pickle))) {
                    const Array array = named.second();
                    RC_ASSERT(array.size() ==
                              std::reduce(array.shape.begin(), array.shape.end(), 1L, std::multiplies()));
                }
            });
        }));
        VERIFY_CONTAINS(inputErrorOf([] { tensorsIn("x.pt", torchFile(pickledPath().substr(0, 90))); }),
                        "is cut off");
        VERIFY_CONTAINS(
            inputErrorOf([] {
                tensorsIn("x.pt", torchFile("}(" + pickledTensor("y", "K\x0B", "K\x01") + "u.")).at("y")();
            }),
            "is damaged");
    }

    void careGnnsNamesAreKnown()
    {
        Matrix links(nodes, nodes);
        Matrix features(nodes, 2);
        Matrix labels(1, nodes);
        for (int node = 1; node < nodes; ++node) {
            links(node, node - 1) = 1;
            features(node, 1) = 2 * (features(node, 0) = static_cast<float>(node));
            labels(0, node) = node >= 8 ? 1 : 0;
        }
        QVERIFY(isThePath(readGraph(writeMat(m_scratch.path("care.mat"),
                                             {{"homo", links}, {"features", features}, {"label", labels}}),
                                    {})));
    }

    void graphMlHasDefaultsAndKeepsEdgesDataApart()
    {
        const std::string text =
            "<graphml><key id='w' for='edge' attr.name='weight'/><key id='a' for='node' attr.name='age'/>"
            "<key id='b' for='node' attr.name='size'/><key id='c' for='node' "
            "attr.name='class'><default>1</default></key><graph>" +
            forEachNode("<edge source='n,&quot;{3}' target='n,&quot;{0}'><data key='w'>7</data></edge>", 1) +
            forEachNode("<node id='n,&quot;{0}'><data key='a'> {0} </data><data key='b'>{1}</data><data "
                        "key='c{2}'>0</data></node>") +
            "</graph></graphml>";
        const Dataset dataset = readGraph(
            m_scratch.write("path.graphml", QString::fromStdString(text).replace("c0", "c").toStdString()),
            {});
        QVERIFY(isThePath(dataset));
        QCOMPARE(dataset.graph->ids[1], "n,\"1");
        QCOMPARE(dataset.graph->featureName(1), "size");
    }

    void gexfsNodeLabelsAreNamesAndNoClasses()
    {
        const std::string text = "<gexf><graph><attributes class='edge'><attribute id='0' "
                                 "title='weight'/></attributes><attributes class='node'>"
                                 "<attribute id='0' title='a'/><attribute id='1' title='b'/><attribute "
                                 "id='2' title='class'/></attributes><nodes>" +
                                 forEachNode("<node id='{0}' label='Node {0}'><attvalues><attvalue for='0' "
                                             "value='{0}'/><attvalue for='1' value='{1}'/>"
                                             "<attvalue for='2' value='{2}'/></attvalues></node>") +
                                 "</nodes><edges>" + forEachNode("<edge source='{3}' target='{0}'/>", 1) +
                                 "</edges></graph></gexf>";
        QVERIFY(isThePath(readGraph(m_scratch.write("path.gexf", text), {})));
    }

    void gephisLabelColumnIsNoClass()
    {
        QVERIFY(isThePath(withEdges("Id,Label,a,b,class\n" + forEachNode("n{0},Node {0},{0},{1},{2}\n"))));
        QVERIFY(isThePath(withEdges("Id,Label,a,b,class\n" + forEachNode("n{0},,{0},{1},{2}\n"))));
        QVERIFY(withEdges("Id,Label,a,b\n" + forEachNode("n{0},{0},{0},{1}\n")).graph->classes.empty());
    }

    void aSummaryRowIsNoNodeUnlessAnEdgeNamesIt()
    {
        const std::string table = "id,a,b,label\n" + forEachNode("n{0},{0},{1},{2}\n");
        for (const char* summary : {"Total,45,90,\n", "Gesamt,45,90,2\n", "Total,45,90,\nAverage,4.5,9,\n"})
            QVERIFY2(isThePath(withEdges(table + summary)), summary);
        QCOMPARE(withEdges(table + "Total,45,90,\n", "Total,n1\n").graph->nodeCount(), nodes + 1);
        QCOMPARE(withEdges(table + "loner,45,3,\n").graph->nodeCount(), nodes + 1);
    }
};

const Suite<OtherGraphsTest> suite;

} // namespace other_graphs_test

#include "OtherGraphsTest.moc"
