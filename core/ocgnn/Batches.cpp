#include "core/ocgnn/Batches.h"

#include "core/base/Parallel.h"
#include "core/base/Sorting.h"
#include "core/base/Stopwatch.h"
#include "core/network/Subgraphs.h"
#include "core/ocgnn/Anchor.h"

namespace lockstep {
namespace {

/// Lists of nodes, each in one shared random order so that they overlap as far as they can. They take turns
/// until the subgraph is full, so a short list gets in whole.
class Sample {
public:
    Sample(SubgraphSampler& sampler, RandomKey key) : m_sampler(sampler), m_key(key) {}

    /// Returns the list's number.
    int offer(std::span<const int> nodes)
    {
        std::vector<std::uint64_t>& list = m_lists.emplace_back(nodes.size());
        std::ranges::transform(nodes, list.begin(), [this](int node) {
            return keyed(static_cast<std::uint32_t>(m_key.bits(node)), node);
        });
        sortNumbers(list);
        return countOf(m_lists) - 1;
    }

    void fill(int size)
    {
        const std::size_t longest = std::ranges::max_element(m_lists, {}, std::ranges::size)->size();
        for (; m_turns < longest && m_sampler.size() < size; ++m_turns)
            for (const std::vector<std::uint64_t>& list : m_lists)
                if (m_turns < list.size())
                    m_sampler.choose(indexIn(list[m_turns]));
    }

    /// Those of a list that got in, sorted.
    std::vector<int> nodesOf(int list) const
    {
        std::vector<int> nodes(std::min(m_turns, m_lists[list].size()));
        std::ranges::transform(std::span(m_lists[list]).first(nodes.size()), nodes.begin(), indexIn);
        sortNumbers(nodes);
        return nodes;
    }

    std::vector<int> placesOf(std::vector<int> nodes) const
    {
        for (int& node : nodes)
            node = m_sampler.placeOf(node);
        return nodes;
    }

private:
    SubgraphSampler& m_sampler;
    RandomKey m_key;
    std::vector<std::vector<std::uint64_t>> m_lists;
    std::size_t m_turns = 0;
};

std::vector<int> among(const std::vector<int>& nodes, const std::vector<int>& sorted)
{
    return filtered(nodes, [&](int node) { return std::ranges::binary_search(sorted, node); });
}

/// Fills the sampler, and returns the tasks as they are in its subgraph.
std::vector<OneClassTask> sampleTasks(SubgraphSampler& sampler, int size, std::span<const OneClassTask> tasks,
                                      RandomKey key, OcgnnOptions& options, Run& run)
{
    Sample sample(sampler, key);
    const int watched = sample.offer(run.watched);
    std::vector<std::array<int, 5>> lists;
    for (const OneClassTask& task : tasks) {
        std::vector<int> heldOut = task.heldOut.anomalous; // as one list, so that their labels choose nothing
        append(heldOut, task.heldOut.normal);
        lists.push_back({sample.offer(task.nodes), sample.offer(task.training),
                         sample.offer(task.validation.anomalous), sample.offer(task.validation.normal),
                         sample.offer(heldOut)});
    }
    sample.fill(size);
    run.watched = sample.nodesOf(watched);
    options.watchedRows = sample.placesOf(run.watched);

    std::vector<OneClassTask> sampled;
    for (const OneClassTask& task : tasks) {
        const auto [typical, training, anomalous, normal, heldOut] = lists[sampled.size()];
        std::vector<int> nodes = among(run.watched, task.nodes);
        for (const int list : lists[sampled.size()])
            append(nodes, sample.nodesOf(list));
        nodes = sample.placesOf(std::move(nodes));
        sortUnique(nodes);
        const std::vector<int> measured = sample.nodesOf(heldOut);
        sampled.push_back({.name = task.name,
                           .nodes = std::move(nodes),
                           .training = sample.placesOf(sample.nodesOf(training)),
                           .validation = {sample.placesOf(sample.nodesOf(anomalous)),
                                          sample.placesOf(sample.nodesOf(normal))},
                           .heldOut = {sample.placesOf(among(task.heldOut.anomalous, measured)),
                                       sample.placesOf(among(task.heldOut.normal, measured))},
                           .typical = sample.placesOf(sample.nodesOf(typical))});
    }
    return sampled;
}

int hopsOf(const Architecture& architecture)
{
    return architecture.kind >= Architecture::Convolution ? countOf(architecture.widths) : 0;
}

Matrix embedAll(Backend& backend, SubgraphSampler& sampler, int nodes, const Architecture& architecture,
                int batch, const NamedWeights& weights)
{
    Matrix embedding(nodes, architecture.widths.back());
    for (int begin = 0, end = 0; begin < nodes; begin = end) {
        for (sampler.clear(); end < nodes && sampler.size() < batch; ++end)
            sampler.choose(end);
        Network network(backend, sampler.subgraph(), architecture, RandomKey());
        network.load(weights);
        const Matrix output = backend.download(network.forward({}));
        parallelFor(end - begin, 4096, [&](int first, int last) {
            for (int node = begin + first; node < begin + last; ++node)
                std::ranges::copy(output.row(sampler.placeOf(node)), embedding.row(node).begin());
        });
    }
    return embedding;
}

/// Sets the task's nodes' scores. Given a mean, it first does to their embedding what an Anchor would.
void score(const OneClassTask& task, std::span<const float> mean, std::span<const float> centre, float beta,
           Matrix& embedding, std::vector<float>& scores)
{
    parallelFor(countOf(task.nodes), 4096, [&](int begin, int end) {
        for (const int node : std::span(task.nodes).subspan(begin, end - begin)) {
            const std::span row = embedding.row(node);
            if (!mean.empty())
                anchor(row, mean);
            scores[node] = squaredDistance(row, centre);
        }
    });
    std::vector<float> training = gather(scores, task.training);
    sortNumbers(training);
    const float squaredRadius = quantileOf(training, 1.0 - beta);
    for (const int node : task.nodes)
        scores[node] -= squaredRadius;
}

} // namespace

Matrix embedInBatches(Backend& backend, const AttributedGraph& graph, const Architecture& architecture,
                      int batch, const NamedWeights& weights, RandomKey key)
{
    if (batch < graph.nodeCount()) {
        SubgraphSampler sampler(graph, hopsOf(architecture), key.fork("neighbours"));
        return embedAll(backend, sampler, graph.nodeCount(), architecture, batch, weights);
    }
    Network network(backend, graph, architecture, key);
    network.load(weights);
    return backend.download(network.forward({}));
}

std::vector<float> trainOcgnnInBatches(Backend& backend, const AttributedGraph& graph,
                                       const Architecture& architecture, int batch,
                                       std::span<const OneClassTask> tasks, OcgnnOptions options,
                                       RandomKey key, const EpochObserver& observer, Run& run)
{
    SubgraphSampler sampler(graph, hopsOf(architecture), key.fork("neighbours"));
    {
        const std::vector<OneClassTask> sampled =
            sampleTasks(sampler, batch, tasks, key.fork("sample"), options, run);
        Network network(backend, sampler.subgraph(), architecture, key.fork("weights"));
        trainOcgnn(backend, network, sampled, options, key.fork("dropout"), observer, run);
    }
    const Stopwatch stopwatch;
    run.embedding = embedAll(backend, sampler, graph.nodeCount(), architecture, batch, run.weights);
    std::vector<float> scores(graph.nodeCount());
    for (int index = 0; index < countOf(tasks); ++index)
        score(tasks[index], options.anchored ? run.weights.at("anchor_means").row(index) : std::span<float>(),
              run.weights.at("centre_" + tasks[index].name).values, options.beta, run.embedding, scores);
    run.summary.scoringSeconds = stopwatch.seconds();
    return scores;
}

} // namespace lockstep
