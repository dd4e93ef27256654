#include "core/tensor/CellSampler.h"

namespace lockstep {
namespace {

ZeroPool reviewersNearInTime(Backend& backend, const ReviewTensor& tensor)
{
    constexpr int halfYear = 182;
    std::vector<int> begins;
    std::vector<int> ends;
    forEachRun(tensor.days, std::identity(), [&](std::span<const int> day) {
        const auto first = std::ranges::lower_bound(tensor.days, day.front() - halfYear);
        const auto end = std::ranges::upper_bound(tensor.days, day.front() + halfYear);
        begins.insert(begins.end(), day.size(), static_cast<int>(first - tensor.days.begin()));
        ends.insert(ends.end(), day.size(), static_cast<int>(end - tensor.days.begin()));
    });
    return {backend.upload(tensor.modes[ReviewTensor::reviewerMode].rows), backend.upload(begins),
            backend.upload(ends)};
}

/// For each product, its row in this mode.
std::vector<int> rowsByProduct(const ReviewTensor& tensor, int mode)
{
    const ReviewTensor::Mode& products = tensor.modes[ReviewTensor::productMode];
    std::vector<int> rows(products.size);
    for (int cell = 0; cell < tensor.cellCount(); ++cell)
        rows[products.rows[cell]] = tensor.modes[mode].rows[cell];
    return rows;
}

} // namespace

CellSampler::CellSampler(Backend& backend, const ReviewTensor& tensor, Zeros zeros, CpOperands& model)
    : m_backend(backend)
{
    for (int index = 0; index < countOf(tensor.modes); ++index) {
        const ReviewTensor::Mode& source = tensor.modes[index];
        std::vector<int> cells = source.rows;
        cells.insert(cells.end(), source.rows.begin(), source.rows.end());
        model.cells.push_back(backend.upload(cells));

        Mode mode{.drawsLike = index,
                  .groups = {backend.zeros<int>(source.size + 1), backend.zeros<int>(cells.size())}};
        backend.groupCells(model.cells.back(), mode.groups);
        if (zeros == Zeros::Uniform && index == tensor.sellerMode) {
            mode.pool.rows = backend.upload(rowsByProduct(tensor, index));
            mode.drawsLike = ReviewTensor::productMode;
        } else if (zeros == Zeros::Uniform) {
            mode.pool.rows = backend.upload(indicesUpTo(source.size));
        } else if (index == ReviewTensor::reviewerMode) {
            mode.pool = reviewersNearInTime(backend, tensor);
        }
        m_modes.push_back(std::move(mode));
    }
}

void CellSampler::redrawZeros(RandomKey key, CpOperands& model)
{
    for (int index = 0; index < countOf(m_modes); ++index) {
        Mode& mode = m_modes[index];
        if (mode.pool.rows.empty())
            continue;
        m_backend.drawZeros(mode.pool, key.fork(mode.drawsLike), model.cells[index]);
        m_backend.groupCells(model.cells[index], mode.groups);
    }
}

} // namespace lockstep
