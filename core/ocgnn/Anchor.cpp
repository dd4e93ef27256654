#include "core/ocgnn/Anchor.h"

#include <utility>

namespace lockstep {

Matrix meansOfTasks(const Matrix& features, std::span<const OneClassTask> tasks)
{
    Matrix means(countOf(tasks), features.columns);
    for (int task = 0; task < means.rows; ++task)
        std::ranges::copy(columnMeans(features, tasks[task].nodes), means.row(task).begin());
    return means;
}

void anchor(std::span<float> embedding, std::span<const float> mean)
{
    const float scale = 1 / std::max(std::sqrt(squaredDistance(embedding, mean)), Backend::negligible);
    std::ranges::transform(embedding, mean, embedding.begin(),
                           [scale](float a, float b) { return (a - b) * scale; });
}

Matrix spreadFeatures(Backend& backend, AttributedGraph graph, std::span<const OneClassTask> tasks,
                      const Matrix& means, Mixing mixing, int hops)
{
    Matrix& features = graph.features;
    backend.requireMemory(3 * sizeof(float) * features.values.size(), "Spreading the features");
    for (int task = 0; task < countOf(tasks); ++task)
        for (const int node : tasks[task].nodes)
            std::ranges::transform(features.row(node), means.row(task), features.row(node).begin(),
                                   std::minus());
    const DeviceSparse adjacency = backend.upload(mixingMatrix(graph, mixing));
    const DeviceMatrix own = backend.upload(std::exchange(graph, {}).features);
    DeviceMatrix sum; // of the hops so far, unless there are none
    for (int hop = 0; hop < hops; ++hop) {
        DeviceMatrix next = backend.zeros(own.rows, own.columns);
        backend.multiplySparse(adjacency, hop == 0 ? own : sum, next);
        backend.add(own, 1, next);
        sum = std::move(next);
    }
    return backend.download(hops == 0 ? own : sum);
}

Anchor::Anchor(Backend& backend, std::span<const OneClassTask> tasks, int nodes, int width)
    : m_backend(backend),
      m_meanGradient(backend.zeros(1, width)),
      m_output(backend.zeros(nodes, width)),
      m_lengths(backend.zeros<float>(nodes))
{
    for (const OneClassTask& task : tasks)
        m_tasks.push_back(
            {backend.upload(task.nodes), backend.upload(task.population()), backend.zeros(1, width)});
}

const DeviceMatrix& Anchor::forward(const DeviceMatrix& embedding)
{
    for (Task& task : m_tasks) {
        m_backend.meanOfRows(embedding, task.population, task.mean);
        m_backend.offsetRows(embedding, task.nodes, task.mean, -1, m_output);
    }
    m_backend.normaliseRows(m_output, m_lengths);
    return m_output;
}

void Anchor::backward(DeviceMatrix& gradient)
{
    m_backend.normaliseRowsBackward(m_output, m_lengths, gradient);
    // The mean gets minus the sum of the nodes' gradients, and shares that out among its population.
    for (const Task& task : m_tasks) {
        const float nodesEach =
            static_cast<float>(task.nodes.size()) / static_cast<float>(task.population.size());
        m_backend.meanOfRows(gradient, task.nodes, m_meanGradient);
        m_backend.offsetRows(gradient, task.population, m_meanGradient, -nodesEach, gradient);
    }
}

Matrix Anchor::means() const
{
    Matrix means(countOf(m_tasks), m_output.columns);
    for (int task = 0; task < means.rows; ++task)
        std::ranges::copy(m_backend.download(m_tasks[task].mean.values), means.row(task).begin());
    return means;
}

} // namespace lockstep
