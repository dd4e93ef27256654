#pragma once

#include <span>
#include <vector>

namespace lockstep {

/// A Gaussian kernel density estimate with Silverman's bandwidth, at so many even steps from `low` to `high`.
/// All 0 without values.
std::vector<float> kernelDensity(std::span<const float> values, double low, double high, int steps);

} // namespace lockstep
