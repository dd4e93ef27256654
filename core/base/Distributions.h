#pragma once

// These functions draw exactly from the Gamma, truncated normal and Pólya-Gamma distributions, for Gibbs
// sampling. The same code runs on the CPU and in GPU kernels. Each gives NaN for a parameter that is not
// finite, where rejection would never end.

#include "core/base/Random.h"

namespace lockstep {

/// Gamma(shape, rate 1) for a shape of at least 1 (Marsaglia and Tsang 2000).
LOCKSTEP_ANYWHERE inline double drawGamma(RandomStream& random, double shape)
{
    if (!(std::abs(shape) < 1e100))
        return NAN;
    const double d = shape - 1.0 / 3;
    while (true) {
        const double x = random.normal();
        const double root = 1 + x / std::sqrt(9 * d);
        const double v = root * root * root;
        if (v > 0 && -random.exponential() < x * x / 2 + d - d * v + d * std::log(v))
            return d * v;
    }
}

namespace detail {

/// N(0, 1) between `low` and `high`, where high ≥ |low| (Robert 1995).
LOCKSTEP_ANYWHERE inline double drawStandardBetween(RandomStream& random, double low, double high)
{
    const double peak = low > 0 ? low : 0;
    const double rate = (peak + std::sqrt(peak * peak + 4)) / 2;
    while (true) {
        if ((high - low) * rate < 2) {
            const double x = low + (high - low) * random.uniform();
            if (random.exponential() >= (x - peak) * (x + peak) / 2)
                return x;
        } else if (low < 0) {
            if (const double x = random.normal(); x >= low && x <= high)
                return x;
        } else if (const double x = low + random.exponential() / rate;
                   x <= high && random.exponential() >= (x - rate) * (x - rate) / 2) {
            return x;
        }
    }
}

/// Where the two forms of the Pólya-Gamma series meet.
inline constexpr double seriesBreak = 0.64;

/// The inverse Gaussian with mean 1/z and shape 1, below the break.
LOCKSTEP_ANYWHERE inline double drawShortInverseGaussian(RandomStream& random, double z)
{
    while (z < 1 / seriesBreak) {
        const double e = random.exponential();
        if (e * e > 2 * random.exponential() / seriesBreak)
            continue;
        const double x = seriesBreak / ((1 + seriesBreak * e) * (1 + seriesBreak * e));
        if (random.exponential() >= z * z * x / 2)
            return x;
    }
    while (true) {
        const double normal = random.normal();
        const double half = normal * normal / (2 * z);
        const double ratio = 1 + half + std::sqrt(half * (2 + half));
        const double x = (random.uniform() * (1 + ratio) < ratio ? 1 / ratio : ratio) / z;
        if (x < seriesBreak)
            return x;
    }
}

/// Whether `level` lies under the alternating series at x, taken relative to its first term.
LOCKSTEP_ANYWHERE inline bool liesUnderSeries(double level, double x)
{
    const double decay = x <= seriesBreak ? 2 / x : std::numbers::pi * std::numbers::pi * x / 2;
    double sum = 1;
    for (int n = 1;; n += 2) {
        sum -= (2 * n + 1) * std::exp(-decay * n * (n + 1));
        if (level <= sum)
            return true;
        sum += (2 * n + 3) * std::exp(-decay * (n + 1) * (n + 2));
        if (level > sum)
            return false;
    }
}

} // namespace detail

/// N(mean, 1/precision) between 0 and the ceiling.
LOCKSTEP_ANYWHERE inline double drawTruncatedNormal(RandomStream& random, double mean, double precision,
                                                    double ceiling)
{
    const double low = -mean * std::sqrt(precision);
    const double high = (ceiling - mean) * std::sqrt(precision);
    if (!(std::abs(low) < 1e100 && std::abs(high) < 1e100))
        return NAN;
    const double x = high >= -low ? detail::drawStandardBetween(random, low, high)
                                  : -detail::drawStandardBetween(random, -high, -low);
    const double value = mean + x / std::sqrt(precision);
    return value < 0 ? 0 : (value > ceiling ? ceiling : value);
}

/// The mean of PG(1, φ), which is tanh(φ/2) / (2φ).
LOCKSTEP_ANYWHERE inline double meanPolyaGamma(double logit)
{
    return std::abs(logit) < 1e-6 ? 0.25 : std::tanh(logit / 2) / (2 * logit);
}

/// PG(count, φ), as a sum of draws of PG(1, φ) by the alternating series of Polson, Scott and Windle (2013).
LOCKSTEP_ANYWHERE inline double drawPolyaGamma(RandomStream& random, int count, double logit)
{
    using detail::seriesBreak;
    const double z = std::abs(logit) / 2;
    if (!(z < 1e100))
        return NAN;
    const double rate = std::numbers::pi * std::numbers::pi / 8 + z * z / 2;
    double tailShare = 0;
    if (z < 20) { // beyond, the tail's share is under 10⁻⁴⁰
        const double spread = std::sqrt(2 * seriesBreak);
        const double tail = std::numbers::pi / (2 * rate) * std::exp(-rate * seriesBreak);
        const double head = std::exp(-z) * std::erfc((1 - seriesBreak * z) / spread) +
                            std::exp(z) * std::erfc((1 + seriesBreak * z) / spread);
        tailShare = tail / (tail + head);
    }
    double sum = 0;
    for (int accepted = 0; accepted < count;) {
        const double x = random.uniform() < tailShare ? seriesBreak + random.exponential() / rate
                                                      : detail::drawShortInverseGaussian(random, z);
        if (detail::liesUnderSeries(random.uniform(), x)) {
            sum += x / 4;
            ++accepted;
        }
    }
    return sum;
}

} // namespace lockstep
