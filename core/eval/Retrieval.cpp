#include "core/eval/Retrieval.h"

#include "core/base/Sequences.h"

#include <cmath>

namespace lockstep {
std::vector<Cut> cutsOf(std::span<const float> scores, std::span<const int> positives,
                        std::span<const int> negatives)
{
    std::vector<Cut> items;
    for (const int index : positives)
        items.push_back({scores[index], 1});
    for (const int index : negatives)
        items.push_back({scores[index], 0});
    std::ranges::sort(items, std::greater(), &Cut::score);

    std::vector<Cut> cuts;
    Cut total;
    for (const Cut& item : items) {
        total = {item.score, total.positives + item.positives, total.all + 1};
        if (!cuts.empty() && cuts.back().score == item.score)
            cuts.pop_back();
        cuts.push_back(total);
    }
    return cuts;
}

double recallAt(int k, std::span<const float> scores, std::span<const int> positives,
                std::span<const int> negatives, double perNegative)
{
    Cut before;
    for (const Cut& cut : cutsOf(scores, positives, negatives)) {
        if (const double passed = before.weight(perNegative); cut.weight(perNegative) >= k)
            return std::lerp(before.positives, cut.positives,
                             (k - passed) / (cut.weight(perNegative) - passed)) /
                   countOf(positives);
        before = cut;
    }
    return positives.empty() ? NAN : 1;
}

double averagePrecision(std::span<const float> scores, std::span<const int> positives,
                        std::span<const int> negatives, double perNegative)
{
    double sum = 0;
    int before = 0;
    for (const Cut& cut : cutsOf(scores, positives, negatives)) {
        sum += static_cast<double>(cut.positives - before) * cut.positives / cut.weight(perNegative);
        before = cut.positives;
    }
    return positives.empty() ? NAN : sum / countOf(positives);
}

Retrieval retrieveAbove(float threshold, std::span<const float> scores, std::span<const int> positives,
                        std::span<const int> negatives)
{
    const auto above = [&](std::span<const int> indices) {
        return static_cast<double>(
            std::ranges::count_if(indices, [&](int index) { return scores[index] > threshold; }));
    };
    const double found = above(positives);
    return found == 0 ? Retrieval()
                      : Retrieval{found / (found + above(negatives)), found / countOf(positives)};
}

float bestThreshold(std::span<const float> scores, std::span<const int> positives,
                    std::span<const int> negatives)
{
    const std::vector<Cut> cuts = cutsOf(scores, positives, negatives);
    const auto best = std::ranges::max_element(
        cuts, {}, [&](const Cut& cut) { return 2.0 * cut.positives / (cut.all + countOf(positives)); });
    if (best == cuts.end() || best + 1 == cuts.end())
        return -INFINITY;
    return std::min(std::midpoint((best + 1)->score, best->score), std::nextafter(best->score, -INFINITY));
}

} // namespace lockstep
