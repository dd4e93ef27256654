// The one place where a group's clues become a finding: a ring, or a pattern with an innocent explanation.
//
// Weights are log-likelihood ratios, so those of independent clues add up. Two clues about the same reviews
// are not independent, and must not count twice. So:
//
// 1. A clue that answers another is taken off that one's weight.
// 2. The strongest of what is left counts in full. Each further clue counts for the share of its reviews that
//    no stronger one is about.
// 3. Any other clue for innocence is taken off the sum, which is the score.
//
// The group is a ring if no clue is decisive and the score is beyond what chance reaches in its log.
#pragma once

#include "core/project/ChanceTail.h"
#include "core/project/Ring.h"

namespace lockstep {

/// The explanation of a group that is within chance, if no clue speaks for its innocence.
inline constexpr const char* withinChance = "chance";

/// Sets the group's score, false rings and explanation from its clues. Returns the score as it was before
/// being raised to 0, which is negative if the evidence does not pay for naming the group.
double weighClues(Ring& group, const ChanceTail& tail);

} // namespace lockstep
