#include "app/common/RunComparison.h"

#include "app/common/Wording.h"
#include "core/base/Text.h"
#include "core/training/RunMeasures.h"

#include <format>

namespace lockstep {
namespace {

using Cells = std::vector<std::string>;

template <typename Items, typename Value>
MeanAndSpread over(const Items& items, Value value)
{
    std::vector<double> values(items.size());
    std::ranges::transform(items, values.begin(),
                           [&](const auto& item) { return static_cast<double>(std::invoke(value, item)); });
    return meanAndSpreadOf(values);
}

Cells measuresOf(const Dataset& dataset, const std::vector<const Run*>& runs)
{
    std::vector<TestMeasures> measures;
    for (const Run* run : runs)
        if (const std::optional<TestMeasures> own = testMeasuresOf(dataset, *run))
            measures.push_back(*own);
    std::vector<double> validated;
    for (const Run* run : runs)
        if (const std::optional<double> auc = validationAucOf(dataset, *run))
            validated.push_back(*auc);
    const auto cellOf = [](const auto& items, auto measure) {
        const auto [mean, spread] = over(items, measure);
        return items.empty()       ? "–"
               : items.size() == 1 ? std::format("{:.3f}", mean)
                                   : std::format("{:.3f} ± {:.3f}", mean, spread);
    };
    Cells cells{cellOf(validated, std::identity())};
    for (const auto measure : {&TestMeasures::auc, &TestMeasures::averagePrecision, &TestMeasures::recallAtK})
        cells.push_back(cellOf(measures, measure));
    cells.push_back(
        measures.empty() ? "–" : std::format("0.5; {:.3f}", over(measures, &TestMeasures::chance).mean));
    const auto mean = [&](auto figure) {
        return over(runs, [&](const Run* run) { return run->summary.*figure; }).mean;
    };
    const double seconds = mean(&TrainingSummary::seconds);
    const double scoring = mean(&TrainingSummary::scoringSeconds);
    const std::int64_t parameters = std::llround(mean(&TrainingSummary::parameters));
    cells.insert(cells.end(),
                 {seconds > 0 ? roughly(seconds) : "–", scoring > 0 ? roughly(1000 * scoring) : "–",
                  parameters > 0 ? withCommas(parameters) : "–"});
    return cells;
}

} // namespace

std::vector<Cells> comparisonOf(const Dataset& dataset, std::span<const Run* const> runs, bool hasRoom)
{
    Cells differing = differingSettings(runs);
    if (!hasRoom && differing.size() > 3)
        differing.clear();
    const bool splitsDiffer = std::ranges::any_of(
        runs, [&](const Run* run) { return run->split.method != runs.front()->split.method; });
    std::vector<Cells> rows{{"Model", "Seeds", "Validation AUC", "Test AUC", "AP", "Recall at k", "Chance",
                             "Training, s", "Scoring, ms", "Parameters"}};
    append(rows.front(), differing);
    if (splitsDiffer)
        rows.front().emplace_back("Split");
    for (const std::vector<const Run*>& repeats : groupedRepeats(runs)) {
        const Run& first = *repeats.front();
        Cells& row = rows.emplace_back(Cells{modelName(first), withCommas(countOf(repeats))});
        append(row, measuresOf(dataset, repeats));
        for (const std::string& name : differing)
            row.push_back(first.settings.contains(name) ? first.settings.at(name) : "–");
        if (splitsDiffer)
            row.push_back(first.split.method);
    }
    // Where a few settings tell the rows apart, they come first.
    for (Cells& row : differing.size() <= 3 ? std::span(rows) : std::span<Cells>())
        std::rotate(row.begin() + 1, row.begin() + 10, row.end());
    return rows;
}

} // namespace lockstep
