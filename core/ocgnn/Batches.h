#pragma once

// This file trains OCGNN (see Ocgnn.h) on a graph that is too large to hold at once, by sampling each node's
// neighbours (after Hamilton et al. 2017).

#include "core/ocgnn/Ocgnn.h"

namespace lockstep {

/// trainOcgnn() for a graph of which only about `batch` nodes may be held at once. It trains on one sample of
/// each task's nodes, with their sampled neighbourhoods, and then scores all nodes a batch at a time. The
/// run's watched nodes shrink to those that found room in the sample.
std::vector<float> trainOcgnnInBatches(Backend& backend, const AttributedGraph& graph,
                                       const Architecture& architecture, int batch,
                                       std::span<const OneClassTask> tasks, OcgnnOptions options,
                                       RandomKey key, const EpochObserver& observer, Run& run);

/// What a trained network makes of every node, with at most about so many held at once.
Matrix embedInBatches(Backend& backend, const AttributedGraph& graph, const Architecture& architecture,
                      int batch, const NamedWeights& weights, RandomKey key);

} // namespace lockstep
