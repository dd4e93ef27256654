#pragma once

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

/// Trains a network to rebuild the training nodes' features, their links (Kipf and Welling 2016) or both
/// (Ding et al. 2019), and returns each node's error. That in the features is the squared distance. That in
/// the links is LinkErrors'.
///
/// Each epoch records `loss` with its terms `loss_features` and `loss_links` and, per task with both classes,
/// `validation_auc` and `held_out_auc`. It sets the run's summary, weights and embedding.
std::vector<float> trainAutoencoder(Backend& backend, const AttributedGraph& graph,
                                    std::span<const OneClassTask> tasks, const AutoencoderOptions& options,
                                    RandomKey key, const EpochObserver& observer, Run& run);

} // namespace lockstep
