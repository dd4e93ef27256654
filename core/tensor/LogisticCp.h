#pragma once

// The model `cp` finds dense blocks in the binary tensor of reviewer × product × seller × rating × week
// (Yelundur and Mishra, "E-commerce Anomaly Detection: A Bayesian Semi-Supervised Tensor Decomposition
// Approach using Natural Gradients", 2018). It is a logistic CP decomposition:
//
//     P(a cell holds a review) = σ(b + Σ_r λ_r Π_k u_kr),
//
// where u_k is the cell's row in the factor of mode k. A prior switches off unneeded components
// (RankPrior.h), and labels pull on the factors (CpTargets.h).

#include "core/graph/Labels.h"
#include "core/project/Run.h"
#include "core/tensor/CpOptions.h"

namespace lockstep {

/// Of Gibbs, each part is the posterior mean, and each score has a credible interval if
/// there were enough draws.
struct CpResult {
    TrainingSummary summary;
    CpFactors factors;
    std::map<std::string, Matrix> targets; ///< the coefficients of each, by its name
    /// The logit of the target for abuse in general where there is one, otherwise componentScores(). Only
    /// Gibbs includes the intercept.
    PerKind<std::vector<float>> scores;
    PerKind<OtherScores> otherScores;
};

/// Trains the model, with all of targetsOf(labels) on shared factors.
///
/// Each epoch records `loss`, on new zeros before they are learnt from, and per target `training_auc`,
/// `validation_auc` and `held_out_auc`. Those two parts are only measured. Gibbs keeps its zeros, and after
/// the burn-in measures the mean of its draws so far. A run that diverges or levels off returns its state of
/// lowest loss. A stop within the first epoch throws Stopped.
CpResult trainCp(Backend& backend, const ReviewTensor& tensor, const Labels& labels, const CpFactors& start,
                 const CpOptions& options, RandomKey key, const EpochObserver& observer);

} // namespace lockstep
