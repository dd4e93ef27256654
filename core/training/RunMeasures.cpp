#include "core/training/RunMeasures.h"

#include "core/base/Text.h"
#include "core/eval/Auc.h"
#include "core/eval/Retrieval.h"
#include "core/training/Registry.h"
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

/// How many of the labelled normal nodes each tested one stands for, if each tested anomaly stands for one.
double perNormalOf(const Dataset& dataset, const Split& split, const LabelledNodes& tested)
{
    if (dataset.log && split.method != "few-normals")
        return 1;
    const std::vector<Label> labels = filtered(dataset.nodeLabels(), [&](const Label& label) {
        return !dataset.log ||
               dataset.log->entityOf(label.entity).kind == dataset.log->entityOf(tested.normal.front()).kind;
    });
    const double anomalous = std::max(countAbusive(labels), 1);
    return std::max(countOf(labels) - anomalous, 1.0) / anomalous * countOf(tested.anomalous) /
           countOf(tested.normal);
}

/// The settings that a sweep varied, and those that follow from their values.
std::vector<std::string> variedIn(const Run& one, const Run& other)
{
    std::vector<std::string> names = one.swept;
    const auto model = std::ranges::find(allModels(), one.model, &Model::name);
    for (const Run* run : {&one, &other})
        for (const std::string& name : one.swept)
            if (model != allModels().end() && run->settings.contains(name))
                for (const auto& implied : model->impliedBy(name, run->settings.at(name)))
                    names.push_back(implied.first);
    return names;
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
    const LabelledNodes tested = testedNodes(dataset, run.split);
    const auto& [anomalous, normal] = tested;
    const double auc = scores.empty() ? NAN : areaUnderRoc(scores, anomalous, normal);
    if (std::isnan(auc))
        return std::nullopt;
    const double perNormal = perNormalOf(dataset, run.split, tested);
    const int k = countOf(anomalous);
    return TestMeasures{auc, averagePrecision(scores, anomalous, normal, perNormal), k,
                        recallAt(k, scores, anomalous, normal, perNormal),
                        k / (k + perNormal * countOf(normal))};
}

std::optional<double> validationAucOf(const Dataset& dataset, const Run& run)
{
    const std::vector<float> scores = run.nodeScores();
    const std::vector<Label> labels = labelsIn(run.split.labels, {Part::Validation});
    for (const OneClassTask& task : oneClassTasks(dataset, run.split)) {
        const std::vector<Label> own = filtered(
            labels, [&](const Label& label) { return placeIn(task.nodes, label.entity).has_value(); });
        if (const auto [anomalous, normal] = entitiesByClass(own); hasBothClasses(own) && !scores.empty())
            return areaUnderRoc(scores, anomalous, normal);
    }
    return std::nullopt;
}

std::vector<const Run*> bestOnValidation(const Dataset& dataset, std::span<const Run* const> runs)
{
    std::vector<const Run*> best;
    double highest = -1;
    for (const std::vector<const Run*>& repeats : groupedRepeats(runs)) {
        double mean = 0;
        for (const Run* run : repeats)
            mean += validationAucOf(dataset, *run).value_or(NAN) / countOf(repeats);
        if (mean > highest)
            std::tie(best, highest) = std::pair(repeats, mean);
    }
    return best;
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
    const LabelledNodes tested = testedNodes(dataset, run.split);
    const auto& [anomalous, normal] = tested;
    const double perNormal = perNormalOf(dataset, run.split, tested);
    const auto share = [](int part, int whole) {
        return static_cast<float>(part) / static_cast<float>(whole);
    };
    const std::vector<Cut> cuts = cutsOf(run.nodeScores(), anomalous, normal);
    std::vector<TestPoint> points(cuts.size());
    std::ranges::transform(cuts, points.begin(),
                           [&, negatives = countOf(normal), positives = countOf(anomalous)](const Cut& cut) {
                               return TestPoint{share(cut.all - cut.positives, negatives),
                                                share(cut.positives, positives),
                                                static_cast<float>(cut.positives / cut.weight(perNormal))};
                           });
    return points;
}

std::vector<std::string> idleSettingsOf(const Run& run)
{
    std::vector<std::string> warnings;
    const auto model = std::ranges::find(allModels(), run.model, &Model::name);
    if (model == allModels().end() || run.summary.ending == Ending::Running ||
        run.settings.contains(appliedSetting))
        return warnings;
    const bool validates = std::ranges::any_of(
        run.history.metrics, [](const std::string& metric) { return metric.starts_with("validation_"); });
    for (const Parameter& parameter : model->parameters) {
        const auto own = run.settings.find(parameter.name);
        const bool isSwept = std::ranges::count(run.swept, parameter.name) > 0;
        if (own == run.settings.end() || (!isSwept && model->offers(parameter, own->second)))
            continue;
        if (const std::string cause =
                model->whyIdle(parameter, run.settings, {run.graphScores.empty(), validates});
            !cause.empty())
            warnings.push_back(std::format("The setting {} has no effect, since {}.", parameter.name, cause));
        else if (isSwept && parameter.keepsOrder)
            warnings.push_back(
                std::format("The setting {} moves only the radius of {}, so no AUC can change with it.",
                            parameter.name, run.model));
    }
    return warnings;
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
    if (run.model == "oc-anchored" && !run.graphScores.empty() &&
        labelsIn(run.split.labels, {Part::Training}).empty() && !run.settings.contains(appliedSetting))
        warnings.emplace_back("Without labels every node trains, and oc-anchored has nothing to push out. "
                              "Its scores mean little. Use oc-contrast.");
    append(warnings, idleSettingsOf(run));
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
            without(other->settings, variedIn(run, *other)) == without(run.settings, variedIn(run, *other)))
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
