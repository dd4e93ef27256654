#include "core/ocgnn/Anchor.h"

namespace lockstep {

Matrix spreadFeatures(Backend& backend, const AttributedGraph& graph, std::span<const OneClassTask> tasks,
                      Mixing mixing, int hops)
{
    Matrix features = graph.features;
    backend.requireMemory(3 * sizeof(float) * features.values.size(), "Spreading the features");
    for (const OneClassTask& task : tasks) {
        const std::vector<float> means = columnMeans(rowsOf(features, task.nodes));
        for (const int node : task.nodes)
            std::ranges::transform(features.row(node), means, features.row(node).begin(), std::minus());
    }
    const DeviceSparse adjacency = backend.upload(mixingMatrix(graph, mixing));
    const DeviceMatrix own = backend.upload(features);
    DeviceMatrix sum = backend.upload(features);
    DeviceMatrix next = backend.zeros(features.rows, features.columns);
    for (int hop = 0; hop < hops; ++hop) {
        backend.multiplySparse(adjacency, sum, next);
        backend.add(own, 1, next);
        std::swap(sum, next);
    }
    return backend.download(sum);
}

Anchor::Anchor(Backend& backend, std::span<const OneClassTask> tasks, int nodes, int width)
    : m_backend(backend),
      m_means(backend.zeros(countOf(tasks), width)),
      m_spreadMeans(backend.zeros(nodes, width)),
      m_output(backend.zeros(nodes, width)),
      m_lengths(backend.zeros<float>(nodes))
{
    SparseMatrix averaging;
    for (const OneClassTask& task : tasks) {
        append(averaging.columns, task.nodes);
        averaging.values.resize(averaging.columns.size(), 1 / static_cast<float>(task.nodes.size()));
        averaging.offsets.push_back(countOf(averaging.columns));
    }
    SparseMatrix spreading = averaging.transposed(nodes);
    std::ranges::fill(spreading.values, 1);
    m_averaging = backend.upload(averaging);
    m_spreading = backend.upload(spreading);
}

const DeviceMatrix& Anchor::forward(const DeviceMatrix& embedding)
{
    m_backend.copy(embedding, m_output);
    centre(m_output);
    m_backend.normaliseRows(m_output, m_lengths);
    return m_output;
}

void Anchor::backward(DeviceMatrix& gradient)
{
    m_backend.normaliseRowsBackward(m_output, m_lengths, gradient);
    centre(gradient);
}

void Anchor::centre(DeviceMatrix& values)
{
    m_backend.multiplySparse(m_averaging, values, m_means);
    m_backend.multiplySparse(m_spreading, m_means, m_spreadMeans);
    m_backend.add(m_spreadMeans, -1, values);
}

} // namespace lockstep
