#pragma once

// These helpers build the columns and cells of the exported tables.

#include "core/io/tables/Table.h"
#include "core/log/ReviewLog.h"

#include <cmath>
#include <functional>
#include <map>
#include <nlohmann/json.hpp>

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

/// A clue's counts as a JSON object, since each kind of clue has its own.
inline std::string countsCell(const std::map<std::string, double>& counts)
{
    auto cell = nlohmann::json::object();
    for (const auto& [name, count] : counts)
        cell[name] = count == std::round(count) && std::abs(count) < 1e15
                         ? nlohmann::json(std::llround(count))
                         : nlohmann::json(count);
    return cell.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

/// Several ids as a JSON array, since an id may hold any separator. It is empty if there are none.
inline std::string idsCell(const std::vector<std::string>& ids)
{
    return ids.empty() ? ""
                       : nlohmann::json(ids).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

inline std::optional<Time> timeOf(const ReviewLog& log, int review)
{
    return log.hasDates() ? std::optional(log.time[review]) : std::nullopt;
}

} // namespace lockstep
