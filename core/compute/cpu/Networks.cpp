#include "core/base/Parallel.h"
#include "core/compute/cpu/CpuBackend.h"
#include "core/compute/cpu/Simd.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace lockstep {
namespace {

constexpr int rowsPerBlock = 512;

/// Calls `work(begin, end)` in parallel on stretches of the matrix's entries.
template <typename Work>
void forEntries(const DeviceMatrix& matrix, Work work)
{
    parallelFor(matrix.rows, rowsPerBlock,
                [&](int begin, int end) { work(area(begin, matrix.columns), area(end, matrix.columns)); });
}

} // namespace

void CpuBackend::clear(DeviceMatrix& matrix)
{
    forEntries(matrix, [&](std::size_t begin, std::size_t end) {
        std::fill(matrix.row(0) + begin, matrix.row(0) + end, 0.0F);
    });
}

void CpuBackend::add(const DeviceMatrix& term, float scale, DeviceMatrix& sum)
{
    parallelFor(sum.rows, rowsPerBlock, [&](int begin, int end) {
        for (int row = begin; row < end; ++row)
            std::transform(sum.row(row), sum.row(row + 1), term.row(term.rows == 1 ? 0 : row), sum.row(row),
                           [scale](float old, float more) { return old + scale * more; });
    });
}

void CpuBackend::normaliseRows(DeviceMatrix& values, Buffer<float>& lengths)
{
    parallelFor(values.rows, rowsPerBlock, [&](int begin, int end) {
        for (int index = begin; index < end; ++index) {
            const std::span row(values.row(index), values.columns);
            const float length = lengths.data()[index] = std::max(
                std::sqrt(std::transform_reduce(row.begin(), row.end(), row.begin(), 0.0F)), negligible);
            for (float& value : row)
                value /= length;
        }
    });
}

void CpuBackend::normaliseRowsBackward(const DeviceMatrix& output, const Buffer<float>& lengths,
                                       DeviceMatrix& gradient)
{
    parallelFor(output.rows, rowsPerBlock, [&](int begin, int end) {
        for (int row = begin; row < end; ++row) {
            const float along =
                std::transform_reduce(output.row(row), output.row(row + 1), gradient.row(row), 0.0F);
            std::transform(
                output.row(row), output.row(row + 1), gradient.row(row), gradient.row(row),
                [along, length = lengths.data()[row]](float y, float g) { return (g - along * y) / length; });
        }
    });
}

void CpuBackend::activate(DeviceMatrix& values, Dropout dropout)
{
    const RandomKey key = dropout.rate > 0 ? dropout.key.fork(*dropout.epoch) : dropout.key;
    forEntries(values,
               [rate = dropout.rate, key, x = values.values.data()](std::size_t begin, std::size_t end) {
                   for (std::size_t i = begin; i < end; ++i)
                       x[i] = x[i] < 0 ? 0 : x[i];
                   if (rate > 0)
                       for (std::size_t i = begin; i < end; ++i)
                           x[i] *= static_cast<float>(key.uniform(i) >= rate) / (1 - rate);
               });
}

void CpuBackend::activateBackward(const DeviceMatrix& output, float dropout, DeviceMatrix& gradient)
{
    forEntries(output, [&](std::size_t begin, std::size_t end) {
        const float scale = 1 / (1 - dropout);
        const float* y = output.values.data();
        float* g = gradient.values.data();
        for (std::size_t i = begin; i < end; ++i)
            g[i] *= y[i] > 0 ? scale : 0.0F;
    });
}

void CpuBackend::stepAdamW(const DeviceMatrix& gradient, AdamStep step, AdamState& state,
                           DeviceMatrix& weights)
{
    const auto meanBias = static_cast<float>(1 - std::pow(AdamStep::meanDecay, *step.number));
    const auto meanSquareBias = static_cast<float>(1 - std::pow(AdamStep::meanSquareDecay, *step.number));
    forEntries(weights, [&](std::size_t begin, std::size_t end) {
        simd::stepAdamW(gradient.row(0) + begin, end - begin, step, meanBias, meanSquareBias,
                        state.mean.row(0) + begin, state.meanSquare.row(0) + begin, weights.row(0) + begin);
    });
}

} // namespace lockstep
