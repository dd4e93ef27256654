#include "core/eval/Auc.h"

#include "core/base/Sequences.h"
#include "core/base/Sorting.h"

#include <cmath>

namespace lockstep {

double areaUnderRoc(std::span<const float> scores, std::span<const int> positives,
                    std::span<const int> negatives)
{
    const auto unscored = [&](int index) { return std::isnan(scores[index]); };
    if (positives.empty() || negatives.empty() || std::ranges::any_of(positives, unscored) ||
        std::ranges::any_of(negatives, unscored))
        return NAN;

    std::vector<float> sorted;
    sorted.reserve(negatives.size());
    for (const int index : negatives)
        sorted.push_back(scores[index]);
    sortNumbers(sorted);

    double wins = 0;
    for (const int index : positives) {
        const auto ties = std::ranges::equal_range(sorted, scores[index]);
        wins += static_cast<double>(ties.begin() - sorted.begin()) + countOf(ties) / 2.0;
    }
    return wins / countOf(positives) / countOf(negatives);
}

double aucStandardError(double auc, int positives, int negatives)
{
    const double variance = auc * (1 - auc) + (positives - 1) * (auc / (2 - auc) - auc * auc) +
                            (negatives - 1) * (2 * auc * auc / (1 + auc) - auc * auc);
    return std::sqrt(std::max(variance, 0.0) / positives / negatives);
}

} // namespace lockstep
