#pragma once

// GGAD (Qiao, Wen, Li, Lim and Pang, NeurIPS 2024) makes up the anomalies that it has no labels for. A graph
// convolutional network embeds the nodes. For some of the normal training nodes, an outlier is generated from
// their neighbours' embeddings, and a classifier learns to tell the outliers from the normal nodes. Two more
// losses shape the outliers: they are less like their neighbours than normal nodes are, by a margin, and lie
// near their own node plus a little noise.

#include "core/network/Fitting.h"
#include "core/project/OneClassTask.h"

namespace lockstep {

struct GgadOptions {
    FittingOptions fitting;
    std::vector<int> widths;
    float outliers = 0; ///< for each training node
    float margin = 0;   ///< α
};

/// Returns each node's log odds of being an outlier. Each epoch records `loss` and the tasks' AUCs. Sets the
/// run's summary.
std::vector<float> trainGgad(Backend& backend, const AttributedGraph& graph,
                             std::span<const OneClassTask> tasks, const GgadOptions& options, RandomKey key,
                             const EpochObserver& observer, Run& run);

} // namespace lockstep
