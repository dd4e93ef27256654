#pragma once

// Which of the columns that are named for a role has the values for it.

#include "core/io/logs/Columns.h"

namespace lockstep {

/// The share of a column's values that pass the test, in a sample from all through it; 0 if it has none.
double sharePassing(const Sheet& sheet, int column, const std::function<bool(std::string_view)>& test);

/// The best of the columns that have no role yet, and then any that fit as well and say something else. If no
/// column of a usual name suits, the best named one is taken all the same, so that its rows are refused with
/// their reasons and not silently read without it.
std::vector<int> bestColumnsFor(const Sheet& sheet, Role role, const ColumnRoles& taken);

} // namespace lockstep
