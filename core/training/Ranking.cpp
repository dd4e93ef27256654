#include "core/training/Ranking.h"

#include "core/evidence/Involvement.h"

#include <cmath>

namespace lockstep {
namespace {

struct Signal {
    std::vector<float> values; ///< from 0 to 1
    double weight = 0;
};

/// Only the top of a ranking means much: the 80th percentile counts as 0.4, the median as 0.06.
std::vector<float> emphasiseTop(std::vector<float> ranks)
{
    for (float& share : ranks)
        share = std::pow(share, 4.0F);
    return ranks;
}

void findOddFeatures(std::span<const Feature> features, int count, Ranking& ranking)
{
    ranking.oddFeature.assign(count, -1);
    std::vector<float> highest(count, 0.95F);
    for (const Feature& feature : features) {
        if (!feature.isConcerning)
            continue;
        for (int entity = 0; entity < count; ++entity) {
            if (feature.ranks[entity] > highest[entity]) {
                highest[entity] = feature.ranks[entity];
                ranking.oddFeature[entity] = countOf(ranking.featureNames);
            }
        }
        ranking.featureNames.push_back(feature.name);
    }
}

} // namespace

Ranking rank(Kind kind, ModelInputs& inputs, std::span<const Ring> rings, const Run* sphereRun)
{
    const int count = inputs.log().count(kind);
    Ranking ranking{.ringlessScore = std::vector<float>(count)};
    std::vector<Signal> signals;
    if (kind == Kind::Seller && !inputs.bursts().empty()) {
        signals.push_back({std::vector<float>(count), 3});
        for (const Burst& burst : inputs.bursts())
            signals.back().values[burst.seller] = static_cast<float>(burst.strength());
    }
    if (sphereRun) {
        ranking.unusualness = rankScaled(sphereRun->scores[kind]);
        findOddFeatures(inputs.features()[kind], count, ranking);
        signals.push_back({emphasiseTop(ranking.unusualness), 1});
    }

    double totalWeight = 0;
    for (const Signal& signal : signals)
        totalWeight += signal.weight;
    for (const Signal& signal : signals)
        for (int entity = 0; entity < count; ++entity)
            ranking.ringlessScore[entity] += static_cast<float>(
                Ranking::highestRinglessScore * signal.values[entity] * signal.weight / totalWeight);

    ranking.score = withRingScores(ranking.ringlessScore, inputs.log(), rings, kind);
    return ranking;
}

} // namespace lockstep
