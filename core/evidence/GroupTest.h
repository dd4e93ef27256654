// Puts a grown candidate before every source of evidence, and weighs their clues.
#pragma once

#include "core/evidence/Groups.h"
#include "core/evidence/taste/Habits.h"
#include "core/project/ChanceTail.h"

namespace lockstep {

struct TestedGroup {
    Ring group;           ///< with its clues, and with an explanation unless it is a ring
    Candidate candidate;  ///< the same group, with Growth's figures
    double bestScore = 0; ///< with or without its fans; negative if it cannot pay for its naming
    bool isRing() const { return group.isRing(); }
};

/// Tests the candidate with exactly the accounts and the slots that it has.
TestedGroup testAsItIs(const Habits& habits, const ChanceTail& tail, const Growth& growth,
                       const Candidate& candidate);
/// The same, but a ring sheds the fans of its products that growth has gathered. A pattern stays whole.
TestedGroup testGroup(const Habits& habits, const ChanceTail& tail, const Growth& growth,
                      const Candidate& grown);

} // namespace lockstep
