#pragma once

#include "core/base/Progress.h"
#include "core/base/Random.h"
#include "core/graph/Graph.h"

namespace lockstep {

struct DeepWalkOptions {
    int walks = 10; ///< from each node
    int steps = 80;
    int window = 10;
    int dimensions = 128;
};

/// A row per node, from the edges alone (Perozzi, Al-Rfou and Skiena 2014). It does not depend on the number
/// of threads. Throws Stopped.
Matrix deepWalk(const AttributedGraph& graph, const DeepWalkOptions& options, RandomKey key,
                const Progress& progress);

} // namespace lockstep
