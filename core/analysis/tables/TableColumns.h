#pragma once

// What this layer's tables are made with.

#include "core/io/tables/Table.h"
#include "core/log/ReviewLog.h"

#include <functional>

namespace lockstep {

using Texts = Table::Texts;
using Counts = Table::Counts;
using Numbers = Table::Numbers;
using Times = Table::Times;

/// A column of `cell(item)` for each item.
template <typename Cells, typename Items, typename Cell>
Table::Column column(std::string name, const Items& items, Cell cell)
{
    Cells cells;
    cells.reserve(std::size(items));
    for (const auto& item : items)
        cells.push_back(static_cast<Cells::value_type>(std::invoke(cell, item)));
    return {std::move(name), std::move(cells)};
}

inline std::vector<int> countingFromOne(int count)
{
    std::vector<int> numbers(count);
    std::iota(numbers.begin(), numbers.end(), 1);
    return numbers;
}

inline std::optional<Time> timeOf(const ReviewLog& log, int review)
{
    return log.hasDates() ? std::optional(log.time[review]) : std::nullopt;
}

} // namespace lockstep
