#include "app/figures/DegreesFigure.h"

#include "app/common/QtText.h"
#include "core/base/Text.h"
#include "core/graph/Graph.h"
#include "views/figures/RatesFigure.h"

#include <cmath>
#include <format>

namespace lockstep {
namespace {

QPolygonF sharesWithAtLeast(std::vector<int> degrees, double decades)
{
    std::ranges::sort(degrees);
    QPolygonF steps;
    int left = countOf(degrees);
    forEachRun(degrees, std::identity(), [&](std::span<const int> run) {
        const double share = 1.0 * left / countOf(degrees);
        if (run.front() > 0)
            steps << QPointF(steps.empty() ? 0 : steps.back().x(), share)
                  << QPointF(std::log10(run.front()) / decades, share);
        left -= countOf(run);
    });
    return steps << QPointF(steps.empty() ? 0 : steps.back().x(), 0);
}

} // namespace

FigurePointer degreesFigure(const Dataset& dataset)
{
    if (!dataset.graph || dataset.graph->edges.empty())
        return std::make_shared<EmptyFigure>("Degrees", dataset.graph
                                                            ? "The graph has no edges."
                                                            : "This is for a graph. A log has a timeline.");
    const std::vector<int> degrees = degreesOf(neighbourMeans(*dataset.graph));
    const int largest = std::ranges::max(degrees);
    Rates rates{.caption = {"Degrees", qt(std::format("Median {}, at most {}; {} without a neighbour",
                                                      withCommas(medianOf(degrees)), withCommas(largest),
                                                      counted(std::ranges::count(degrees, 0), "node")))},
                .xTitle = "Neighbours",
                .yTitle = "Share with at least as many",
                .decades = std::max(1.0, 1.02 * std::log10(largest))};
    const auto add = [&](const QString& name, Ink ink, const std::vector<int>& own) {
        if (own.empty())
            return;
        rates.lines.push_back({name, ink, sharesWithAtLeast(own, rates.decades)});
        rates.caption.legend.push_back({name, ink, LegendEntry::Line});
    };
    const auto [anomalous, normal] = entitiesByClass(dataset.nodeLabels());
    if (countOf(anomalous) + countOf(normal) < countOf(degrees))
        add("All nodes", {Ink::Faint}, degrees);
    add("Normal", {Ink::Honest}, gather(degrees, normal));
    add("Anomalous", {Ink::Flagged}, gather(degrees, anomalous));
    return std::make_shared<RatesFigure>(std::move(rates));
}

} // namespace lockstep
