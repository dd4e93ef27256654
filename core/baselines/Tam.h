#pragma once

// Truncated affinity maximisation (Qiao and Pang, NeurIPS 2023) holds that normal nodes are like their
// neighbours. A node's affinity is its mean cosine with them. Graph convolutional networks are trained to
// raise every node's, each on a graph that has lost more of its longest edges, and a node scores minus its
// mean affinity under them all. It uses no labels.

#include "core/network/Fitting.h"
#include "core/project/OneClassTask.h"

namespace lockstep {

struct TamOptions {
    FittingOptions fitting; ///< of which it takes the epochs and the step
    std::vector<int> widths;
    int truncations = 0; ///< K
    int ensembles = 0;   ///< T
    float repulsion = 0; ///< λ, the weight of a node's likeness to all others
};

/// Each epoch records `loss` and the tasks' AUCs. Sets the run's summary.
std::vector<float> trainTam(Backend& backend, const AttributedGraph& graph,
                            std::span<const OneClassTask> tasks, const TamOptions& options, RandomKey key,
                            const EpochObserver& observer, Run& run);

} // namespace lockstep
