#pragma once

// This file measures how each seller and reviewer behaves, as the features that the models learn from.

#include "core/log/Activity.h"
#include "core/log/Bursts.h"

namespace lockstep {

/// One behaviour, measured on every entity of a kind.
struct Feature {
    std::string name;         ///< "share of top ratings"; project files hold it, so it never changes
    bool isConcerning = true; ///< whether a high value is a cause for concern
    std::vector<float> ranks; ///< in (0, 1); ties share their mean rank
};

/// Volume, rating mix, deviation from others' ratings, bursts, one-review and new accounts, account age and
/// co-review overlap. Features that a log lacks the columns for, or that never vary, are left out.
/// Throws Stopped.
PerKind<std::vector<Feature>> measureBehaviour(const Activity& activity, std::span<const Burst> bursts,
                                               const Progress& progress = {});

/// Each value's share of the values below it, with ties counted as half.
std::vector<float> rankScaled(std::span<const float> values);

} // namespace lockstep
