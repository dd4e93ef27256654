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

/// A grown candidate's clues, as it is and without the fans of its products that growth has gathered. Finding
/// them takes far longer than weighing them.
class ExaminedGroup {
public:
    ExaminedGroup(const Habits& habits, const Growth& growth, const Candidate& grown);

    /// A ring sheds its fans. A pattern stays whole.
    TestedGroup testedAgainst(const ChanceTail& tail) const;

private:
    TestedGroup m_whole;
    std::optional<TestedGroup> m_core;
};

} // namespace lockstep
