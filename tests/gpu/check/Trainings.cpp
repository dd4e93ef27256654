#include "Trainings.h"

#include "core/ocgnn/Ocgnn.h"
#include "core/tensor/LogisticCp.h"

#include <iomanip>
#include <iostream>

namespace lockstep {
namespace {

constexpr int planted = 12;

/// A score for each of some items, which should be highest for the first `planted`.
using Training = std::function<std::vector<float>()>;

bool goOn(const EpochRecord& /*record*/)
{
    return true;
}

/// The planted nodes stand out in one feature, which the other features' noise hides from an untrained
/// network. Each node's neighbours are of its own kind.
std::vector<float> trainNetwork(Backend& backend, const Architecture& architecture, bool isAnchored)
{
    constexpr int nodes = 60;
    RandomStream random{RandomKey(1)};
    AttributedGraph graph{.features = Matrix(nodes, 6)};
    for (int node = 0; node < nodes; ++node) {
        std::ranges::generate(graph.features.row(node), [&] { return random.uniform(-1, 1); });
        graph.features(node, 0) = node < planted ? 0.5F : 0;
        graph.edges.emplace_back(node, node < planted ? random.below(planted)
                                                      : planted + random.below(nodes - planted));
    }
    OneClassTask task{.name = "nodes", .nodes = indicesUpTo(nodes)};
    task.training.assign(task.nodes.begin() + planted, task.nodes.end());
    Network network(backend, graph, architecture, RandomKey(2));
    Run run;
    return trainOcgnn(
        backend, network, {&task, 1},
        {.fitting = {.epochs = 60, .learningRate = 0.03F}, .beta = 0.5F, .anchored = isAnchored},
        RandomKey(3), goOn, run);
}

/// The planted reviewers all review the first ten products. One component starts on a third of them.
std::vector<float> trainTensor(Backend& backend, Inference inference)
{
    RandomStream random{RandomKey(4)};
    ReviewLog log{.reviewerIds = std::vector<std::string>(60), .productIds = std::vector<std::string>(40)};
    log.sellerIds = log.productIds;
    for (int reviewer = 0; reviewer < countOf(log.reviewerIds); ++reviewer) {
        for (int review = 0; review < (reviewer < planted ? 10 : 2); ++review) {
            log.reviewer.push_back(reviewer);
            log.product.push_back(reviewer < planted ? review : 10 + random.below(30));
        }
    }
    log.seller = log.product;
    const ReviewTensor tensor(log);
    CpFactors start{.weights = Matrix(1, 2)};
    start.weights.values = {5, -1}; // the component's, and the intercept
    for (const ReviewTensor::Mode& mode : tensor.modes)
        std::fill_n(start.modes.emplace_back(mode.size, 1, 0.05F).values.begin(), 4, 0.9F);
    const CpOptions options{.inference = inference,
                            .epochs = 20,
                            .stepSize = 0.5F,
                            .learningRate = 0.002F,
                            .forgetting = 0.6F,
                            .burnIn = 0.5F,
                            .batch = 1000,
                            .zeros = Zeros::Uniform,
                            .factorScale = 0.01F,
                            .curvatureFloor = 0.02F,
                            .cellWeight = 4,
                            .rankShape = 1};
    return trainCp(backend, tensor, {}, start, options, RandomKey(5), goOn).scores.reviewers;
}

/// The planted points are a cluster, and all start at random. A score is the nearness to the first on the
/// map.
std::vector<float> trainMap(Backend& backend)
{
    constexpr int count = 40;
    constexpr int neighbours = 10;
    RandomStream random{RandomKey(6)};
    Matrix points(count, 5);
    Matrix start(count, 2);
    for (int point = 0; point < count; ++point) {
        std::ranges::generate(points.row(point),
                              [&] { return random.uniform(0, 1) + (point < planted ? 3.0F : 0); });
        std::ranges::generate(start.row(point), [&] { return random.uniform(-1e-2F, 1e-2F); });
    }
    Buffer<int> nearest = backend.zeros<int>(area(count, neighbours));
    DeviceMatrix squared = backend.zeros(count, neighbours);
    backend.nearestNeighbours(backend.upload(points), backend.upload(points), nearest, squared);
    std::vector<SparseMatrix::Entry> entries;
    for (int place = 0; const int other : backend.download(nearest)) {
        constexpr float share = 0.5F / (count * neighbours);
        const int point = place++ / neighbours;
        entries.insert(entries.end(), {{point, other, share}, {other, point, share}});
    }
    const DeviceSparse affinities = backend.upload(SparseMatrix::fromEntries(count, std::move(entries)));
    TsneState state{backend.upload(start), backend.zeros(count, 2), backend.zeros(count, 2),
                    backend.upload(Matrix(count, 2, 1))};
    const std::function<void()> step = backend.record([&] {
        backend.tsneGradient(affinities, 2, state);
        backend.stepTsne(10, 0.5F, state);
    });
    for (int number = 0; number < 60; ++number)
        step();
    const Matrix map = backend.download(state.positions);
    std::vector<float> nearness(count);
    for (int point = 0; point < count; ++point)
        nearness[point] = -squaredDistance(map.row(point), map.row(0));
    return nearness;
}

bool passes(const std::string& name, const Training& training)
{
    constexpr double leastAuc = 0.9;
    const std::vector<float> scores = training();
    double auc = 0;
    for (const float high : std::span(scores).first(planted))
        for (const float low : std::span(scores).subspan(planted))
            auc += high > low ? 1.0 / planted / (countOf(scores) - planted) : 0;
    const bool repeats = training() == scores;
    std::cout << std::left << std::setw(22) << name << "AUC " << std::fixed << std::setprecision(3) << auc
              << (auc < leastAuc ? "  DOES NOT LEARN\n"
                  : !repeats     ? "  DOES NOT REPEAT\n"
                                 : "  ok\n")
              << std::flush;
    return auc >= leastAuc && repeats;
}

} // namespace

bool trainsWell(Backend& backend)
{
    const auto network = [&](Architecture::Kind kind) -> Training {
        return [&backend, kind] {
            return trainNetwork(backend, {.kind = kind, .widths = {8}, .heads = 1},
                                kind == Architecture::Linear);
        };
    };
    const auto tensor = [&](Inference inference) -> Training {
        return [&backend, inference] { return trainTensor(backend, inference); };
    };
    const std::vector<std::pair<std::string, Training>> trainings{
        {"oc-gcn", network(Architecture::Convolution)},
        {"oc-gat", network(Architecture::Attention)},
        {"oc-sage", network(Architecture::Pooling)},
        {"oc-anchored", network(Architecture::Linear)},
        {"cp, natural", tensor(Inference::Natural)},
        {"cp, sgd", tensor(Inference::Sgd)},
        {"cp, em", tensor(Inference::Em)},
        {"cp, gibbs", tensor(Inference::Gibbs)},
        {"t-SNE", [&] { return trainMap(backend); }}};
    bool allPass = true;
    for (const auto& [name, training] : trainings)
        allPass = passes(name, training) && allPass;
    return allPass;
}

} // namespace lockstep
