#pragma once

#include "core/base/Matrix.h"
#include "core/io/graphs/Array.h"

#include <functional>

namespace lockstep {

/// A matrix of a .npz or .mat file, dense or compressed, and what a graph makes of it.
/// Everything here throws InputError.
class StoredMatrix {
public:
    /// A list is one column.
    explicit StoredMatrix(Array dense);

    /// Compressed rows, or columns where `values` is column-major.
    StoredMatrix(std::int64_t rows, std::int64_t columns, Array values, Array indices, Array offsets);

    Matrix asFeatures() const;
    /// Of an adjacency matrix: the places of its entries that are not 0.
    std::vector<std::pair<int, int>> asEdges(int nodeCount) const;
    std::vector<std::string> asLabels(int nodeCount) const;

private:
    using Visit = std::function<void(int row, int column, double value)>;

    void forEachEntry(const Visit& visit) const;

    std::int64_t m_rows = 0;
    std::int64_t m_columns = 0;
    Array m_values;
    Array m_indices;
    Array m_offsets; ///< empty if it is dense
};

/// Whether the value is one of 0, 1, …, count − 1.
bool isIndex(double value, std::int64_t count);

} // namespace lockstep
