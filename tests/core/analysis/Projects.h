#pragma once

#include "core/analysis/Analysis.h"
#include "core/analysis/tables/Tables.h"
#include "core/base/Text.h"
#include "core/compute/cpu/CpuBackend.h"

#include <QString>

#include <cmath>

namespace lockstep {

inline Project projectOf(Dataset dataset)
{
    return {std::make_shared<const Dataset>(std::move(dataset))};
}

inline Project projectOf(ReviewLog log)
{
    return projectOf(Dataset{std::make_shared<const ReviewLog>(std::move(log)), {.name = "log.csv"}});
}

/// Asks to stop when this stage is first reported.
inline Project analyzeUntil(const Project& project, const AnalysisOptions& options, const std::string& stage)
{
    CpuBackend backend;
    std::stop_source stop;
    const auto listener = [&](const std::string& now, double /*fraction*/) {
        if (now == stage)
            stop.request_stop();
    };
    return analyze(project, backend, options, {{listener, stop.get_token()}});
}

/// The findings are whole without the map, which takes longest.
inline Project analyzeWithoutMap(const Project& project, const AnalysisOptions& options)
{
    return analyzeUntil(project, options, "Drawing the map");
}

inline QString headerOf(const Table& table)
{
    std::vector<std::string> names;
    std::ranges::transform(table.columns, std::back_inserter(names), &Table::Column::name);
    return QString::fromStdString(join(names, ","));
}

template <typename Cells>
Cells cellsOf(const Table& table, const std::string& name)
{
    const auto column = std::ranges::find(table.columns, name, &Table::Column::name);
    if (column == table.columns.end())
        throw std::out_of_range("The table has no column " + name);
    return std::get<Cells>(column->cells);
}

} // namespace lockstep
