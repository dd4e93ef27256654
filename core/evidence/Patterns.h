// The last steps from a search's groups to the findings, in which sources add groups of their own and clear
// rings by comparing them.
#pragma once

#include "core/evidence/Source.h"
#include "core/project/ChanceTail.h"

namespace lockstep {

/// Groups that act in step: the rings, strongest first, and those that have an innocent explanation.
struct Patterns {
    std::vector<Ring> rings;
    std::vector<Ring> explained;
    ChanceTail tail;
};

/// The groups that the sources recognise by their reviews alone, yet to be weighed. Throws Stopped.
std::vector<Ring> proposedGroups(const Activity& activity, const Progress& progress = {});

/// Weighs a proposed group, and adds it unless it is within chance. If it shares half of its reviews with a
/// ring, or has half of that ring's, the two become one.
void addProposed(Patterns& patterns, Ring group, const Activity& activity);
/// Moves the rings that a source clears by comparing them to the front of the explained patterns.
Patterns withRingsCompared(const ReviewLog& log, Patterns patterns, std::span<const Label> sellerLabels);

} // namespace lockstep
