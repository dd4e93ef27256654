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

/// Weighs the groups that a source proposes, and adds them. It leaves out a ring if half of its reviews
/// belong to rings already.
void addProposed(Patterns& patterns, const EvidenceSource& source, const Activity& activity);
/// Moves the rings that a source clears by comparing them to the front of the explained patterns.
Patterns withRingsCompared(const ReviewLog& log, Patterns patterns, std::span<const Label> sellerLabels);

} // namespace lockstep
