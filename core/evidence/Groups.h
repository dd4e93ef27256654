// Makes a group, with its members, slots and reviews, from what a search or a source has found.
#pragma once

#include "core/evidence/timing/Growth.h"

namespace lockstep {

/// No ring is smaller, since fewer accounts may be a household or friends.
inline constexpr int fewestMembers = 4;

/// Returns a grown candidate with its reviews. It has the candidate's score, and no clues yet.
Ring groupOf(const Activity& activity, const Candidate& candidate);
/// Returns the accounts that wrote these reviews, as a group that takes no side and has this one clue.
Ring groupOf(const Activity& activity, std::vector<int> reviews, Clue clue);

/// Returns the accounts behind the reviews that the clues name, all of one side, as a group with those clues.
Ring groupOf(const Activity& activity, std::vector<Clue> clues);
/// Gives the group these clues too, with any reviews and accounts that they name. It has to be weighed again.
void addClues(const Activity& activity, Ring& group, std::vector<Clue> clues);

} // namespace lockstep
