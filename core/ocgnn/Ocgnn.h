#pragma once

// OCGNN finds unusual nodes by training a graph network to map the normal ones into a small sphere (Wang et
// al., "One-Class Graph Neural Networks for Anomaly Detection in Attributed Networks", 2021). With d the
// distance of a node's embedding from the centre, the weights minimise
//
//     r² + Σ max(0, d² − r²) / (β K)
//
// over the K training nodes. Every few epochs the radius r is set so that a share β of them lies outside. A
// node's score is d² − r².

#include "core/network/Fitting.h"
#include "core/project/OneClassTask.h"

namespace lockstep {

struct OcgnnOptions {
    FittingOptions fitting;
    float beta = 0;
    float dropout = 0;
    int radiusEvery = 1; ///< φ
    /// Centre on all nodes and keep each coordinate away from 0, as the authors' code does.
    bool centreOnAll = false;
    /// Put the embeddings through an Anchor, centre on the unit mean of the training nodes in each epoch, and
    /// pull all of those in.
    bool anchored = false;
    int snapshots = 0;            ///< about so many at most, of the run's watched nodes
    std::vector<int> watchedRows; ///< those nodes in the network, if it numbers them otherwise
};

/// Runs the paper's Algorithm 1, with one sphere per task and their losses added.
///
/// Each epoch records `loss` with its terms `loss_radius` and `loss_outside` and, per task, `radius`, the
/// share `outside`, the training nodes' `distance_p05` to `distance_p99` and, where both classes are
/// labelled, `validation_auc` and `held_out_auc`.
///
/// It sets the run's snapshots as it goes, and then its summary, weights and embedding. Returns d² − r² of
/// each node. Above 0 is outside its sphere, as a share β of the training nodes is.
std::vector<float> trainOcgnn(Backend& backend, Network& network, std::span<const OneClassTask> tasks,
                              const OcgnnOptions& options, RandomKey key, const EpochObserver& observer,
                              Run& run);

} // namespace lockstep
