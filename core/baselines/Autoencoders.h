#pragma once

// The baselines `ae`, `gcn-ae`, `gae` and `dominant` score a node by how badly a network rebuilds its
// features, its links (Kipf and Welling 2016) or both (Ding et al. 2019):
//
//     error = α ‖x − x̂‖² + (1 − α) × the error in its links,
//
// where α is `featureWeight`, and LinkErrors.h defines the second error.

#include "core/network/Fitting.h"
#include "core/project/OneClassTask.h"

namespace lockstep {

struct AutoencoderOptions {
    FittingOptions fitting;
    /// The encoder. The decoder of the features mirrors it.
    Architecture encoder;
    /// The weight of the error in the features. The links' error has the rest. With 0 there is no decoder.
    float featureWeight = 1;
};

/// Trains the network on the training nodes, and returns every node's error.
///
/// Each epoch records `loss` with its terms `loss_features` and `loss_links` and, per task with both classes,
/// `validation_auc` and `held_out_auc`. It sets the run's summary, weights and embedding.
std::vector<float> trainAutoencoder(Backend& backend, const AttributedGraph& graph,
                                    std::span<const OneClassTask> tasks, const AutoencoderOptions& options,
                                    RandomKey key, const EpochObserver& observer, Run& run);

} // namespace lockstep
