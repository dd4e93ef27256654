#include "core/baselines/DeepWalk.h"
#include "core/base/Parallel.h"
#include "core/base/Sequences.h"
#include "tests/support/Suite.h"

#include <rapidcheck.h>

namespace deep_walk_test {

using namespace lockstep;

namespace {

constexpr RandomKey key(1);
constexpr int communityCount = 4;
constexpr DeepWalkOptions brief{.walks = 5, .steps = 30, .window = 5, .dimensions = 20};

int between(int low, int high)
{
    return *rc::gen::resize(100, rc::gen::inRange(low, high + 1));
}

/// A node's community is its number modulo their count.
AttributedGraph communities()
{
    AttributedGraph graph{.features = Matrix(120, 1)};
    RandomStream random{RandomKey(2)};
    for (int a = 0; a < graph.nodeCount(); ++a)
        for (int b = 0; b < a; ++b)
            if (random.chance(a % communityCount == b % communityCount ? 0.35 : 0.005))
                graph.edges.emplace_back(a, b);
    return graph;
}

double dot(const Matrix& rows, int a, int b)
{
    return std::inner_product(rows.row(a).begin(), rows.row(a).end(), rows.row(b).begin(), 0.0);
}

} // namespace

class DeepWalkTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { setThreadCount(0); }

    void aNodeLiesNearestToItsCommunity_data()
    {
        QTest::addColumn<int>("dimensions");
        for (const int dimensions : {7, 20, 128})
            QTest::addRow("%d", dimensions) << dimensions;
    }
    void aNodeLiesNearestToItsCommunity()
    {
        QFETCH(const int, dimensions);
        DeepWalkOptions options = brief;
        options.dimensions = dimensions;
        const Matrix rows = deepWalk(communities(), options, key, {});
        QCOMPARE(rows.columns, dimensions);
        double meanLead = 0;
        for (int node = 0; node < rows.rows; ++node) {
            std::vector<double> cosines(communityCount);
            for (int other = 0; other < rows.rows; ++other)
                cosines[other % communityCount] +=
                    dot(rows, node, other) / std::sqrt(dot(rows, node, node) * dot(rows, other, other));
            const std::vector<int> order = descendingOrder(cosines);
            QCOMPARE(order[0], node % communityCount);
            meanLead += (cosines[order[0]] - cosines[order[1]]) * communityCount / rows.rows / rows.rows;
        }
        QCOMPARE_GT(meanLead, 0.3);
    }

    void isolatedNodesGetZerosAndOthersStayBounded()
    {
        QVERIFY(rc::check([] {
            AttributedGraph graph{.edges = std::vector<std::pair<int, int>>(between(0, 8)),
                                  .features = Matrix(between(1, 8), 0)};
            std::vector<bool> joined(graph.nodeCount());
            for (auto& [a, b] : graph.edges) {
                a = between(0, graph.nodeCount() - 1);
                b = between(0, graph.nodeCount() - 1);
                if (a != b)
                    joined[a] = joined[b] = true;
            }
            const DeepWalkOptions options{between(1, 10), between(1, 100), between(1, 100), between(1, 40)};
            const Matrix rows = deepWalk(graph, options, key, {});
            for (int node = 0; node < graph.nodeCount(); ++node) {
                RC_ASSERT((dot(rows, node, node) > 0) == joined[node]);
                RC_ASSERT(dot(rows, node, node) < 100);
            }
        }));
    }

    void anEmptyGraphGivesNoRows() { QVERIFY(deepWalk({}, {}, key, {}) == Matrix(0, 128)); }

    void loopsAndRepeatedEdgesChangeNothing()
    {
        AttributedGraph graph = communities();
        for (const auto& [a, b] : communities().edges) {
            graph.edges.emplace_back(b, a);
            graph.edges.emplace_back(a, a);
        }
        QVERIFY(deepWalk(graph, brief, key, {}) == deepWalk(communities(), brief, key, {}));
    }

    void theKeyMattersAndTheThreadsDoNot()
    {
        setThreadCount(1);
        const Matrix serial = deepWalk(communities(), brief, key, {});
        setThreadCount(2);
        QVERIFY(deepWalk(communities(), brief, key, {}) == serial);
        QVERIFY(deepWalk(communities(), brief, RandomKey(3), {}) != serial);
    }

    void learningStopsMidway()
    {
        std::stop_source source;
        const auto stopMidway = [&](const std::string& stage, double done) {
            if (stage == "Learning from walks" && done > 0.5)
                source.request_stop();
        };
        QVERIFY_THROWS_EXCEPTION(Stopped,
                                 deepWalk(communities(), brief, key, {stopMidway, source.get_token()}));
    }
};

const Suite<DeepWalkTest> suite;

} // namespace deep_walk_test

#include "DeepWalkTest.moc"
