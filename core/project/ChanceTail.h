#pragma once

// This file decides whether a group's score is high enough for a ring, by estimating how many groups as
// strong chance alone would give in the same log.

#include <span>

namespace lockstep {

/// No group with a lower score is a ring, however little chance reaches in its log.
inline constexpr double leastRingScore = 10;
/// Nor is one if chance would give this many as strong. So this bounds the expected number of false rings.
inline constexpr double mostFalseRings = 0.25;

/// How high chance reaches in one log.
///
/// A search grows many groups that fall just short of the least score. These near misses show what the log's
/// size, and whatever the chance model lacks, can bring about. Above a threshold u their scores thin out
/// exponentially (peaks over a threshold; Pickands 1975). The rate is uncertain, and averaging over its Gamma
/// posterior gives a heavier tail:
///
///     groups with a score of s or more = (n + 1) · (1 + (s − u) / (excess + a·λ))^−(n + a),
///
/// for n near misses, and a prior that is worth a of them with a mean excess of λ.
struct ChanceTail {
    /// A group that scores less is too far from a ring to say anything about the tail.
    static constexpr double lowestNearMiss = -20;

    double threshold = 0;
    int nearMisses = 0;
    double excess = 0; ///< of their scores over the threshold, in all

    /// Of the scores of distinct groups, it uses the highest that are below the least score of a ring.
    static ChanceTail fittedTo(std::span<const double> scores);

    /// How many groups with at least this score chance would give in the log.
    double falseRings(double score) const;
    bool isBeyondChance(double score) const
    {
        return score >= leastRingScore && falseRings(score) < mostFalseRings;
    }

    bool operator==(const ChanceTail&) const = default;
};

} // namespace lockstep
