#pragma once

// From a grown candidate to a ring, or to a pattern with its explanation.

#include "core/evidence/taste/TasteDiscount.h"
#include "core/project/ChanceTail.h"

namespace lockstep {

/// The candidate with its reviews. It has no weighing and no explanation.
Ring groupOf(const Activity& activity, const Candidate& candidate);
/// The same with its weighing, and with an explanation if it fails the tests of a ring.
Ring groupOf(const Habits& habits, const ChanceTail& tail, const Weighed& weighed);

struct TestedGroup {
    /// A ring is without the fans that it had gathered. A pattern stays whole.
    Ring group;
    Candidate candidate;  ///< the same group, with Growth's figures
    double bestScore = 0; ///< with or without its fans; negative if it cannot pay for its naming

    bool isRing() const { return group.explanation == Explanation::None; }
};

TestedGroup testGroup(const Habits& habits, const ChanceTail& tail, const Growth& growth,
                      const Candidate& grown);

} // namespace lockstep
