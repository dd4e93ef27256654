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

/// The median over the slots of their reviews a day, over their product's in the half-years either side.
double medianLift(const Activity& activity, const Ring& group);

/// What the group's own figures give as an innocent reason, if anything.
Explanation explain(const Ring& group, bool hasDates);

/// The reviews that twin listings share, for those with enough of them to look like a ring. Largest first.
std::vector<Ring> twinPatterns(const Activity& activity);

/// Of an attack's targets, the sellers that a ring praised or that are labelled abusive.
std::vector<int> suspectTargets(const ReviewLog& log, const Ring& attack, std::span<const Ring> rings,
                                std::span<const Label> sellerLabels);

/// Explains as warnings by honest users the attacks that mostly fall on suspect targets.
Patterns withWarningsExplained(const ReviewLog& log, Patterns patterns, std::span<const Label> sellerLabels);

} // namespace lockstep
