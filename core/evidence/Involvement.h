#pragma once

// This file works out each seller's and reviewer's part in the rings, and the score that follows from it.

#include "core/project/Ring.h"

#include <map>

namespace lockstep {

/// One seller's or reviewer's part in one ring.
struct Involvement {
    int ring = 0;
    std::vector<int> reviews;
    double evidence = 0; ///< in nats: a member's own, or a seller's share of the ring's score
    /// A seller under attack is the ring's target and no culprit.
    bool isTarget = false;
    bool isBystander = false; ///< a seller, as Ring::isBystander() has it
    bool isCleared = false;   ///< the ring is, by a verdict

    /// Whether it is a culprit, if the ring is what it seems.
    bool isBlamed() const { return !isTarget && !isBystander; }
    bool accuses() const { return isBlamed() && !isCleared; }
};

/// By the entity's index; each list has the strongest ring first.
using Involvements = std::map<int, std::vector<Involvement>>;

Involvements findInvolvements(const ReviewLog& log, std::span<const Ring> rings, Kind kind);

/// For each entity, the evidence of all the rings in which it is a culprit.
std::vector<float> ringEvidence(const ReviewLog& log, std::span<const Ring> rings, Kind kind);

/// The scores of those in no ring, raised into the band of rings for the culprits,
/// by the evidence against them.
std::vector<float> withRingScores(std::vector<float> scores, const ReviewLog& log,
                                  std::span<const Ring> rings, Kind kind);
/// The score, from 50 to 100, of a culprit with this evidence against it.
float scoreInRing(Kind kind, double evidence);

} // namespace lockstep
