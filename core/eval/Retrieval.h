#pragma once

// These functions measure how well scores retrieve the positives. At a threshold, precision is the share of
// the retrieved that are positive, recall is the share of the positives that are retrieved, and F1 is their
// harmonic mean. The lists index `scores`, and tied scores are always taken together. Where a sample has
// fewer negatives than its population, each stands for `perNegative` of them.

#include <span>
#include <vector>

namespace lockstep {

/// What lies at or above one score.
struct Cut {
    float score = 0;
    int positives = 0;
    int all = 0;

    double weight(double perNegative) const { return positives + perNegative * (all - positives); }
};

/// One for each distinct score, highest first.
std::vector<Cut> cutsOf(std::span<const float> scores, std::span<const int> positives,
                        std::span<const int> negatives);

/// The share of the positives among the k highest. A tie across the k-th place counts in proportion. NaN
/// without positives.
double recallAt(int k, std::span<const float> scores, std::span<const int> positives,
                std::span<const int> negatives, double perNegative = 1);

/// The mean, over the positives, of the precision among all that score at least as high.
/// NaN without positives.
double averagePrecision(std::span<const float> scores, std::span<const int> positives,
                        std::span<const int> negatives, double perNegative = 1);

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
