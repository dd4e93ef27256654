#pragma once

// The model `oc-anchored` is Lockstep's own variant of OCGNN (see Ocgnn.h), whose plain objective is met best
// by mapping every node to the centre. The variant takes the mean m of all nodes off each embedding z, and
// scales the result to length 1:
//
//     z′ = (z − m) / ‖z − m‖.
//
// So not all nodes can sit at the centre, and pulling the training nodes in pushes the others out.

#include "core/network/Network.h"
#include "core/project/OneClassTask.h"

namespace lockstep {

/// A row for each task.
Matrix meansOfTasks(const Matrix& features, std::span<const OneClassTask> tasks);
/// (I + Â + … + Âʰᵒᵖˢ) X, where X is the graph's features less the mean of their task.
Matrix spreadFeatures(Backend& backend, AttributedGraph graph, std::span<const OneClassTask> tasks,
                      const Matrix& means, Mixing mixing, int hops);
/// Does to one embedding what an Anchor with this mean would.
void anchor(std::span<float> embedding, std::span<const float> mean);

/// Centres each task's embeddings, and scales each to length 1.
class Anchor {
public:
    Anchor(Backend& backend, std::span<const OneClassTask> tasks, int nodes, int width);

    const DeviceMatrix& forward(const DeviceMatrix& embedding);
    void backward(DeviceMatrix& gradient);

    /// Of the last forward(), a row per task.
    Matrix means() const;

private:
    struct Task {
        Buffer<int> nodes;
        Buffer<int> population; ///< those whose mean is taken off
        DeviceMatrix mean;
    };

    Backend& m_backend;
    std::vector<Task> m_tasks;
    DeviceMatrix m_meanGradient;
    DeviceMatrix m_output;
    Buffer<float> m_lengths;
};

} // namespace lockstep
