#include "core/project/ChanceTail.h"

#include "core/base/Sequences.h"

#include <cmath>
#include <functional>

namespace lockstep {
namespace {

constexpr int mostNearMisses = 30;
constexpr double priorNearMisses = 8;
/// In nats. It would be 1 if the score were an exact likelihood ratio and the chance model were right.
constexpr double priorMeanExcess = 3;

} // namespace

ChanceTail ChanceTail::fittedTo(std::span<const double> scores)
{
    std::vector<double> misses =
        filtered(scores, [](double score) { return score > lowestNearMiss && score < leastRingScore; });
    std::ranges::sort(misses, std::greater());
    ChanceTail tail{.threshold = countOf(misses) > mostNearMisses ? misses[mostNearMisses] : lowestNearMiss,
                    .nearMisses = std::min(countOf(misses), mostNearMisses)};
    for (const double score : std::span(misses).first(tail.nearMisses))
        tail.excess += score - tail.threshold;
    return tail;
}

double ChanceTail::falseRings(double score) const
{
    const double scale = excess + priorNearMisses * priorMeanExcess;
    return (nearMisses + 1) *
           std::pow(1 + std::max(0.0, score - threshold) / scale, -(nearMisses + priorNearMisses));
}

} // namespace lockstep
