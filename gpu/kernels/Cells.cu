// Drawing, grouping and scoring the cells of logistic CP.

#include "core/compute/Conditionals.h"
#include "gpu/CudaBackend.h"
#include "gpu/kernels/CpView.cuh"
#include "gpu/kernels/Sort.h"

#include <bit>

namespace lockstep::gpu {

void CudaBackend::drawZeros(const ZeroPool& pool, RandomKey key, Buffer<int>& cells)
{
    const std::size_t ones = cells.size() / 2;
    const int poolSize = static_cast<int>(pool.rows.size());
    const int* rows = pool.rows.data();
    const int* begins = pool.begins.empty() ? nullptr : pool.begins.data();
    const int* ends = pool.ends.data();
    int* zeros = cells.data() + ones;
    forEach(m_stream, ones, [=] __device__(std::size_t zero) {
        const int from = begins != nullptr ? begins[zero] : 0;
        const int to = begins != nullptr ? ends[zero] : poolSize;
        zeros[zero] = rows[from + key.below(zero, to - from)];
    });
}

void CudaBackend::groupCells(const Buffer<int>& cells, CellGroups& groups)
{
    const int count = static_cast<int>(cells.size());
    auto* numbers = m_stream.scratch<int>(Stream::Values, count);
    auto* sortedRows = m_stream.scratch<int>(Stream::SortedKeys, count);
    int* offsets = groups.offsets.data();
    forEach(m_stream, count, [=] __device__(std::size_t cell) { numbers[cell] = static_cast<int>(cell); });
    sortByKey(m_stream, cells.data(), sortedRows, numbers, groups.cells.data(), count,
              std::bit_width(groups.offsets.size()));
    forEach(m_stream, groups.offsets.size(), [=] __device__(std::size_t index) {
        const int row = static_cast<int>(index);
        offsets[row] = firstNot(0, count, [&](int place) { return sortedRows[place] < row; });
    });
}

void CudaBackend::cellLoss(const CpOperands& model, Reading loss)
{
    const CpView view(model);
    const float* weights = model.weights.row(0);
    const int count = model.cellCount();
    reduce(
        m_stream, count,
        [=] __device__(std::size_t index) {
            const int cell = static_cast<int>(index);
            int rows[mostModes] = {};
            view.findRows(cell, rows);
            float logit = weights[view.rank];
            for (int component = 0; component < view.rank; ++component)
                logit += weights[component] * view.product(rows, component);
            const float margin = cell < view.ones ? logit : -logit;
            return log1pf(expf(-fabsf(margin))) + fmaxf(-margin, 0);
        },
        [=] __device__(double total) { *loss = total / count; });
}

void CudaBackend::cellLogits(const CpOperands& model, Buffer<float>& logits)
{
    const CpView view(model);
    const float* weights = model.weights.row(0);
    float* results = logits.data();
    forEach(m_stream, model.cellCount(), [=] __device__(std::size_t cell) {
        int rows[mostModes] = {};
        view.findRows(static_cast<int>(cell), rows);
        float logit = 0;
        for (int component = 0; component < view.rank; ++component)
            logit += weights[component] * view.product(rows, component);
        results[cell] = logit;
    });
}

void CudaBackend::polyaGamma(const Buffer<float>& logits, const float* intercept, const Buffer<float>& counts,
                             Draw draw, Buffer<float>& omegas)
{
    const float* values = logits.data();
    const float* times = counts.data();
    float* results = omegas.data();
    forEach(m_stream, logits.size(), [=] __device__(std::size_t i) {
        results[i] = polyaGammaFor(i, values[i] + *intercept, times != nullptr ? times[i] : 1, draw);
    });
}

} // namespace lockstep::gpu
