#include "core/training/RunMeasures.h"

#include "core/base/Text.h"
#include "core/eval/Auc.h"
#include "core/eval/Retrieval.h"
#include "core/training/Settings.h"

#include <format>

namespace lockstep {
namespace {

/// " of the sellers", or nothing for a graph.
std::string ofTask(const std::string& metric)
{
    const std::string task = metric.substr(metric.rfind('_') + 1);
    return task == "nodes" ? "" : " of the " + task;
}

void warnOfCollapse(const Run& run, const std::string& metric, std::vector<std::string>& warnings)
{
    constexpr float tiny = 1e-3F;
    const std::vector<float> reach = run.history.series(metric);
    if (reach.back() <= tiny * std::ranges::max(reach))
        warnings.push_back(
            std::format("The embedding{} has collapsed: 99% of the training nodes lie within {:.1g} of the "
                        "centre, against {:.2g} earlier. Train for fewer epochs, or use oc-anchored.",
                        ofTask(metric), reach.back(), std::ranges::max(reach)));
}

void warnOfOldPeak(const Run& run, const std::string& metric, std::vector<std::string>& warnings)
{
    constexpr int leastAge = 50;
    constexpr float leastFall = 0.02F;
    const std::vector<float> auc = run.history.series(metric);
    const int peak = static_cast<int>(std::ranges::max_element(auc) - auc.begin()) + 1;
    const bool isRunning = run.summary.ending == Ending::Running;
    const int used = isRunning ? countOf(auc) : std::clamp(run.summary.keptEpoch, 1, countOf(auc));
    if (used - peak >= std::max(leastAge, used / 4) && auc[peak - 1] - auc[used - 1] >= leastFall)
        warnings.push_back(
            std::format("The validation AUC{} peaked long ago: {:.3f} at epoch {}, against {:.3f} {}. Stop "
                        "earlier, or let only the AUC count as an improvement.",
                        ofTask(metric), auc[peak - 1], withCommas(peak), auc[used - 1],
                        isRunning ? "now" : "in the kept state"));
}

SettingValues without(SettingValues settings, std::span<const std::string> names)
{
    for (const std::string& name : names)
        settings.erase(name);
    return settings;
}

} // namespace

std::optional<TestMeasures> testMeasuresOf(const Dataset& dataset, const Run& run)
{
    const std::vector<float> scores = run.nodeScores();
    const auto [anomalous, normal] = testedNodes(dataset, run.split);
    const double auc = scores.empty() ? NAN : areaUnderRoc(scores, anomalous, normal);
    if (std::isnan(auc))
        return std::nullopt;
    return TestMeasures{auc, averagePrecision(scores, anomalous, normal), countOf(anomalous),
                        recallAt(countOf(anomalous), scores, anomalous, normal)};
}

std::optional<double> testAucOf(const Dataset& dataset, const Run& run)
{
    const std::optional<TestMeasures> measures = testMeasuresOf(dataset, run);
    return measures ? std::optional(measures->auc) : std::nullopt;
}

std::vector<TestPoint> testCurveOf(const Dataset& dataset, const Run& run)
{
    if (!run.testAuc)
        return {};
    const auto [anomalous, normal] = testedNodes(dataset, run.split);
    const auto share = [](int part, int whole) {
        return static_cast<float>(part) / static_cast<float>(whole);
    };
    const std::vector<Cut> cuts = cutsOf(run.nodeScores(), anomalous, normal);
    std::vector<TestPoint> points(cuts.size());
    std::ranges::transform(cuts, points.begin(),
                           [&, negatives = countOf(normal), positives = countOf(anomalous)](const Cut& cut) {
                               return TestPoint{share(cut.all - cut.positives, negatives),
                                                share(cut.positives, positives),
                                                share(cut.positives, cut.all)};
                           });
    return points;
}

std::vector<std::string> warningsOf(const Run& run)
{
    std::vector<std::string> warnings;
    if (run.changesSince > 0)
        warnings.emplace_back(
            "It was trained before the data last changed. Whoever has come since has its lowest score.");
    if (run.summary.ending == Ending::Diverged)
        warnings.emplace_back("The loss ran away, so an earlier state was kept. Lower the learning rate.");
    for (const std::string& metric :
         run.history.epochs() > 0 ? run.history.metrics : std::vector<std::string>()) {
        if (metric.starts_with("distance_p99_"))
            warnOfCollapse(run, metric, warnings);
        else if (metric.starts_with("validation_auc_") && run.settings.contains("improvement"))
            warnOfOldPeak(run, metric, warnings);
    }
    if (run.summary.deadUnits > 0 && 4 * run.summary.deadUnits >= run.summary.hiddenUnits)
        warnings.push_back(std::format(
            "{} of the {} are dead: they are 0 for every node. Lower the learning rate, or use fewer layers.",
            withCommas(run.summary.deadUnits), counted(run.summary.hiddenUnits, "ReLU unit")));
    if (run.model == "oc-anchored" && !run.graphScores.empty() && run.split.labels.empty())
        warnings.emplace_back("Without labels every node trains, and oc-anchored has nothing to push out. "
                              "Its scores mean little.");
    return warnings;
}

bool areRepeats(const Run& first, const Run& second)
{
    return first.model == second.model && first.settings == second.settings &&
           first.split.method == second.split.method && first.name == second.name &&
           first.continues == second.continues && first.changesSince == second.changesSince;
}

std::vector<std::vector<const Run*>> groupedRepeats(std::span<const Run* const> runs)
{
    std::vector<std::vector<const Run*>> groups;
    for (const Run* run : runs) {
        // The same seed again is no new draw, and would narrow the spread.
        const auto group = std::ranges::find_if(groups, [&](const auto& some) {
            return areRepeats(*some.front(), *run) && std::ranges::count(some, run->seed, &Run::seed) == 0;
        });
        (group == groups.end() ? groups.emplace_back() : *group).push_back(run);
    }
    return groups;
}

std::vector<std::string> differingSettings(std::span<const Run* const> runs)
{
    SettingValues first;
    std::vector<std::string> names;
    for (const Run* run : runs)
        for (const auto& [name, value] : run->settings)
            if (first.try_emplace(name, value).first->second != value)
                names.push_back(name);
    sortUnique(names);
    return names;
}

std::vector<const Run*> sweepOf(const Project& project, const Run& run)
{
    std::vector<const Run*> runs;
    for (const auto& other : project.runs)
        if (!run.swept.empty() && other->swept == run.swept && other->model == run.model &&
            other->split.method == run.split.method && other->changesSince == run.changesSince &&
            without(other->settings, run.swept) == without(run.settings, run.swept))
            runs.push_back(other.get());
    return runs;
}

MeanAndSpread meanAndSpreadOf(std::span<const double> values)
{
    const double mean = std::reduce(values.begin(), values.end()) / countOf(values);
    const double squares =
        std::transform_reduce(values.begin(), values.end(), 0.0, std::plus(),
                              [mean](double value) { return (value - mean) * (value - mean); });
    return {mean, std::sqrt(squares / std::max(countOf(values) - 1, 1))};
}

} // namespace lockstep
