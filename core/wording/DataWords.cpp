#include "core/wording/DataWords.h"

#include "core/base/Text.h"
#include "core/graph/Graph.h"
#include "core/wording/Summaries.h"

#include <format>

namespace lockstep {
namespace {

std::string leftOut(std::span<const RejectedRow> rows, std::string_view noun)
{
    return std::format("{} {} left out. {} line {} of {}: {}.", counted(countOf(rows), noun),
                       rows.size() == 1 ? "was" : "were", rows.size() == 1 ? "It is at" : "The first is at",
                       rows.front().line, rows.front().file, rows.front().reason);
}

} // namespace

std::string describeDataset(const Dataset& dataset)
{
    if (dataset.log)
        return describeLog(*dataset.log);
    const ImportedGraph& graph = *dataset.graph;
    return std::format("{}, {} and {}; {}", counted(graph.nodeCount(), "node"),
                       counted(countOf(graph.edges), "edge"), counted(graph.features.columns, "feature"),
                       graph.normalClass < 0
                           ? "no labels"
                           : std::format("{} normal, of class {}",
                                         withCommas(std::ranges::count(graph.classes, graph.normalClass)),
                                         inQuotes(graph.classNames[graph.normalClass])));
}

std::vector<std::string> dataNotices(const Dataset& dataset)
{
    const Source& source = dataset.source;
    std::vector<std::string> notices;
    if (source.madeUp)
        notices.emplace_back(madeUpNotice);
    const Batch last = dataset.log ? dataset.batches().back() : Batch();
    if (last.rowsRejected > 0 && last.rowsRejected <= countOf(source.rejected))
        notices.push_back(leftOut(std::span(source.rejected).last(last.rowsRejected), "row"));
    if (last.rowsMerged > last.rowsEdited)
        notices.push_back(std::format("{} repeated another and counted once.",
                                      counted(last.rowsMerged - last.rowsEdited, "row")));
    if (last.rowsEdited > 0)
        notices.push_back(
            std::format("{} gave way to an edited version.", counted(last.rowsEdited, "review")));
    if (!dataset.skippedInCatalog.empty())
        notices.push_back(leftOut(dataset.skippedInCatalog, "catalogue row"));
    if (const std::vector<RejectedRow> skipped = dataset.skippedLabels(); !skipped.empty())
        notices.push_back(leftOut(skipped, "label"));
    std::ranges::copy(source.warnings, std::back_inserter(notices));
    std::ranges::copy(labelNotices(dataset), std::back_inserter(notices));
    return notices;
}

} // namespace lockstep
