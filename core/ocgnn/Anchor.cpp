#include "core/ocgnn/Anchor.h"

namespace lockstep {

Matrix meansOfTasks(const Matrix& features, std::span<const OneClassTask> tasks)
{
    Matrix means(countOf(tasks), features.columns);
    for (int task = 0; task < means.rows; ++task)
        std::ranges::copy(columnMeans(rowsOf(features, tasks[task].nodes)), means.row(task).begin());
    return means;
}

void anchor(std::span<float> embedding, std::span<const float> mean)
{
    const float scale = 1 / std::max(std::sqrt(squaredDistance(embedding, mean)), Backend::negligible);
    std::ranges::transform(embedding, mean, embedding.begin(),
                           [scale](float a, float b) { return (a - b) * scale; });
}

Matrix spreadFeatures(Backend& backend, const AttributedGraph& graph, std::span<const OneClassTask> tasks,
                      const Matrix& means, Mixing mixing, int hops)
{
    Matrix features = graph.features;
    backend.requireMemory(3 * sizeof(float) * features.values.size(), "Spreading the features");
    for (int task = 0; task < countOf(tasks); ++task)
        for (const int node : tasks[task].nodes)
            std::ranges::transform(features.row(node), means.row(task), features.row(node).begin(),
                                   std::minus());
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
      m_meanGradients(backend.zeros(countOf(tasks), width)),
      m_output(backend.zeros(nodes, width)),
      m_lengths(backend.zeros<float>(nodes))
{
    const auto addRow = [](SparseMatrix& matrix, const std::vector<int>& columns, float value) {
        append(matrix.columns, columns);
        matrix.values.resize(matrix.columns.size(), value);
        matrix.offsets.push_back(countOf(matrix.columns));
    };
    SparseMatrix averaging;
    SparseMatrix gathering;
    for (const OneClassTask& task : tasks) {
        addRow(averaging, task.population(), 1 / static_cast<float>(task.population().size()));
        addRow(gathering, task.nodes, -1);
    }
    m_averaging = {backend.upload(averaging), backend.upload(averaging.transposed(nodes))};
    m_subtracting = {backend.upload(gathering.transposed(nodes)), backend.upload(gathering)};
}

const DeviceMatrix& Anchor::forward(const DeviceMatrix& embedding)
{
    m_backend.multiplySparse(m_averaging.forward, embedding, m_means);
    m_backend.multiplySparse(m_subtracting.forward, m_means, m_output);
    m_backend.add(embedding, 1, m_output);
    m_backend.normaliseRows(m_output, m_lengths);
    return m_output;
}

void Anchor::backward(DeviceMatrix& gradient)
{
    m_backend.normaliseRowsBackward(m_output, m_lengths, gradient);
    m_backend.multiplySparse(m_subtracting.backward, gradient, m_meanGradients);
    m_backend.multiplySparse(m_averaging.backward, m_meanGradients, m_output);
    m_backend.add(m_output, 1, gradient);
}

} // namespace lockstep
