#include "core/training/Experiment.h"

#include "core/base/Error.h"
#include "core/base/Text.h"
#include "core/training/RunMeasures.h"

#include <cstring>
#include <format>
#include <thread>

namespace lockstep {
namespace {

constexpr std::size_t mostRuns = 100'000;

std::string forShell(const std::string& word)
{
    const auto isPlain = [](unsigned char letter) {
        return std::isalnum(letter) != 0 || std::strchr("=,./_+-", letter) != nullptr;
    };
    return std::ranges::all_of(word, isPlain) ? word : '\'' + join(split(word, '\''), "'\\''") + '\'';
}

std::vector<std::string> sweptBy(const Experiment& experiment)
{
    std::vector<std::string> names(experiment.grid.size());
    std::ranges::transform(experiment.grid, names.begin(), &Experiment::Axis::name);
    return names;
}

std::vector<SettingValues> pointsOf(const Experiment& experiment)
{
    std::vector<SettingValues> points{experiment.settings};
    for (const Experiment::Axis& axis : experiment.grid) {
        if (points.front().contains(axis.name))
            throw InputError(inQuotes(axis.name) +
                             " is given twice. Name each setting once, with --grid or with --set.");
        if (axis.values.empty() || points.size() * axis.values.size() * experiment.seeds > mostRuns)
            throw InputError(std::format("A sweep takes from 1 to {} runs. Give {} some values, or fewer.",
                                         withCommas(mostRuns), inQuotes(axis.name)));
        for (const SettingValues& point : std::exchange(points, {})) {
            for (const std::string& value : axis.values) {
                points.push_back(point);
                points.back()[axis.name] = value;
            }
        }
    }
    return points;
}

/// Whether a run's split is the one that it would get now. One by ring is planned before the rings are known.
bool standsFor(const Split& earlier, const Split& planned)
{
    const auto known = [](const Label& label) { return std::pair(label.entity, label.abusive); };
    return !planned.isBy("ring") ? earlier == planned
                                 : earlier.seed == planned.seed &&
                                       std::ranges::equal(earlier.labels, planned.labels, {}, known, known);
}

std::string claimKeyOf(const Experiment& experiment, const PlannedRun& planned)
{
    return commandLineOf(
        {experiment.model, "", planned.settings.values(), {}, planned.seed, 1, experiment.options}, "");
}

/// Returns the saved run's id, or 0 if a stop cut a sweep's run short.
int trainAndSave(const Model& model, const PlannedRun& planned, const RunOptions& options, Trainer& trainer,
                 const std::function<int(const Project&)>& save)
{
    const Project before = trainer.project();
    if (trainer.train(model, planned.settings, planned.seed, options).summary.ending == Ending::Stopped &&
        !options.swept.empty()) {
        trainer.project() = before;
        return 0;
    }
    try {
        trainer.drawMap(trainer.project().runs.back()->id);
    } catch (const Stopped&) { // NOLINT(bugprone-empty-catch): the run is whole without its map
    }
    return save(trainer.project());
}

} // namespace

std::vector<std::string> valuesIn(std::string_view list)
{
    std::vector<std::string> values;
    for (const std::string& part : split(list, ','))
        if (const std::string_view value = trimmed(part);
            !value.empty() && std::ranges::count(values, value) == 0)
            values.emplace_back(value);
    return values;
}

Experiment experimentOf(const Run& run)
{
    if (run.settings.contains(appliedSetting))
        throw InputError("Its model was trained in another project.");
    const Model& model = findModel(run.model);
    Experiment best{run.model,
                    "",
                    run.settings,
                    {},
                    run.seed,
                    1,
                    {run.split.method, run.split.seed == run.seed ? 0 : run.split.seed, run.continues}};
    std::vector<std::string> presets{""};
    std::ranges::transform(model.presets, std::back_inserter(presets),
                           [](const auto& preset) { return preset.first; });
    for (const std::string& preset : presets) {
        // One choice may imply other defaults, so only what gives the same settings is left out.
        SettingValues named = run.settings;
        for (const auto& entry : run.settings) {
            named.erase(entry.first);
            if (model.settings(preset, named).values() != model.settings({}, run.settings).values())
                named.insert(entry);
        }
        if (named.size() < best.settings.size())
            std::tie(best.preset, best.settings) = std::pair(preset, named);
    }
    return best;
}

bool canRepeat(const Run& run)
{
    try {
        findModel(run.model).settings({}, run.settings);
        return true;
    } catch (const InputError&) {
        return false;
    }
}

Experiment continuationOf(const Run& run)
{
    Experiment next = experimentOf(run);
    next.options.continues = run.id;
    if (run.summary.ending != Ending::Stopped) {
        next.settings["epochs"] = std::to_string(2 * run.history.epochs());
        if (run.summary.keptEpoch < run.history.epochs())
            next.settings["patience"] = "0";
    }
    return next;
}

std::string commandLineOf(const Experiment& experiment, const std::string& project)
{
    std::vector<std::string> words{"lockstep", experiment.grid.empty() ? "train" : "sweep", project,
                                   "--model", experiment.model};
    const auto add = [&](bool isNeeded, const char* option, const std::string& value) {
        if (isNeeded)
            words.insert(words.end(), {option, value});
    };
    add(!experiment.preset.empty(), "--preset", experiment.preset);
    for (const auto& [name, value] : experiment.settings)
        add(true, "--set", std::format("{}={}", name, value));
    for (const Experiment::Axis& axis : experiment.grid)
        add(true, "--grid", std::format("{}={}", axis.name, join(axis.values, ",")));
    add(true, "--seed", std::to_string(experiment.seed));
    add(experiment.seeds > 1, "--seeds", std::to_string(experiment.seeds));
    const RunOptions& options = experiment.options;
    const auto [protocol, method] = protocolAndMethodOf(options.split);
    add(protocol != protocols.front(), "--protocol", protocol);
    add(!method.empty(), "--split", method);
    add(options.splitSeed > 0, "--split-seed", std::to_string(options.splitSeed));
    add(options.continues > 0, "--continue", std::to_string(options.continues));
    std::ranges::transform(words, words.begin(), forShell);
    return join(words, " ");
}

int finishedRun(const Experiment& experiment, const SettingValues& settings, std::uint64_t seed,
                const Project& project)
{
    for (const auto& run : project.runs) {
        if (run->changesSince > 0 || run->swept.empty() || run->seed != seed ||
            run->model != experiment.model || run->settings != settings || run->swept != sweptBy(experiment))
            continue;
        const Split split =
            makeSplit(*project.dataset, experiment.options.split, experiment.options.seedOfSplit(seed));
        if (run->split.method == split.method && standsFor(run->split, split))
            return run->id;
    }
    return 0;
}

RunOptions runOptionsOf(const Experiment& experiment)
{
    RunOptions options = experiment.options;
    options.swept = sweptBy(experiment);
    return options;
}

std::vector<PlannedRun> plan(const Experiment& experiment, const Project& project)
{
    const Model& model = findModel(experiment.model);
    model.requireSuited(*project.dataset);
    makeSplit(*project.dataset, experiment.options.split, 1); // throws if the dataset does not allow it
    const std::vector<SettingValues> points = pointsOf(experiment);
    std::vector<PlannedRun> runs;
    for (std::uint64_t seed = experiment.seed; seed < experiment.seed + experiment.seeds; ++seed) {
        for (const SettingValues& point : points) {
            PlannedRun planned{model.settings(experiment.preset, point), seed};
            planned.done = finishedRun(experiment, planned.settings.values(), planned.seed, project);
            runs.push_back(std::move(planned));
        }
    }
    return runs;
}

std::vector<int> carryOut(const Experiment& experiment, Trainer& trainer,
                          const std::function<int(const Project&)>& save,
                          const std::function<bool(const std::string&)>& claim)
{
    const Progress& progress = trainer.monitor().progress;
    RunOptions options = runOptionsOf(experiment);
    std::vector<PlannedRun> runs = plan(experiment, trainer.project());
    const auto countLeft = [&] { return std::ranges::count(runs, 0, &PlannedRun::done); };
    bool isStopped = false;
    // What another program has claimed is passed over, and taken up in a later round if that one dies.
    while (!isStopped && countLeft() > 0) {
        for (PlannedRun& planned : runs) {
            if (isStopped || planned.done > 0 ||
                (claim && !options.swept.empty() && !claim(claimKeyOf(experiment, planned))))
                continue;
            options.place = runs.size() > 1
                                ? std::format(" ({} of {})", countOf(runs) - countLeft() + 1, runs.size())
                                : "";
            planned.done =
                finishedRun(experiment, planned.settings.values(), planned.seed, trainer.project());
            if (planned.done == 0)
                planned.done = trainAndSave(findModel(experiment.model), planned, options, trainer, save);
            isStopped = planned.done == 0 || progress.stop.stop_requested();
        }
        if (!isStopped && countLeft() > 0) {
            progress.report("Waiting for the runs of another sweep", 0);
            std::this_thread::sleep_for(std::chrono::milliseconds(200));
            isStopped = progress.stop.stop_requested();
        }
    }
    std::vector<int> ids;
    for (const PlannedRun& planned : runs)
        if (planned.done > 0)
            ids.push_back(planned.done);
    return ids;
}

std::string defaultModelFor(const Dataset& dataset, const std::string& split)
{
    const std::string protocol = protocolAndMethodOf(split).first;
    if (protocol == "supervised")
        return learningModel;
    return dataset.log || (protocol == "paper" && !dataset.nodeLabels().empty()) ? defaultSphereModel
                                                                                 : contrastModel;
}

} // namespace lockstep
