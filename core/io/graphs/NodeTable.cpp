#include "core/io/graphs/NodeTable.h"

#include "core/base/Text.h"
#include "core/io/graphs/GraphDraft.h"
#include "core/io/sheets/CellValues.h"
#include "core/io/sheets/NodeIndex.h"

#include <cmath>

#include <format>

namespace lockstep {
namespace {

/// NaN for a cell that spells a number which is not finite.
std::optional<double> featureIn(std::string_view cell)
{
    if (const auto number = numberInCell(cell))
        return number;
    const std::string word = lowerCase(cell);
    if (word == "true" || word == "false")
        return word == "true" ? 1 : 0;
    if (word == "nan" || word == "inf" || word == "-inf")
        return NAN;
    return std::nullopt;
}

} // namespace

std::vector<std::string> idsIn(const InputTable& table, int column)
{
    std::vector<std::string> ids(table.rows());
    for (int row = 0; row < table.rows(); ++row)
        ids[row] = table.id(row, column);
    if (const std::optional<int> row = NodeIndex(ids).firstRepeat())
        throw table.errorAt(*row,
                            std::format("repeats the id {}. Give each node one row.", inQuotes(ids[*row])));
    return ids;
}

std::vector<std::string> labelsIn(const InputTable& table, int column)
{
    std::vector<std::string> labels(table.rows());
    for (int row = 0; row < table.rows(); ++row)
        if (!table.cell(row, column).empty())
            labels[row] = table.id(row, column);
    return labels;
}

bool isNumeric(const InputTable& table, int column)
{
    int lead = 0;
    for (int row = 0; row < table.rows(); ++row) {
        const std::string_view cell = table.cell(row, column);
        lead += featureIn(cell) ? 1 : meansMissing(cell) ? 0 : -1;
    }
    return lead > 0;
}

Matrix featuresIn(const InputTable& table, std::span<const int> columns, std::span<const std::string> ids)
{
    Matrix features = blankFeatures(table.rows(), countOf(columns), table.name());
    for (int feature = 0; feature < features.columns; ++feature) {
        table.requireClearNumbers(columns[feature]);
        for (int row = 0; row < features.rows; ++row) {
            const std::string_view cell = table.cell(row, columns[feature]);
            features(row, feature) = static_cast<float>(featureIn(cell).value_or(NAN));
            if (!std::isfinite(features(row, feature)))
                throw table.errorAt(row,
                                    std::format("has {} in column {} of node {}. Give every feature a finite "
                                                "value, or remove the column.",
                                                cell.empty() ? "nothing" : inQuotes(cell),
                                                columnInWords(table, columns[feature]), inQuotes(ids[row])));
        }
    }
    return features;
}

std::string columnInWords(const InputTable& table, int column)
{
    const bool named = !table.header().empty() && !table.header()[column].empty();
    return named ? inQuotes(table.header()[column]) : std::to_string(column + 1);
}

} // namespace lockstep
