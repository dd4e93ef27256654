#include "app/figures/SweepFigure.h"

#include "app/common/QtText.h"
#include "core/training/RunMeasures.h"

#include <format>

namespace lockstep {
namespace {

/// Empty for a setting that it lacks.
std::string valueIn(const Run& run, const std::string& setting)
{
    return run.settings.contains(setting) ? run.settings.at(setting) : "";
}

/// Numbers by their size, and anything else as it came.
QStringList valuesOf(const Runs& runs, const std::string& setting)
{
    QStringList values;
    for (const Run* run : runs)
        values.append(qt(valueIn(*run, setting)));
    values.removeDuplicates();
    std::ranges::stable_sort(values, {}, [](const QString& value) { return value.toDouble(); });
    return values;
}

Heatmap::Cell cellOf(const Runs& runs, const QString& name, const std::function<double(const Run*)>& aucOf)
{
    if (runs.empty())
        return {{}, "–", {name, "Not run yet"}};
    std::vector<double> aucs(runs.size());
    std::ranges::transform(runs, aucs.begin(), [&](const Run* run) { return 100 * aucOf(run); });
    const auto [mean, spread] = meanAndSpreadOf(aucs);
    return {mean,
            qt(std::format("{:.1f}", mean)),
            {name, qt(runs.size() > 1 ? std::format("{:.1f} ± {:.1f} over {}", mean, spread,
                                                    counted(countOf(runs), "run"))
                                      : std::format("{:.1f}, of one run", mean))}};
}

} // namespace

FigurePointer sweepFigure(const Runs& runs, const Dataset* dataset, std::vector<Runs>* cells)
{
    const Runs tested = filtered(runs, [](const Run* run) { return run->testAuc && !run->swept.empty(); });
    const bool validates =
        dataset != nullptr && (tested.empty() || validationAucOf(*dataset, *tested.front()));
    const QString title = validates ? "Validation AUC, %" : "Test AUC, %";
    const auto aucOf = [&](const Run* run) {
        return (validates ? validationAucOf(*dataset, *run) : run->testAuc).value_or(0);
    };
    if (tested.empty())
        return std::make_shared<EmptyFigure>(title,
                                             "This takes a sweep on labelled data. Give a new run several "
                                             "values of a setting, as in depth 1,2,3 and width 16,32.");
    std::vector<std::string> axes = tested.front()->swept;
    if (axes.size() == 1)
        axes.insert(axes.begin(), "");
    Heatmap heatmap{{title}, qt(axes[0]), qt(axes[1]), valuesOf(tested, axes[0]), valuesOf(tested, axes[1])};
    std::vector<int> counts;
    for (const QString& row : heatmap.rows) {
        for (const QString& column : heatmap.columns) {
            const Runs own = filtered(tested, [&](const Run* run) {
                return qt(valueIn(*run, axes[0])) == row && qt(valueIn(*run, axes[1])) == column;
            });
            heatmap.cells.push_back(cellOf(
                own, QString("%1 %2 %3 %4").arg(heatmap.rowTitle, row, heatmap.columnTitle, column).trimmed(),
                aucOf));
            counts.push_back(countOf(own));
            if (cells != nullptr)
                cells->push_back(own);
        }
    }
    const auto [fewest, most] = std::ranges::minmax(counts);
    heatmap.caption.subtitle =
        qt(std::format("{}, mean of {}{} a cell{}", tested.front()->model,
                       fewest < most ? withCommas(fewest) + " to " : "", counted(most, "run"),
                       axes.size() > 2 ? ", over " + listInWords(std::span(axes).subspan(2)) + " too" : ""));
    heatmap.caption.subtitle += validates || dataset == nullptr
                                    ? "; chance is 50"
                                    : "; chance is 50. No labels validate, so choose no setting by this";
    return std::make_shared<HeatmapFigure>(std::move(heatmap));
}

} // namespace lockstep
