#include "Benchmarks.h"

#include "core/base/Stopwatch.h"
#include "core/ocgnn/Ocgnn.h"
#include "core/tensor/LogisticCp.h"

#include <iomanip>
#include <iostream>
#include <utility>

namespace lockstep {
namespace {

/// The first runs of anything also load its kernels and settle its scratch.
constexpr int warmUps = 3;

void report(const std::string& what, std::vector<double> seconds)
{
    seconds.erase(seconds.begin(), seconds.begin() + warmUps);
    std::ranges::sort(seconds);
    std::cout << std::fixed << std::setprecision(3) << std::setw(10) << 1000 * seconds.at(seconds.size() / 2)
              << " ms  " << what << '\n'
              << std::flush;
}

/// Times the gaps between a training's records, each of which has waited for the device.
EpochObserver timingEpochs(std::vector<double>& seconds)
{
    return [&seconds, stopwatch = Stopwatch()](const EpochRecord&) mutable {
        seconds.push_back(std::exchange(stopwatch, {}).seconds());
        return true;
    };
}

void timeOperation(Backend& backend, const std::string& what, int repeats,
                   const std::function<void()>& operation)
{
    const Buffer<int> token = backend.zeros<int>(1);
    std::vector<double> seconds(warmUps + repeats);
    for (double& each : seconds) {
        const Stopwatch stopwatch;
        operation();
        backend.download(token); // waits for the device
        each = stopwatch.seconds();
    }
    report(what, seconds);
}

void requireCompleted(const TrainingSummary& summary)
{
    if (summary.ending != Ending::Completed)
        throw std::runtime_error("The training " + keyOf(summary.ending) + ", so its times mean nothing.");
}

Matrix randomMatrix(int rows, int columns, float low, float high)
{
    RandomStream random{RandomKey(rows)};
    Matrix matrix(rows, columns);
    std::ranges::generate(matrix.values, [&] { return random.uniform(low, high); });
    return matrix;
}

/// Of a million, the first gets 1%: a best-seller.
int popular(RandomStream& random, int count)
{
    return static_cast<int>(count * std::pow(random.uniform(), 3));
}

void timeNetwork(Backend& backend, int nodes, int edges, int features, int repeats)
{
    const std::string size = std::to_string(nodes) + " nodes, " + std::to_string(edges) + " edges";
    RandomStream random{RandomKey(1)};
    AttributedGraph graph;
    graph.features = randomMatrix(nodes, features, 0, 1);
    graph.edges.resize(edges);
    std::ranges::generate(graph.edges,
                          [&] { return std::pair{popular(random, nodes), random.below(nodes)}; });

    const DeviceSparse adjacency = backend.upload(normalisedAdjacency(graph));
    const DeviceMatrix input = backend.upload(randomMatrix(nodes, 128, 0, 1));
    DeviceMatrix output = backend.zeros(nodes, 128);
    timeOperation(backend, "sparse product: " + size + ", 128 columns", repeats,
                  [&] { backend.multiplySparse(adjacency, input, output); });

    OneClassTask task{.name = "nodes", .nodes = indicesUpTo(nodes)};
    for (const int node : task.nodes)
        (node % 10 == 0   ? task.validation.anomalous
         : node % 10 == 1 ? task.validation.normal
                          : task.training)
            .push_back(node);
    OcgnnOptions options{
        .fitting = {.epochs = warmUps + repeats, .learningRate = 0.001F}, .beta = 0.1F, .dropout = 0.5F};
    const std::string what =
        " epoch with validation: " + size + ", " + std::to_string(features) + " features, layers ";
    const auto timeEpochs = [&](const std::string& model, const Architecture& architecture,
                                const std::string& layers) {
        Network network(backend, graph, architecture, RandomKey(2));
        std::vector<double> seconds;
        Run run;
        trainOcgnn(backend, network, {&task, 1}, options, RandomKey(3), timingEpochs(seconds), run);
        requireCompleted(run.summary);
        report(model + what + layers, seconds);
    };
    timeEpochs("OC-GCN", {Architecture::Convolution, {128, 64}, false, Mixing::Symmetric}, "128-64");
    Architecture attention{Architecture::Attention, {128, 64}, false};
    while (attention.heads > 1 && bytesToTrain(graph, attention) > backend.memorySize() / 2)
        attention.heads /= 2;
    timeEpochs("OC-GAT", attention, "128-64, heads " + std::to_string(attention.heads));
    options.anchored = true;
    timeEpochs("oc-anchored", {Architecture::Linear, {64}}, "64");
    options.anchored = false;
    timeEpochs("OC-SAGE", {Architecture::Pooling, {128, 64}, false}, "128-64");
}

void timeCp(Backend& backend, const std::string& name, Inference inference, int reviews, int repeats)
{
    constexpr int rank = 32;
    RandomStream random{RandomKey(4)};
    ReviewLog log;
    log.hasSellers = true;
    log.reviewerIds.resize(reviews / 3);
    log.productIds.resize(reviews / 25 + 1);
    log.sellerIds.resize(log.productIds.size() / 4 + 1);
    for (int review = 0; review < reviews; ++review) {
        log.reviewer.push_back(random.below(countOf(log.reviewerIds)));
        log.product.push_back(popular(random, countOf(log.productIds)));
        log.seller.push_back(log.product.back() / 4);
        log.rating.push_back(static_cast<float>(1 + random.below(5)));
        log.time.push_back(730 * secondsPerDay * review / reviews);
    }
    const ReviewTensor tensor(log);
    CpFactors start{.weights = Matrix(1, rank + 1, 1)};
    for (const ReviewTensor::Mode& mode : tensor.modes)
        start.modes.push_back(randomMatrix(mode.size, rank, 0.3F, 0.7F));
    const CpOptions options{.inference = inference,
                            .epochs = warmUps + repeats,
                            .stepSize = 0.5F,
                            .learningRate = 1e-6F,
                            .burnIn = 0.9F,
                            .batch = 32'768,
                            .factorScale = 0.1F,
                            .curvatureFloor = 0.02F,
                            .rankShape = 1};
    std::vector<double> seconds;
    requireCompleted(
        trainCp(backend, tensor, {}, start, options, RandomKey(5), timingEpochs(seconds)).summary);
    report("CP pass, " + name + ": " + std::to_string(reviews) + " reviews, rank 32", seconds);
}

void timeMap(Backend& backend, int count, int repeats)
{
    const int neighbours = std::min(count, 91);
    const DeviceMatrix points = backend.upload(randomMatrix(count, 32, -1, 1));
    Buffer<int> indices = backend.zeros<int>(area(count, neighbours));
    DeviceMatrix squared = backend.zeros(count, neighbours);
    timeOperation(backend, "nearest neighbours: " + std::to_string(count) + " points of 32", repeats,
                  [&] { backend.nearestNeighbours(points, points, indices, squared); });

    std::vector<SparseMatrix::Entry> entries;
    for (const int other : backend.download(indices))
        entries.push_back({countOf(entries) / neighbours, other, 1 / static_cast<float>(indices.size())});
    const DeviceSparse affinities = backend.upload(SparseMatrix::fromEntries(count, std::move(entries)));
    TsneState state{.positions = backend.upload(randomMatrix(count, 2, -50, 50)),
                    .gradient = backend.zeros(count, 2)};
    timeOperation(backend, "t-SNE forces: " + std::to_string(count) + " points", repeats,
                  [&] { backend.tsneGradient(affinities, 1, state); });
}

} // namespace

void runBenchmarks(Backend& backend, int shrinking)
{
    const auto shrunk = [&](int size, int least = 20) { return std::max(size / shrinking, least); };
    timeNetwork(backend, shrunk(19'717), shrunk(44'324), 500, shrunk(200, 1)); // as large as Pubmed
    const int parts = backend.memorySize() < std::size_t{16} << 30U ? 4 : 1;   // for a small card
    timeNetwork(backend, shrunk(1'000'000 / parts), shrunk(10'000'000 / parts), 64, shrunk(20, 1));
    for (const auto& [name, inference] :
         {std::pair{"natural", Inference::Natural}, {"sgd", Inference::Sgd}, {"gibbs", Inference::Gibbs}})
        timeCp(backend, name, inference, shrunk(10'000'000 / parts), shrunk(5, 1));
    timeMap(backend, shrunk(10'000), shrunk(20, 1));
}

} // namespace lockstep
