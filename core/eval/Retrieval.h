#pragma once

// How well scores retrieve the positives. The lists index `scores`, and tied scores are always taken
// together.

#include <span>

namespace lockstep {

/// The mean, over the positives, of the precision among all that score at least as high. NaN without
/// positives.
double averagePrecision(std::span<const float> scores, std::span<const int> positives,
                        std::span<const int> negatives);

struct Retrieval {
    double precision = 0; ///< 0 if nothing is retrieved
    double recall = 0;
};

/// Of the scores above the threshold.
Retrieval retrieveAbove(float threshold, std::span<const float> scores, std::span<const int> positives,
                        std::span<const int> negatives);

/// The threshold with the highest F1, half way between two scores.
float bestThreshold(std::span<const float> scores, std::span<const int> positives,
                    std::span<const int> negatives);

} // namespace lockstep
