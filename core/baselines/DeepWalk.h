#pragma once

// DeepWalk (Perozzi, Al-Rfou and Skiena 2014) embeds a graph's nodes so that those which random walks visit
// together lie close. It trains skip-gram with negative sampling (Mikolov et al. 2013) on the walks, which
// raises ln σ(x·t₀) + Σₖ ln σ(−x·tₖ) for a node x, a node t₀ near it in a walk, and five random nodes tₖ.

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

/// Returns a row per node, from the edges alone. It does not depend on the number of threads. Throws Stopped.
Matrix deepWalk(const AttributedGraph& graph, const DeepWalkOptions& options, RandomKey key,
                const Progress& progress);

} // namespace lockstep
