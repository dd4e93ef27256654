#include "core/base/Matrix.h"

#include "core/base/Sequences.h"

#include <utility>

namespace lockstep {

Matrix rowsOf(const Matrix& matrix, std::span<const int> rows)
{
    Matrix chosen(countOf(rows), matrix.columns);
    for (int row = 0; row < chosen.rows; ++row)
        std::ranges::copy(matrix.row(rows[row]), chosen.row(row).begin());
    return chosen;
}

std::vector<float> columnMeans(const Matrix& matrix)
{
    std::vector<double> sums(matrix.columns);
    for (int row = 0; row < matrix.rows; ++row)
        std::ranges::transform(sums, matrix.row(row), sums.begin(), std::plus());
    std::vector<float> means(sums.size());
    std::ranges::transform(sums, means.begin(),
                           [&](double sum) { return static_cast<float>(sum / matrix.rows); });
    return means;
}

SparseMatrix SparseMatrix::fromDense(const Matrix& dense)
{
    SparseMatrix matrix;
    for (int row = 0; row < dense.rows; ++row) {
        for (int column = 0; column < dense.columns; ++column) {
            if (dense(row, column) != 0) {
                matrix.columns.push_back(column);
                matrix.values.push_back(dense(row, column));
            }
        }
        matrix.offsets.push_back(countOf(matrix.values));
    }
    return matrix;
}

Matrix SparseMatrix::toDense(int columnCount) const
{
    Matrix dense(size(), columnCount);
    for (int row = 0; row < size(); ++row)
        for (int entry = offsets[row]; entry < offsets[row + 1]; ++entry)
            dense(row, columns[entry]) += values[entry];
    return dense;
}

SparseMatrix SparseMatrix::transposed(int columnCount) const
{
    std::vector<int> rows(columns.size());
    for (int row = 0; row < size(); ++row)
        std::fill(rows.begin() + offsets[row], rows.begin() + offsets[row + 1], row);
    const Groups entries(columns, columnCount);
    return {entries.offsets, gather(rows, entries.members), gather(values, entries.members)};
}

SparseMatrix SparseMatrix::fromEntries(int size, std::vector<Entry> entries)
{
    const auto place = [](const Entry& entry) { return std::pair(entry.row, entry.column); };
    std::ranges::stable_sort(entries, {}, place);

    SparseMatrix matrix;
    matrix.offsets.assign(size + 1, 0);
    forEachRun(entries, place, [&](std::span<const Entry> run) {
        ++matrix.offsets[run.front().row + 1];
        matrix.columns.push_back(run.front().column);
        matrix.values.push_back(0);
        for (const Entry& entry : run)
            matrix.values.back() += entry.value;
    });
    std::partial_sum(matrix.offsets.begin(), matrix.offsets.end(), matrix.offsets.begin());
    return matrix;
}

} // namespace lockstep
