#include "core/baselines/Tam.h"

#include "core/base/Stopwatch.h"
#include "core/project/EpochAucs.h"

#include <deque>

namespace lockstep {
namespace {

struct Edge {
    std::pair<int, int> ends;
    float length = 0; ///< between the ends' features
};

/// Each node draws a limit between the mean edge and its own longest. An edge goes if it exceeds both of its
/// ends' limits.
void truncate(std::vector<Edge>& edges, float mean, int nodes, RandomKey key)
{
    std::vector<float> limits(nodes, mean);
    for (const auto& [ends, length] : edges)
        for (const int node : {ends.first, ends.second})
            limits[node] = std::max(limits[node], length);
    for (int node = 0; node < nodes; ++node)
        limits[node] = std::lerp(mean, limits[node], key.uniform(node));
    std::erase_if(edges, [&](const Edge& edge) {
        return edge.length > std::max(limits[edge.ends.first], limits[edge.ends.second]);
    });
}

struct AffinityNetwork {
    Network network;
    Optimiser optimiser;

    AffinityNetwork(Backend& backend, const AttributedGraph& graph, const TamOptions& options, RandomKey key)
        : network(backend, graph, {Architecture::Convolution, options.widths, true, Mixing::Symmetric}, key),
          optimiser(backend, network, options.fitting)
    {
    }
};

std::deque<AffinityNetwork> membersOf(Backend& backend, const AttributedGraph& graph,
                                      const TamOptions& options, RandomKey key)
{
    std::vector<Edge> whole;
    double mean = 0;
    for (const auto& ends : graph.edges) {
        whole.push_back({ends, std::sqrt(squaredDistance(graph.features.row(ends.first),
                                                         graph.features.row(ends.second)))});
        mean += whole.back().length / static_cast<double>(graph.edges.size());
    }
    backend.requireMemory(area(options.ensembles, options.truncations) *
                              bytesToTrain(graph, {Architecture::Convolution, options.widths}),
                          "Training these networks");
    std::deque<AffinityNetwork> members;
    AttributedGraph truncated = graph;
    for (int ensemble = 0; ensemble < options.ensembles; ++ensemble) {
        std::vector<Edge> edges = whole;
        for (int depth = 0; depth < options.truncations; ++depth) {
            const RandomKey own = key.fork(members.size());
            truncate(edges, static_cast<float>(mean), graph.nodeCount(), own.fork("edges"));
            truncated.edges.resize(edges.size());
            std::ranges::transform(edges, truncated.edges.begin(), &Edge::ends);
            members.emplace_back(backend, truncated, options, own);
        }
    }
    return members;
}

} // namespace

std::vector<float> trainTam(Backend& backend, const AttributedGraph& graph,
                            std::span<const OneClassTask> tasks, const TamOptions& options, RandomKey key,
                            const EpochObserver& observer, Run& run)
{
    const Stopwatch stopwatch;
    const int nodes = graph.nodeCount();
    std::deque<AffinityNetwork> members = membersOf(backend, graph, options, key);
    const SparseMatrix onHost = neighbourMeans(graph); // affinity is always that of the whole graph
    const DeviceSparse means = backend.upload(onHost);
    const DeviceSparse transposed = backend.upload(onHost.transposed(nodes));
    const Buffer<int> everyNode = backend.upload(indicesUpTo(nodes));
    const auto blank = [&](int rows) { return backend.zeros(rows, options.widths.back()); };
    DeviceMatrix directions = blank(nodes);
    DeviceMatrix around = blank(nodes);
    DeviceMatrix gradient = blank(nodes);
    DeviceMatrix overall = blank(1);
    Buffer<float> lengths = backend.zeros<float>(nodes);

    std::vector<float> scores;
    while (run.summary.ending == Ending::Running) {
        scores.assign(nodes, 0);
        const int epoch = ++run.summary.keptEpoch;
        for (AffinityNetwork& member : members) {
            backend.copy(member.network.forward({}), directions);
            backend.normaliseRows(directions, lengths);
            backend.multiplySparse(means, directions, around);
            const Matrix own = backend.download(directions);
            const Matrix others = backend.download(around);
            for (int node = 0; node < nodes; ++node)
                scores[node] -=
                    dotProduct(own.row(node), others.row(node)) / static_cast<float>(members.size());

            backend.clear(gradient);
            backend.add(around, -1, gradient);
            backend.multiplySparse(transposed, directions, around);
            backend.add(around, -1, gradient);
            backend.meanOfRows(directions, everyNode, overall);
            backend.add(overall, 2 * options.repulsion, gradient);
            backend.normaliseRowsBackward(directions, lengths, gradient);
            member.network.backward(gradient);
            member.optimiser.beginEpoch(epoch);
            member.optimiser.step();
        }
        EpochRecord record{{"loss", 1 + std::reduce(scores.begin(), scores.end(), 0.0) / nodes}};
        for (const OneClassTask& task : tasks)
            addAucs(task, scores, record);
        run.summary.ending = isFinite(record)
                                 ? endingAfter(observer(record), options.fitting.epochs - epoch, 0, 0)
                                 : Ending::Diverged;
    }
    std::ranges::replace_if(scores, [](float score) { return !std::isfinite(score); }, 0.0F);
    run.summary.parameters = members.front().optimiser.parameters() * std::ssize(members);
    run.summary.seconds = stopwatch.seconds();
    return scores;
}

} // namespace lockstep
