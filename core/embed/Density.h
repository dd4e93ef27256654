#pragma once

// This file smooths values into a density curve, such as those along the margins of an embedding's figure:
//
//     f(x) = Σ φ((x − xᵢ) / h) / (n h),
//
// where φ is the standard normal density. The bandwidth h is 0.9 σ n^(−1/5) (after Silverman 1986), or one
// step of the curve if that is wider.

#include <span>
#include <vector>

namespace lockstep {

/// A Gaussian kernel density estimate with Silverman's bandwidth, at so many even steps from `low` to `high`.
/// All 0 without values.
std::vector<float> kernelDensity(std::span<const float> values, double low, double high, int steps);

} // namespace lockstep
