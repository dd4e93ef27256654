#pragma once

// This file finds a table's header row, which may stand below titles or be missing.

#include "core/io/sheets/Sheet.h"

namespace lockstep {

/// So many rows with values are searched.
inline constexpr int mostTitleRows = 20;

/// Which of a table's top rows is its header: the first that passes the test. Failing that, it is the first
/// row if that has `width` cells, and words above a column of numbers.
std::optional<int> findHeader(std::span<const std::vector<std::string>> top, int width,
                              const HeaderTest& isHeader);

/// Whether a row above the header is data, as when sorting moved the header down, and not a title.
inline bool isFilledLikeData(int values, int width)
{
    return values >= std::min(3, width);
}

inline constexpr const char* aboveHeader = "it stands above the header";

} // namespace lockstep
