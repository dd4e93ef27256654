#pragma once

// A one-class task says which nodes a model learns normal behaviour from, which it scores, and which it is
// validated and tested on.

#include "core/project/Split.h"

namespace lockstep {

struct LabelledNodes {
    std::vector<int> anomalous;
    std::vector<int> normal;

    bool hasBoth() const { return !anomalous.empty() && !normal.empty(); }
};

/// The nodes that share one hypersphere.
struct OneClassTask {
    std::string name; ///< ends the names of its metrics
    std::vector<int> nodes;
    std::vector<int> training;
    LabelledNodes validation; ///< may stop the run
    LabelledNodes heldOut;    ///< only measured
    /// Where its nodes are no fair sample of a larger graph, those of them that are.
    std::vector<int> typical;

    /// The nodes whose mean stands for all.
    const std::vector<int>& population() const { return typical.empty() ? nodes : typical; }
};

/// A graph has one task, "nodes", which is fitted to its normal training nodes or, without labels, to all. A
/// log has "sellers" and "reviewers". Each is fitted to its known-honest training nodes or, where those are
/// few, to all that are not known to be abusive.
std::vector<OneClassTask> oneClassTasks(const Dataset& dataset, const Split& split);

/// Of the first task that holds out both classes. Empty if none does.
LabelledNodes testedNodes(const Dataset& dataset, const Split& split);

} // namespace lockstep
