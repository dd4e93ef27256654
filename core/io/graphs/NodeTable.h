#pragma once

// These functions read the ids, labels and features from a table with a row per node. Each
// may throw InputError.

#include "core/base/Matrix.h"
#include "core/io/sheets/InputTable.h"

namespace lockstep {

/// All different.
std::vector<std::string> idsIn(const InputTable& table, int column);
std::vector<std::string> labelsIn(const InputTable& table, int column);

/// Whether the column is meant to hold numbers, even if some of its cells do not.
bool isNumeric(const InputTable& table, int column);
Matrix featuresIn(const InputTable& table, std::span<const int> columns, std::span<const std::string> ids);

/// Its name in quotes, or else its position from 1.
std::string columnInWords(const InputTable& table, int column);

} // namespace lockstep
