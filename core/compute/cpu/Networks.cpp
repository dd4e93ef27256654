#include "core/base/Parallel.h"
#include "core/compute/cpu/CpuBackend.h"
#include "core/compute/cpu/simd/NetworkLoops.h"

#include <algorithm>
#include <cmath>

namespace lockstep {
namespace {

constexpr int rowsPerBlock = 512;

/// Calls `work(begin, end)` in parallel on stretches of the matrix's entries.
template <typename Work>
void forEntries(const DeviceMatrix& matrix, Work work)
{
    constexpr int entriesPerBlock = 1 << 14;
    parallelFor(matrix.rows, blockCount(entriesPerBlock, std::max(matrix.columns, 1)),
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
            simd::combine(sum.row(row), scale, term.row(term.rows == 1 ? 0 : row), 1, sum.columns,
                          sum.row(row));
    });
}

void CpuBackend::normaliseRows(DeviceMatrix& values, Buffer<float>& lengths)
{
    parallelFor(values.rows, rowsPerBlock, [&](int begin, int end) {
        for (int row = begin; row < end; ++row)
            lengths.data()[row] = simd::normalise(values.row(row), values.columns, negligible);
    });
}

void CpuBackend::normaliseRowsBackward(const DeviceMatrix& output, const Buffer<float>& lengths,
                                       DeviceMatrix& gradient)
{
    parallelFor(output.rows, rowsPerBlock, [&](int begin, int end) {
        for (int row = begin; row < end; ++row)
            simd::normaliseBackward(output.row(row), output.columns, lengths.data()[row], gradient.row(row));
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
        simd::stepAdamW(gradient.row(0) + begin, static_cast<int>(end - begin), step, meanBias,
                        meanSquareBias, state.mean.row(0) + begin, state.meanSquare.row(0) + begin,
                        weights.row(0) + begin);
    });
}

} // namespace lockstep
