#pragma once

#include "core/graph/Labels.h"
#include "core/project/Run.h"
#include "core/tensor/CpOptions.h"

namespace lockstep {

/// Of Gibbs, each part is the posterior mean, and each score has a credible interval if there were enough
/// draws.
struct CpResult {
    TrainingSummary summary;
    CpFactors factors;
    std::map<std::string, Matrix> targets; ///< the coefficients of each, by its name
    /// The logit of the target for abuse in general where there is one, otherwise componentScores(). Only
    /// Gibbs includes the intercept.
    PerKind<std::vector<float>> scores;
    PerKind<OtherScores> otherScores;
};

/// Bayesian semi-supervised logistic CP (Yelundur and Mishra), with all of targetsOf(labels) on shared
/// factors.
///
/// Each epoch records `loss`, on new zeros before they are learnt from, and per target `training_auc` and
/// `held_out_auc`. Held-out labels are only measured. Gibbs keeps its zeros, and after the burn-in measures
/// the mean of its draws so far. A run that diverges or levels off returns its state of lowest loss. A stop
/// within the first epoch throws Stopped.
CpResult trainCp(Backend& backend, const ReviewTensor& tensor, const Labels& labels, const CpFactors& start,
                 const CpOptions& options, RandomKey key, const EpochObserver& observer);

} // namespace lockstep
