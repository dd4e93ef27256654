#pragma once

// These functions draw exactly from the Gamma, truncated normal and Pólya-Gamma distributions, for Gibbs
// sampling. The same code runs on the CPU and in GPU kernels, in floats or in doubles, which give the same
// draws but for rounding. Each gives NaN for a parameter that is not finite, where rejection would never end.

#include "core/base/Random.h"

#include <concepts>
#include <limits>

namespace lockstep {

/// In [0, 1).
template <std::floating_point Real>
LOCKSTEP_ANYWHERE Real drawUniform(RandomStream& random)
{
    const auto rounded = static_cast<Real>(random.uniform());
    return rounded < 1 ? rounded : 1 - std::numeric_limits<Real>::epsilon();
}

template <std::floating_point Real>
LOCKSTEP_ANYWHERE Real drawExponential(RandomStream& random)
{
    return -std::log1p(-drawUniform<Real>(random));
}

template <std::floating_point Real>
LOCKSTEP_ANYWHERE Real drawNormal(RandomStream& random)
{
    const Real length = std::sqrt(2 * drawExponential<Real>(random));
    return length * std::cos(2 * std::numbers::pi_v<Real> * drawUniform<Real>(random));
}

namespace detail {

template <typename Real>
LOCKSTEP_ANYWHERE bool isFiniteNumber(Real value)
{
    return std::abs(value) <= std::numeric_limits<Real>::max();
}

/// N(0, 1) between `low` and low + width, which is at least |low| (Robert 1995). It returns how far the draw
/// lies above `low`, since far out in the tail their sum would lose that.
template <typename Real>
LOCKSTEP_ANYWHERE Real drawAbove(RandomStream& random, Real low, Real width)
{
    const Real peak = low > 0 ? low : 0;
    const Real rate = peak / 2 + std::hypot(peak / 2, Real{1});
    while (true) {
        if (width * rate < 2) {
            const Real above = width * drawUniform<Real>(random);
            const Real pastPeak = above + (low - peak);
            if (drawExponential<Real>(random) >= pastPeak * (pastPeak / 2 + peak))
                return above;
        } else if (low < 0) {
            if (const Real above = drawNormal<Real>(random) - low; above >= 0 && above <= width)
                return above;
        } else if (const Real above = drawExponential<Real>(random) / rate;
                   above <= width &&
                   drawExponential<Real>(random) >= (above - 1 / rate) * (above - 1 / rate) / 2) {
            return above;
        }
    }
}

/// Where the two forms of the Pólya-Gamma series meet.
inline constexpr double seriesBreak = 0.64;

/// The inverse Gaussian with mean 1/z and shape 1, below the break.
template <typename Real>
LOCKSTEP_ANYWHERE Real drawShortInverseGaussian(RandomStream& random, Real z)
{
    constexpr auto limit = static_cast<Real>(seriesBreak);
    while (z < 1 / limit) {
        const Real e = drawExponential<Real>(random);
        if (e * e > 2 * drawExponential<Real>(random) / limit)
            continue;
        const Real x = limit / ((1 + limit * e) * (1 + limit * e));
        if (drawExponential<Real>(random) >= z * z * x / 2)
            return x;
    }
    while (true) {
        const Real normal = drawNormal<Real>(random);
        const Real half = normal * normal / (2 * z);
        const Real ratio = 1 + half + std::sqrt(half * (2 + half));
        const Real x = (drawUniform<Real>(random) * (1 + ratio) < ratio ? 1 / ratio : ratio) / z;
        if (x < limit)
            return x;
    }
}

/// Whether `level` lies under the alternating series at x, taken relative to its first term.
template <typename Real>
LOCKSTEP_ANYWHERE bool liesUnderSeries(Real level, Real x)
{
    constexpr Real pi = std::numbers::pi_v<Real>;
    const Real decay = x <= static_cast<Real>(seriesBreak) ? 2 / x : pi * pi * x / 2;
    const auto term = [decay](int n) {
        return static_cast<Real>(2 * n + 1) * std::exp(-decay * static_cast<Real>(n * (n + 1)));
    };
    Real sum = 1;
    for (int n = 1;; n += 2) {
        sum -= term(n);
        if (level <= sum)
            return true;
        sum += term(n + 1);
        if (level > sum)
            return false;
    }
}

} // namespace detail

/// Gamma(shape, rate 1) for a shape of at least 1 (Marsaglia and Tsang 2000).
template <std::floating_point Real>
LOCKSTEP_ANYWHERE Real drawGamma(RandomStream& random, Real shape)
{
    if (!detail::isFiniteNumber(shape))
        return NAN;
    const Real d = shape - Real{1} / 3;
    while (true) {
        const Real x = drawNormal<Real>(random);
        const Real root = 1 + x / (3 * std::sqrt(d));
        const Real v = root * root * root;
        if (v > 0 && -drawExponential<Real>(random) < x * x / 2 + d * (1 - v + std::log(v)))
            return d * v;
    }
}

/// N(mean, 1/precision) between 0 and the ceiling.
template <std::floating_point Real>
LOCKSTEP_ANYWHERE Real drawTruncatedNormal(RandomStream& random, Real mean,
                                           std::type_identity_t<Real> precision,
                                           std::type_identity_t<Real> ceiling)
{
    const Real scale = std::sqrt(precision);
    const bool isFromTop = mean > ceiling / 2; // it draws from the bound that is nearer to the mean
    const Real low = (isFromTop ? mean - ceiling : -mean) * scale;
    if (!detail::isFiniteNumber(low) || !detail::isFiniteNumber(ceiling * scale))
        return NAN;
    const Real inside = detail::drawAbove(random, low, ceiling * scale) / scale;
    const Real value = isFromTop ? ceiling - inside : inside;
    return value < 0 ? 0 : (value > ceiling ? ceiling : value);
}

/// The mean of PG(1, φ), which is tanh(φ/2) / (2φ).
template <std::floating_point Real>
LOCKSTEP_ANYWHERE Real meanPolyaGamma(Real logit)
{
    return std::abs(logit) < 1e-6F ? Real{0.25} : std::tanh(logit / 2) / (2 * logit);
}

/// PG(count, φ), as a sum of draws of PG(1, φ) by the alternating series of Polson, Scott and Windle (2013).
template <std::floating_point Real>
LOCKSTEP_ANYWHERE Real drawPolyaGamma(RandomStream& random, int count, Real logit)
{
    constexpr auto limit = static_cast<Real>(detail::seriesBreak);
    constexpr Real pi = std::numbers::pi_v<Real>;
    const Real z = std::abs(logit) / 2;
    if (!detail::isFiniteNumber(z))
        return NAN;
    const Real rate = pi * pi / 8 + z * z / 2;
    Real tailShare = 0;
    if (z < 20) { // beyond, the tail's share is under 10⁻⁴⁰
        const Real spread = std::sqrt(2 * limit);
        const Real tail = pi / (2 * rate) * std::exp(-rate * limit);
        const Real head = std::exp(-z) * std::erfc((1 - limit * z) / spread) +
                          std::exp(z) * std::erfc((1 + limit * z) / spread);
        tailShare = tail / (tail + head);
    }
    Real sum = 0;
    for (int accepted = 0; accepted < count;) {
        const Real x = drawUniform<Real>(random) < tailShare ? limit + drawExponential<Real>(random) / rate
                                                             : detail::drawShortInverseGaussian(random, z);
        if (detail::liesUnderSeries(drawUniform<Real>(random), x)) {
            sum += x / 4;
            ++accepted;
        }
    }
    return sum;
}

} // namespace lockstep
