#include "core/training/Ranking.h"

#include "core/evidence/Involvement.h"

#include <cmath>

namespace lockstep {
namespace {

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

/// From 0 to 1. The open market decides. Where it says little, as when every account writes once, bursts and
/// unusual behaviour still order the sellers.
std::vector<float> sellersShares(ModelInputs& inputs, std::span<const float> unusual)
{
    // All in nats.
    constexpr float mostForBurst = 2;
    constexpr float mostForUnusual = 1;
    constexpr float halfway = 10;
    std::vector<float> shares = inputs.market().measures.sellers;
    for (const Burst& burst : inputs.bursts())
        shares[burst.seller] += mostForBurst * static_cast<float>(burst.strength());
    for (int seller = 0; seller < countOf(shares); ++seller) {
        const float nats = shares[seller] + mostForUnusual * unusual[seller];
        const float positive =
            nats > halfway ? nats : std::log1p(std::exp(nats)); // a softplus keeps the order
        shares[seller] = positive / (positive + halfway);
    }
    return shares;
}

} // namespace

Ranking rank(Kind kind, ModelInputs& inputs, std::span<const Ring> rings, const Run* sphereRun)
{
    const int count = inputs.log().count(kind);
    Ranking ranking{.ringlessScore = std::vector<float>(count)};
    std::vector<float> unusual(count);
    if (sphereRun) {
        ranking.unusualness = rankScaled(sphereRun->scores[kind]);
        findOddFeatures(inputs.features()[kind], count, ranking);
        unusual = emphasiseTop(ranking.unusualness);
    }
    const std::vector<float> shares = kind == Kind::Seller ? sellersShares(inputs, unusual) : unusual;
    std::ranges::transform(shares, ranking.ringlessScore.begin(), [](float share) {
        return static_cast<float>(Ranking::highestRinglessScore * share);
    });
    ranking.score = withRingScores(ranking.ringlessScore, inputs.log(), rings, kind);
    return ranking;
}

} // namespace lockstep
