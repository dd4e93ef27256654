#pragma once

// The scalar formulas of logistic CP that every back end applies, each to one observation or one entry.

#include "core/base/Distributions.h"
#include "core/compute/Operands.h"

namespace lockstep {

/// What an observation adds to its system: `residual` × x to the gradient, `curvature` × x xᵀ to the rest.
struct Pull {
    float residual = 0;
    float curvature = 0;
};

/// Of an observation that counts `weight` times. `omega` is its Pólya-Gamma variable, which already counts so
/// often, or negative if it has none.
LOCKSTEP_ANYWHERE inline Pull pullOf(float logit, bool outcome, float weight, float omega,
                                     float curvatureFloor)
{
    if (!(omega < 0))
        return {weight * (static_cast<float>(outcome) - 0.5F) - omega * logit, omega};
    const float s = 1 / (1 + std::exp(-logit));
    const float curvature = s * (1 - s);
    return {weight * (static_cast<float>(outcome) - s),
            weight * (curvature > curvatureFloor ? curvature : curvatureFloor)};
}

inline constexpr float noOmega = -1;

LOCKSTEP_ANYWHERE inline float polyaGammaFor(std::size_t index, double logit, float count, Draw draw)
{
    if (count == 0)
        return 0;
    if (!draw.isRandom)
        return static_cast<float>(std::abs(count) * meanPolyaGamma(logit));
    RandomStream random(draw.key.fork(index));
    return static_cast<float>(drawPolyaGamma(random, static_cast<int>(std::abs(count)), logit));
}

/// 1/μ given the entry u, where 1/μ ~ Gamma(shape + ½, rate scale + u²/2).
LOCKSTEP_ANYWHERE inline float precisionFor(std::size_t entry, float u, ScaleMixture prior)
{
    if (!prior.draw.isRandom)
        return (prior.shape + 0.5F) / (prior.scale + u * u / 2);
    RandomStream random(prior.draw.key.fork(entry));
    return static_cast<float>(drawGamma(random, prior.shape + 0.5)) / (prior.scale + u * u / 2);
}

/// How far one entry moves in a draw given the row's others. Its log density has this slope and curvature.
LOCKSTEP_ANYWHERE inline double drawnMove(RandomKey key, double value, double slope, double curvature,
                                          bool isBounded, float ceiling)
{
    RandomStream random(key);
    if (isBounded)
        return drawTruncatedNormal(random, value + slope / curvature, curvature, ceiling) - value;
    return slope / curvature + random.normal() / std::sqrt(curvature);
}

} // namespace lockstep
