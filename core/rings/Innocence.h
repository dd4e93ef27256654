#pragma once

// The tests that tell innocent lockstep from a ring.

#include "core/data/Activity.h"
#include "core/data/Labels.h"
#include "core/data/Ring.h"

namespace lockstep {

/// No slot of a campaign is longer. Longer ones make a drip.
inline constexpr int campaignDays = 45;

/// Groups that act in step, each list strongest first.
struct Patterns {
    std::vector<Ring> rings;
    std::vector<Ring> explained;
};

/// Whether the group's median slot is longer than a campaign's.
bool isDrip(const Ring& group);

/// The median over the slots of their reviews a day, over their product's in the half-years either side, as
/// far as the log covers those.
double medianLift(const Activity& activity, const Ring& group);

/// What the group's own figures give as an innocent reason, if anything.
Explanation explain(const Ring& group, bool hasDates);

/// The reviews that twin listings share, for those with enough of them to look like a ring. Largest first.
std::vector<Ring> twinPatterns(const Activity& activity);

/// Explains as a warning by honest users each attack on sellers that are mostly praised by a ring or labelled
/// abusive, unless its own accounts mostly praise in a ring.
Patterns withWarningsExplained(const ReviewLog& log, Patterns patterns, std::span<const Label> sellerLabels);

} // namespace lockstep
