#pragma once

// This file has the dense and the sparse matrix in host memory, with a few operations on their rows.

#include <cstddef>
#include <span>
#include <vector>

namespace lockstep {

/// The number of entries in `rows` rows, which is also where row number `rows` starts.
constexpr std::size_t area(int rows, int columns)
{
    return static_cast<std::size_t>(rows) * static_cast<std::size_t>(columns);
}

/// A dense, row-major matrix in host memory.
struct Matrix {
    int rows = 0;
    int columns = 0;
    std::vector<float> values;

    Matrix() = default;
    Matrix(int rowCount, int columnCount, float fill = 0)
        : rows(rowCount), columns(columnCount), values(area(rowCount, columnCount), fill)
    {
    }

    bool empty() const { return values.empty(); }
    float& operator()(int r, int c) { return values[area(r, columns) + c]; }
    float operator()(int r, int c) const { return values[area(r, columns) + c]; }
    std::span<float> row(int r) { return std::span(values).subspan(area(r, columns), columns); }
    std::span<const float> row(int r) const { return std::span(values).subspan(area(r, columns), columns); }
    bool operator==(const Matrix&) const = default;
};

Matrix rowsOf(const Matrix& matrix, std::span<const int> rows);
std::vector<float> columnMeans(const Matrix& matrix);
/// Of these rows alone.
std::vector<float> columnMeans(const Matrix& matrix, std::span<const int> rows);
/// They have the same number of rows.
Matrix sideBySide(std::initializer_list<const Matrix*> parts);
float dotProduct(std::span<const float> one, std::span<const float> other);

float squaredDistance(std::span<const float> one, std::span<const float> other);
/// Of the rows in [first, end), the `count` nearest to `row`, nearest first and without itself.
std::vector<int> nearestRows(const Matrix& points, int row, int count, int first, int end);
/// Of sorted values, on a straight line between two of them.
float quantileOf(std::span<const float> sorted, double probability);

/// A matrix in compressed sparse rows, in host memory. Its size is its number of rows.
struct SparseMatrix {
    struct Entry {
        int row = 0;
        int column = 0;
        float value = 0;
    };

    std::vector<int> offsets{0};
    std::vector<int> columns;
    std::vector<float> values;

    /// Entries in the same place are added up.
    static SparseMatrix fromEntries(int size, std::vector<Entry> entries);

    static SparseMatrix fromDense(const Matrix& dense);
    Matrix toDense(int columnCount) const;
    SparseMatrix transposed(int columnCount) const;

    Matrix operator*(const Matrix& right) const;

    int size() const { return static_cast<int>(offsets.size()) - 1; }
};

} // namespace lockstep
