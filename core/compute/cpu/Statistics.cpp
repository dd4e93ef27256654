#include "core/base/Sequences.h"
#include "core/base/Sorting.h"
#include "core/compute/cpu/CpuBackend.h"
#include "core/eval/Auc.h"

#include <cmath>

namespace lockstep {

void CpuBackend::quantiles(const Buffer<float>& values, const Buffer<int>& chosen,
                           std::span<const double> probabilities, Reading results)
{
    std::vector<float> sample;
    sample.reserve(chosen.size());
    for (const int index : chosen.span())
        sample.push_back(std::isnan(values.data()[index]) ? INFINITY : values.data()[index]);

    sortNumbers(sample);
    for (const double probability : probabilities)
        *results++ = quantileOf(sample, probability);
}

void CpuBackend::auc(const Buffer<float>& scores, const Buffer<int>& positives, const Buffer<int>& negatives,
                     Reading result)
{
    *result = areaUnderRoc(scores.span(), positives.span(), negatives.span());
}

} // namespace lockstep
