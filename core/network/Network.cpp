#include "core/network/Network.h"

#include "core/base/Error.h"

namespace lockstep {

std::size_t bytesToTrain(const AttributedGraph& graph, const Architecture& architecture)
{
    constexpr std::size_t trainerWordsPerNode = 12;
    const int heads = architecture.kind == Architecture::Attention ? architecture.heads : 1;
    int inputs = graph.features.columns;
    std::size_t perNode = area(2, inputs) + trainerWordsPerNode;
    std::size_t perEntry = 5;
    std::size_t weights = 0;
    for (const int width : architecture.widths) {
        const int outputs = heads * width;
        perNode += area(4, outputs);
        perEntry += 1 + std::max(inputs, outputs) / 128 + (heads > 1 ? 2 * heads : 0);
        weights += area(inputs, outputs);
        if (architecture.kind == Architecture::Pooling) {
            perNode += area(3, inputs);
            weights += area(inputs, inputs + outputs);
        }
        inputs = outputs;
    }
    return sizeof(float) * (perNode * graph.nodeCount() +
                            perEntry * (2 * graph.edges.size() + graph.nodeCount()) + 5 * weights);
}

SparseMatrix mixingMatrix(const AttributedGraph& graph, Mixing mixing)
{
    SparseMatrix matrix = normalisedAdjacency(graph);
    for (int row = 0; mixing == Mixing::Mean && row < matrix.size(); ++row) {
        const int neighbours = matrix.offsets[row + 1] - matrix.offsets[row] - 1;
        const float ownShare = neighbours > 0 ? 0.5F : 1.0F;
        for (int entry = matrix.offsets[row]; entry < matrix.offsets[row + 1]; ++entry)
            matrix.values[entry] =
                matrix.columns[entry] == row ? ownShare : 0.5F / static_cast<float>(neighbours);
    }
    return matrix;
}

Network::Network(Backend& backend, const AttributedGraph& graph, const Architecture& architecture,
                 RandomKey key)
    : m_backend(backend), m_architecture(architecture), m_graph(std::make_unique<Adjacency>())
{
    backend.requireMemory(bytesToTrain(graph, architecture), "Training this network");
    if (architecture.kind >= Architecture::Convolution) {
        m_graph->onHost = mixingMatrix(graph, architecture.mixing);
        m_graph->matrix = backend.upload(m_graph->onHost);
    }
    if (architecture.kind == Architecture::Convolution)
        m_graph->transposed = backend.upload(m_graph->onHost.transposed(graph.nodeCount()));
    for (int index = 0; index < countOf(architecture.widths); ++index) {
        m_layers.push_back(
            makeLayer(index == 0 ? Input(backend, graph.features) : Input(backend, outputOf(index - 1)),
                      index, key.fork(index)));
        const std::string name = "layer_" + std::to_string(index + 1);
        for (int number = 1; Weight& weight : m_layers.back()->weights()) {
            m_weights.emplace_back(name, &weight);
            m_weights.back().first += number > 1 ? '_' + std::to_string(number) : "";
            ++number;
        }
    }
    m_graph->onHost = {};
}

LayerPointer Network::makeLayer(Input input, int index, RandomKey key) const
{
    const int width = m_architecture.widths[index];
    switch (m_architecture.kind) {
    case Architecture::Convolution:
        return convolutionLayer(m_backend, *m_graph, std::move(input), width, key);
    case Architecture::Attention:
        return attentionLayer(m_backend, *m_graph, std::move(input), width,
                              index + 1 < countOf(m_architecture.widths) ? m_architecture.heads : 1, key);
    case Architecture::Pooling:
        return poolingLayer(m_backend, *m_graph, std::move(input), width, key);
    default:
        return denseLayer(m_backend, std::move(input), width, m_architecture.kind == Architecture::Biased,
                          key);
    }
}

const DeviceMatrix& Network::forward(Dropout dropout)
{
    m_dropout = dropout.rate;
    for (int index = 0; index < countOf(m_layers); ++index) {
        m_layers[index]->forward();
        if (isActivated(index))
            m_backend.activate(m_layers[index]->output(),
                               {dropout.rate, dropout.key.fork(index), dropout.epoch});
    }
    return m_layers.back()->output();
}

void Network::backward(DeviceMatrix& outputGradient, const std::function<void(int, DeviceMatrix&)>& more)
{
    DeviceMatrix* gradient = &outputGradient;
    for (int index = countOf(m_layers) - 1; index >= 0; --index) {
        if (more)
            more(index, *gradient);
        if (isActivated(index))
            m_backend.activateBackward(outputOf(index), m_dropout, *gradient);
        m_layers[index]->backward(*gradient);
        gradient = &m_layers[index]->input().gradient();
    }
}

void Network::load(const NamedWeights& weights)
{
    const auto fits = [&](const auto& own) {
        const auto given = weights.find(own.first);
        return given != weights.end() && given->second.rows == own.second->values.rows &&
               given->second.columns == own.second->values.columns;
    };
    const auto isLayers = [](const auto& named) { return named.first.starts_with("layer_"); };
    if (!std::ranges::all_of(m_weights, fits) ||
        std::ranges::count_if(weights, isLayers) != std::ssize(m_weights))
        throw InputError("The earlier run's weights do not fit this network. Leave its shape as it was.");
    for (const auto& [name, weight] : m_weights)
        m_backend.copy(weights.at(name).values, weight->values.values);
}

std::pair<int, int> Network::countUnits() const
{
    std::pair counts(0, 0);
    for (int index = 0; index < countOf(m_layers) && isActivated(index); ++index) {
        const DeviceMatrix& output = outputOf(index);
        DeviceMatrix means = m_backend.zeros(1, output.columns);
        m_backend.meanOfRows(output, m_backend.upload(indicesUpTo(output.rows)), means);
        counts.first += output.columns;
        counts.second += static_cast<int>(std::ranges::count(m_backend.download(means.values), 0));
    }
    return counts;
}

} // namespace lockstep
