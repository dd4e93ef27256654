// Logistic CP's cells: drawing the zeros, grouping them by row, and their logits.

#include "core/base/Parallel.h"
#include "core/compute/cpu/CellBatch.h"
#include "core/compute/cpu/CpuBackend.h"

namespace lockstep {

void CpuBackend::drawZeros(const ZeroPool& pool, RandomKey key, Buffer<int>& cells)
{
    const int ones = countOf(cells) / 2;
    parallelFor(ones, cellsPerBlock, [&](int begin, int end) {
        for (int zero = begin; zero < end; ++zero) {
            const int from = pool.begins.empty() ? 0 : pool.begins.data()[zero];
            const int to = pool.ends.empty() ? countOf(pool.rows) : pool.ends.data()[zero];
            cells.data()[ones + zero] = from + key.below(zero, to - from);
        }
        // In a loop of their own, many of these scattered reads are under way at once.
        for (int& cell : cells.span().subspan(ones + begin, end - begin))
            cell = pool.rows.data()[cell];
    });
}

/// A counting sort, in which the ones and the zeros each have a thread.
void CpuBackend::groupCells(const Buffer<int>& cells, CellGroups& groups)
{
    const int half = blockCount(countOf(cells), 2);
    const int rows = countOf(groups.offsets) - 1;
    std::array next{std::vector<int>(rows), std::vector<int>(rows)};
    parallelFor(countOf(cells), half, [&](int begin, int end) {
        for (int* counts = next[begin / half].data();
             const int row : cells.span().subspan(begin, end - begin))
            ++counts[row];
    });
    int* offsets = groups.offsets.data();
    offsets[0] = 0;
    for (int row = 0; row < rows; ++row) {
        offsets[row + 1] = offsets[row] + next[0][row] + next[1][row];
        next[1][row] = offsets[row] + std::exchange(next[0][row], offsets[row]);
    }
    parallelFor(countOf(cells), half, [&](int begin, int end) {
        int* places = next[begin / half].data();
        for (int cell = begin; cell < end; ++cell)
            groups.cells.data()[places[cells.data()[cell]]++] = cell;
    });
}

void CpuBackend::cellLoss(const CpOperands& model, Reading loss)
{
    const double total = parallelSum(model.cellCount(), cellsPerBlock, [&](int begin, int end) {
        double sum = 0;
        forBatches(model, begin, end, std::identity(), [&](const CellBatch& batch, int count) {
            double product = 1; // of so few factors up to 2, so that one logarithm serves them all
            for (int place = 0; place < count; ++place) {
                const float logit = batch.logits[place] + batch.intercept();
                product *= 1.0 + std::exp(-std::abs(logit));
                sum += std::max(batch.isOne(batch.cells[place]) ? -logit : logit, 0.0F);
            }
            sum += std::log(product);
        });
        return sum;
    });
    *loss = total / model.cellCount();
}

void CpuBackend::cellLogits(const CpOperands& model, Buffer<float>& logits)
{
    parallelFor(model.cellCount(), cellsPerBlock, [&](int begin, int end) {
        forBatches(model, begin, end, std::identity(), [&](const CellBatch& batch, int count) {
            std::copy_n(batch.logits.begin(), count, logits.data() + batch.cells.front());
        });
    });
}

void CpuBackend::polyaGamma(const Buffer<float>& logits, const float* intercept, const Buffer<float>& counts,
                            Draw draw, Buffer<float>& omegas)
{
    parallelFor(countOf(logits), 256, [&](int begin, int end) {
        for (int i = begin; i < end; ++i)
            omegas.data()[i] =
                polyaGammaFor(i, logits.data()[i] + *intercept, counts.empty() ? 1 : counts.data()[i], draw);
    });
}

} // namespace lockstep
