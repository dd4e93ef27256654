#pragma once

// The scalar formulas of logistic CP that every back end applies, each to one observation or one entry.
// They draw in floats, since most cards take 32 or 64 times as long over a double.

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

LOCKSTEP_ANYWHERE inline float polyaGammaFor(std::size_t index, float logit, float count, Draw draw)
{
    if (count == 0)
        return 0;
    if (!draw.isRandom)
        return std::abs(count) * meanPolyaGamma(logit);
    RandomStream random(draw.key.fork(index));
    return drawPolyaGamma(random, static_cast<int>(std::abs(count)), logit);
}

/// 1/μ given the entry u, where 1/μ ~ Gamma(shape + ½, rate scale + u²/2).
LOCKSTEP_ANYWHERE inline float precisionFor(std::size_t entry, float u, ScaleMixture prior)
{
    if (!prior.draw.isRandom)
        return (prior.shape + 0.5F) / (prior.scale + u * u / 2);
    RandomStream random(prior.draw.key.fork(entry));
    return drawGamma(random, prior.shape + 0.5F) / (prior.scale + u * u / 2);
}

/// A standard normal draw.
LOCKSTEP_ANYWHERE inline float noiseFor(RandomKey key)
{
    RandomStream random(key);
    return drawNormal<float>(random);
}

/// How far one entry moves in a draw given the row's others. Its log density has this slope and curvature.
LOCKSTEP_ANYWHERE inline float drawnMove(RandomKey key, float value, float slope, float curvature,
                                         bool isBounded, float ceiling)
{
    if (!isBounded)
        return slope / curvature + noiseFor(key) / std::sqrt(curvature);
    RandomStream random(key);
    return drawTruncatedNormal(random, value + slope / curvature, curvature, ceiling) - value;
}

} // namespace lockstep
