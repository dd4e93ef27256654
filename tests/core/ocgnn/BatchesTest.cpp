#include "core/ocgnn/Batches.h"

#include "core/compute/cpu/CpuBackend.h"
#include "core/eval/Auc.h"
#include "core/network/Subgraphs.h"
#include "tests/support/Graphs.h"
#include "tests/support/Suite.h"

#include <rapidcheck.h>

namespace batches_test {

using namespace lockstep;

namespace {

constexpr int nodes = 3000;
constexpr int anomalies = 600;

/// Notes the most rows that it ever multiplied.
class Watchful final : public CpuBackend {
public:
    void multiply(const DeviceMatrix& left, const DeviceMatrix& right, Transposed transposed,
                  DeviceMatrix& product) override
    {
        mostRows = std::max(mostRows, left.rows);
        CpuBackend::multiply(left, right, transposed, product);
    }

    int mostRows = 0;
};

struct Training {
    AttributedGraph graph = plantedGraph(nodes, anomalies, 1);
    OneClassTask task{.name = "nodes",
                      .nodes = indicesUpTo(nodes),
                      .training = between(1500, nodes),
                      .heldOut = {between(0, anomalies), between(anomalies, 1500)}};
    Watchful backend;
    Run run{.watched = {3, 700, 2000}};

    std::vector<float> train(Architecture::Kind kind, int batch)
    {
        const OcgnnOptions options{.fitting = {.epochs = 60, .learningRate = 0.01F},
                                   .beta = 0.1F,
                                   .anchored = kind == Architecture::Linear,
                                   .snapshots = 3};
        return trainOcgnnInBatches(
            backend, graph, {.kind = kind, .widths = {16, 8}, .heads = 2}, batch, {&task, 1}, options,
            RandomKey(1), [](const EpochRecord&) { return true; }, run);
    }
};

} // namespace

class BatchesTest : public QObject {
    Q_OBJECT

private slots:
    void aSubgraphHasOnlyTrueEdgesAndAllThoseOfAQuietNode()
    {
        QVERIFY(rc::check([] {
            constexpr int size = 40;
            const auto any = rc::gen::resize(100, rc::gen::inRange(0, size));
            AttributedGraph graph{
                *rc::gen::container<std::vector<std::pair<int, int>>>(rc::gen::pair(any, any)),
                Matrix(size, 1)};
            std::iota(graph.features.values.begin(), graph.features.values.end(), 0.0F);
            const Matrix links = normalisedAdjacency(graph).toDense(size);
            SubgraphSampler sampler(graph, 2, RandomKey(1));
            sampler.choose(*any);
            sampler.clear();
            const int chosen = *any;
            sampler.choose(*any);
            sampler.choose(chosen);

            const AttributedGraph part = sampler.subgraph();
            const auto original = [&](int place) { return static_cast<int>(part.features(place, 0)); };
            RC_ASSERT(original(sampler.placeOf(chosen)) == chosen);
            for (const auto& edge : part.edges)
                RC_ASSERT(links(original(edge.first), original(edge.second)) > 0);
            const auto degreeIn = [](const Matrix& all, int node) {
                return all.columns - std::ranges::count(all.row(node), 0);
            };
            RC_ASSERT(
                degreeIn(normalisedAdjacency(part).toDense(part.nodeCount()), sampler.placeOf(chosen)) >=
                std::min<std::ptrdiff_t>(degreeIn(links, chosen), SubgraphSampler::mostNeighbours));
        }));
    }

    void aHubBringsOnlyAFewOfItsNeighbours()
    {
        AttributedGraph star{.features = Matrix(1000, 1)};
        for (int leaf = 1; leaf < star.nodeCount(); ++leaf)
            star.edges.emplace_back(0, leaf);
        SubgraphSampler sampler(star, 2, RandomKey(1));
        sampler.choose(500);
        QCOMPARE_GE(sampler.size(), SubgraphSampler::mostNeighbours);
        QCOMPARE_LE(sampler.size(), SubgraphSampler::mostNeighbours + 3);
    }

    void everyNodeIsScoredThoughFewAreHeldAtOnce()
    {
        for (const auto kind : {Architecture::Linear, Architecture::Convolution, Architecture::Attention,
                                Architecture::Pooling}) {
            Training training;
            const std::vector<float> scores = training.train(kind, 1500);
            QCOMPARE_LT(training.backend.mostRows, 1700);
            QCOMPARE_GT(areaUnderRoc(scores, training.task.heldOut.anomalous, training.task.heldOut.normal),
                        kind == Architecture::Pooling ? 0.7 : 0.95);
            const auto outside = std::ranges::count_if(gather(scores, training.task.training),
                                                       [](float score) { return score > 0; });
            QCOMPARE(outside, 150);
            QCOMPARE(training.run.embedding.rows, nodes);
        }
    }

    void theLastSnapshotShowsTheWatchedNodesAsTheyAreScored()
    {
        Training training;
        training.train(Architecture::Linear, 500);
        const Matrix expected = rowsOf(training.run.embedding, std::array{3, 700, 2000});
        const Matrix& shown = training.run.snapshots.back().embedding;
        QCOMPARE(shown.values.size(), expected.values.size());
        for (std::size_t place = 0; place < shown.values.size(); ++place)
            QCOMPARE_LT(std::abs(shown.values[place] - expected.values[place]), 1e-4F);
    }

    void heldOutLabelsChooseNothing()
    {
        Training training;
        Training flipped;
        flipped.task.heldOut = {between(1400, 1500), between(0, 1400)};
        QVERIFY(training.train(Architecture::Convolution, 800) ==
                flipped.train(Architecture::Convolution, 800));
    }
};

const Suite<BatchesTest> suite;

} // namespace batches_test

#include "BatchesTest.moc"
