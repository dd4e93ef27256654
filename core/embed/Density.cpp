#include "core/embed/Density.h"

#include "core/base/Sequences.h"

#include <cmath>
#include <numbers>

namespace lockstep {

std::vector<float> kernelDensity(std::span<const float> values, double low, double high, int steps)
{
    std::vector<float> density(steps);
    if (values.empty() || high <= low)
        return density;
    const double count = countOf(values);
    const double mean = std::reduce(values.begin(), values.end(), 0.0) / count;
    const double squares =
        std::transform_reduce(values.begin(), values.end(), 0.0, std::plus(),
                              [mean](double value) { return (value - mean) * (value - mean); });
    const double step = (high - low) / (steps - 1);
    const double width = std::max(0.9 * std::sqrt(squares / count) * std::pow(count, -0.2), step);
    const double height = 1 / (count * width * std::sqrt(2 * std::numbers::pi));
    for (int at = 0; at < steps; ++at)
        for (const double value : values)
            if (const double gap = (low + at * step - value) / width; std::abs(gap) < 5)
                density[at] += static_cast<float>(height * std::exp(-gap * gap / 2));
    return density;
}

} // namespace lockstep
