#pragma once

// The tests that tell innocent lockstep from a ring.

#include "core/graph/Labels.h"
#include "core/log/Activity.h"
#include "core/project/ChanceTail.h"
#include "core/project/Ring.h"

namespace lockstep {

/// Fewer accounts may be a household or friends.
inline constexpr int fewestMembers = 4;

/// Groups that act in step, each list strongest first.
struct Patterns {
    std::vector<Ring> rings;
    std::vector<Ring> explained;
    ChanceTail tail;
};

/// The median over the slots of their reviews a day, over their product's in the half-years either side, as
/// far as the log covers those.
double medianLift(const Activity& activity, const Ring& group);

/// The reviews that twin listings share, for those with enough of them to look like a ring. Largest first.
std::vector<Ring> twinPatterns(const Activity& activity);

/// The reviews that the log marks as written for a tester programme, if there are enough to look like a ring.
std::optional<Ring> markedTesters(const Activity& activity);

/// Explains as a warning by honest users each attack whose sellers are all praised by a ring or labelled
/// abusive, unless its own accounts mostly praise in a ring.
Patterns withWarningsExplained(const ReviewLog& log, Patterns patterns, std::span<const Label> sellerLabels);

} // namespace lockstep
