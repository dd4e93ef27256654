#pragma once

// This file learns a ranking of sellers or reviewers from labels. Gradient-boosted trees (XGBoost; Chen and
// Guestrin 2016) learn from the signals of Signals.h in five folds, so that no label scores itself. Their
// score, 100 σ(log odds), replaces the unsupervised one only if
//
//     AUC > unsupervised AUC + the standard error of the difference, and AUC > ½ + 2.5 standard errors,
//
// with the errors of Hanley and McNeil (1982). Only this layer's sources include it.

#include "core/baselines/Boosting.h"
#include "core/project/Findings.h"
#include "core/training/Settings.h"
#include "core/training/Signals.h"

namespace lockstep {

/// The signals of one kind, and trees on them under the settings of `boosted`.
struct Learner {
    /// Throws Stopped, or InputError if the settings leave no signal.
    Learner(Kind kind, ModelInputs& inputs, const BlindRuns& blindRuns, const Settings& settings,
            std::span<const Label> taught, RandomKey key, const Progress& progress);

    Signals signals;
    CrossFittedTrees trees; ///< they watch all of the kind's labels
};

/// Learns from all of the kind's labels, if they are enough, and records how well. The learnt scores replace
/// the unsupervised ones if their AUC is higher by more than a standard error, and well above chance.
/// Throws Stopped.
void learnRanking(Kind kind, ModelInputs& inputs, const BlindRuns& blindRuns, const Settings& settings,
                  RandomKey key, const Progress& progress, Ranking& ranking);

} // namespace lockstep
