#pragma once

// The model `oc-contrast` is Lockstep's own one-class network for real anomalies. A convolution averages a
// node with its neighbours, and so smooths away the very difference that marks one. This network keeps that
// difference, and the sphere's centre is "no difference".
//
// It maps the features' leading components to h = x W, and those to z = h / ‖h‖^γ. With m the mean of a
// node's neighbours' z, and s their variance around it, the squared distance is
//
//     ‖z − m‖² + a s,
//
// drawn towards the typical one where there are few neighbours. A row of word counts says something only by
// its direction, so γ = 1 and a = 1, which makes it the mean distance to the neighbours. For measurements γ =
// ½ and a = 0.
//
// W makes the differences inside the sphere small, while its determinant keeps it from collapsing: it
// minimises mean ‖(x − x̄) W‖² + λ ‖W‖² − ln det WᵀW by natural gradient. So a difference counts for more
// where neighbours usually agree.
//
// Where some nodes are known to be normal, and clearly differ from the rest as a whole, a last coordinate
// takes over: how far a node and its surroundings (Surroundings.h) lie towards the rest.

#include "core/base/Progress.h"
#include "core/network/Network.h"
#include "core/project/OneClassTask.h"
#include "core/project/Run.h"

namespace lockstep {

struct ContrastShape {
    bool isWords = false;
    /// 1 compares a node with its neighbours. 2 compares it with theirs, which in a log are of its own kind.
    int steps = 1;
};

struct ContrastOptions {
    ContrastShape shape;
    int epochs = 0;
    int epochsDone = 0;
    float rate = 0;  ///< the share of each natural step that is taken
    float ridge = 0; ///< λ, over the mean variance of the differences
    float beta = 0;
    int snapshots = 0;
};

/// The columns of the weights "lean_TASK", for so many components.
int leanColumnsOf(int width);

/// The untrained network, for at most so many components. Throws Stopped.
NamedWeights startContrast(const Matrix& features, int width, RandomKey key, const Progress& progress);

/// Trains on from these weights. It records and sets what trainOcgnn() does, and returns d² − r² of each
/// node.
std::vector<float> trainContrast(Backend& backend, const AttributedGraph& graph,
                                 std::span<const OneClassTask> tasks, NamedWeights weights,
                                 const ContrastOptions& options, const EpochObserver& observer, Run& run);

Matrix embedByContrast(Backend& backend, const AttributedGraph& graph, std::span<const OneClassTask> tasks,
                       const NamedWeights& weights, ContrastShape shape);

} // namespace lockstep
