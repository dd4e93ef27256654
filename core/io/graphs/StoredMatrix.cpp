#include "core/io/graphs/StoredMatrix.h"

#include "core/base/Text.h"
#include "core/io/graphs/GraphDraft.h"

#include <cmath>

#include <format>

namespace lockstep {

bool isIndex(double value, std::int64_t count)
{
    return value >= 0 && value < static_cast<double>(count) && value == std::floor(value);
}

StoredMatrix::StoredMatrix(Array dense) : m_values(std::move(dense))
{
    if (m_values.shape.size() > 2)
        throw InputError(std::format("{} is {}, which is no matrix. Save it with a row per node.",
                                     m_values.name, m_values.shapeInWords()));
    m_values.shape.resize(2, 1);
    m_rows = m_values.shape[0];
    m_columns = m_values.shape[1];
}

StoredMatrix::StoredMatrix(std::int64_t rows, std::int64_t columns, Array values, Array indices,
                           Array offsets)
    : m_rows(rows),
      m_columns(columns),
      m_values(std::move(values)),
      m_indices(std::move(indices)),
      m_offsets(std::move(offsets))
{
    const std::int64_t lines = m_values.columnMajor ? columns : rows;
    bool fits =
        m_offsets.size() == lines + 1 && m_offsets.number(0) == 0 && m_values.size() == m_indices.size();
    for (std::int64_t line = 0; fits && line < lines; ++line)
        fits = isIndex(m_offsets.number(line + 1), m_indices.size() + 1) &&
               m_offsets.number(line + 1) >= m_offsets.number(line);
    if (!fits || m_offsets.number(lines) != static_cast<double>(m_indices.size()))
        throw InputError(std::format(
            "The offsets, indices and values of {} do not fit a sparse matrix of {} × {}. Save it again.",
            m_values.name, withCommas(rows), withCommas(columns)));
}

/// Only once the sides are known to fit an int.
void StoredMatrix::forEachEntry(const Visit& visit) const
{
    if (m_offsets.size() == 0)
        for (int row = 0; row < m_rows; ++row)
            for (int column = 0; column < m_columns; ++column)
                if (const double value = m_values.number(row, column); value != 0)
                    visit(row, column, value);

    const bool byColumn = m_values.columnMajor;
    std::int64_t entry = 0;
    for (int line = 0; line + 1 < m_offsets.size(); ++line) {
        for (const auto end = static_cast<std::int64_t>(m_offsets.number(line + 1)); entry < end; ++entry) {
            const double index = m_indices.number(entry);
            if (!isIndex(index, byColumn ? m_rows : m_columns))
                throw InputError(std::format("{} has the index {}, which is outside a matrix of {} × {}. "
                                             "Count from 0, and save it again.",
                                             m_indices.name, m_indices.text(entry), withCommas(m_rows),
                                             withCommas(m_columns)));
            const auto other = static_cast<int>(index);
            if (const double value = m_values.number(entry); value != 0)
                visit(byColumn ? other : line, byColumn ? line : other, value);
        }
    }
}

Matrix StoredMatrix::asFeatures() const
{
    Matrix features = blankFeatures(m_rows, m_columns, m_values.name);
    forEachEntry(
        [&](int row, int column, double value) { features(row, column) += static_cast<float>(value); });
    return features;
}

std::vector<std::pair<int, int>> StoredMatrix::asEdges(int nodeCount) const
{
    if (m_rows != nodeCount || m_columns != nodeCount)
        throw sizeMismatch(m_values.name, withCommas(m_rows) + " × " + withCommas(m_columns), nodeCount,
                           "a row and a column");
    std::vector<std::pair<int, int>> edges;
    forEachEntry([&](int row, int column, double value) {
        if (std::isnan(value))
            throw InputError(
                std::format("{} is NaN between nodes {} and {}. Write 1 for an edge and 0 for none.",
                            m_values.name, row, column));
        edges.emplace_back(row, column);
    });
    return edges;
}

std::vector<std::string> StoredMatrix::asLabels(int nodeCount) const
{
    if (std::min(m_rows, m_columns) != 1 || std::max(m_rows, m_columns) != nodeCount)
        throw sizeMismatch(m_values.name, withCommas(m_rows) + " × " + withCommas(m_columns), nodeCount,
                           "one label");
    std::vector<std::string> labels(nodeCount, "0");
    if (m_values.isText())
        for (int node = 0; node < nodeCount; ++node)
            labels[node] = m_values.text(node);
    else
        forEachEntry([&](int row, int column, double value) {
            labels[row + column] = std::isnan(value) ? "" : std::format("{}", value);
        });
    return labels;
}

} // namespace lockstep
