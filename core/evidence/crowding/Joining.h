#pragma once

// One fraud uses several devices, or several scripts. This file joins the clues on single values into groups.

#include "core/evidence/crowding/Crowding.h"
#include "core/project/Ring.h"

namespace lockstep {

/// A clue on one value, which names its reviews, with any clue that shows the value to be innocent.
struct ValueClue {
    Clue clue;
    std::optional<Clue> excuse;
};

/// Values that take one side make a group if they share an account or a target, and are both excused or
/// neither.
std::vector<Ring> joinedGroups(const Activity& activity, const Crowding& crowding,
                               std::vector<ValueClue> values, const std::string& proposer);

} // namespace lockstep
