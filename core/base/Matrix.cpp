#include "core/base/Matrix.h"

#include "core/base/Sequences.h"

#include <cmath>
#include <numeric>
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
    return columnMeans(matrix, indicesUpTo(matrix.rows));
}

std::vector<float> columnMeans(const Matrix& matrix, std::span<const int> rows)
{
    std::vector<double> sums(matrix.columns);
    for (const int row : rows)
        std::ranges::transform(sums, matrix.row(row), sums.begin(), std::plus());
    std::vector<float> means(sums.size());
    std::ranges::transform(sums, means.begin(),
                           [&](double sum) { return static_cast<float>(sum / countOf(rows)); });
    return means;
}

Matrix sideBySide(std::initializer_list<const Matrix*> parts)
{
    Matrix whole;
    for (const Matrix* part : parts)
        whole.columns += part->columns;
    whole.rows = (*parts.begin())->rows;
    whole.values.reserve(area(whole.rows, whole.columns));
    for (int row = 0; row < whole.rows; ++row)
        for (const Matrix* part : parts)
            whole.values.insert(whole.values.end(), part->row(row).begin(), part->row(row).end());
    return whole;
}

float dotProduct(std::span<const float> one, std::span<const float> other)
{
    return std::transform_reduce(one.begin(), one.end(), other.begin(), 0.0F);
}

float squaredDistance(std::span<const float> one, std::span<const float> other)
{
    return std::transform_reduce(one.begin(), one.end(), other.begin(), 0.0F, std::plus(),
                                 [](float a, float b) { return (a - b) * (a - b); });
}

std::vector<int> nearestRows(const Matrix& points, int row, int count, int first, int end)
{
    std::vector<std::pair<float, int>> others;
    for (int other = first; other < end; ++other)
        if (other != row)
            others.emplace_back(squaredDistance(points.row(row), points.row(other)), other);
    std::vector<int> nearest(std::min(count, countOf(others)));
    std::ranges::partial_sort(others, others.begin() + countOf(nearest));
    std::ranges::transform(std::span(others).first(nearest.size()), nearest.begin(),
                           &std::pair<float, int>::second);
    return nearest;
}

float quantileOf(std::span<const float> sorted, double probability)
{
    const double place = probability * (countOf(sorted) - 1);
    const auto below = static_cast<int>(place);
    const auto fraction = static_cast<float>(place - below);
    return fraction > 0 ? std::lerp(sorted[below], sorted[below + 1], fraction) : sorted[below];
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
    std::vector<int> starts(size + 1);
    for (const Entry& entry : entries)
        ++starts[entry.row + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<std::pair<int, float>> byRow(entries.size());
    for (const Entry& entry : std::exchange(entries, {}))
        byRow[starts[entry.row]++] = {entry.column, entry.value};

    SparseMatrix matrix;
    matrix.columns.reserve(byRow.size());
    matrix.values.reserve(byRow.size());
    for (int row = 0, begin = 0; row < size; begin = starts[row++]) {
        std::sort(byRow.begin() + begin, byRow.begin() + starts[row]);
        for (int entry = begin; entry < starts[row]; ++entry) {
            if (entry == begin || byRow[entry].first != matrix.columns.back()) {
                matrix.columns.push_back(byRow[entry].first);
                matrix.values.push_back(0);
            }
            matrix.values.back() += byRow[entry].second;
        }
        matrix.offsets.push_back(countOf(matrix.columns));
    }
    return matrix;
}

} // namespace lockstep
