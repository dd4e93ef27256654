#include "app/cli/Commands.h"
#include "app/common/DefaultPaths.h"
#include "app/common/Wording.h"
#include "app/reports/Reports.h"
#include "core/analysis/Analysis.h"
#include "core/base/Text.h"
#include "core/devices/Devices.h"
#include "core/session/Import.h"
#include "core/session/Outputs.h"
#include "core/training/RunMeasures.h"

#include <format>

namespace lockstep {
namespace {

Devices devicesFor(const Arguments& arguments, Console& console)
{
    return {arguments.device, thisInstallation(),
            [&console](const std::string& notice) { console.say(notice); }};
}

AnalysisOptions analysisOptions(const Arguments& arguments)
{
    AnalysisOptions options{.seed = arguments.seed, .protocol = arguments.protocol};
    for (const std::string& model : arguments.moreModels)
        options.settings[model] = {};
    for (const auto& [name, value] : arguments.experiment.settings) {
        const std::size_t dot = name.find('.');
        if (dot == std::string::npos)
            throw InputError(std::format(
                "--set {} does not say for which model. Write it as in --set cp.rank=16.", inQuotes(name)));
        options.settings[name.substr(0, dot)][name.substr(dot + 1)] = value;
    }
    for (const auto& [model, given] : options.settings)
        findModel(model).settings({}, given); // a slip should not wait for the import
    return options;
}

CommandOutput describeAnalysis(const Session& session, bool hasAppended = false)
{
    const Workbench bench = session.state().bench;
    const Project& project = bench.project();
    CommandOutput output;
    output.addProject(project, hasAppended);
    if (project.findings)
        output.addFindings(bench);
    else
        output.addRuns(*project.dataset, {project.runs.back().get()});
    output.addFile("project", "Saved in", session.path());
    return output;
}

} // namespace

std::pair<std::filesystem::path, std::optional<std::filesystem::path>>
prepareSample(const Arguments& arguments, Console& console)
{
    Destination destination = destinationOf(arguments);
    if (arguments.output.empty())
        destination.path = samplePath(arguments.seed);
    std::optional<std::filesystem::path> backup;
    if (arguments.output.empty() && !arguments.force)
        createSampleIfAbsent(destination.path, arguments.seed);
    else
        backup = createSample(destination, arguments.seed);
    announceBackup(backup, console);
    return {destination.path, backup};
}

CommandOutput demoCommand(const Arguments& arguments, Console& console)
{
    const Devices devices = devicesFor(arguments, console);
    const auto [path, backup] = prepareSample(arguments, console);
    const Session session = Session::open(path);
    if (session.needsAnalysis())
        session.analyse(devices.backends(), {.seed = arguments.seed}, console.progress());

    CommandOutput output = describeAnalysis(session);
    const std::filesystem::path report = path.parent_path() / (path.stem().string() + "-report.html");
    output.addBackup(backup);
    requireReplaceable(report, path);
    exportReport(makeReport(session.state().bench, {.time = timeNow()}), report);
    output.addFile("report", "The report is", report);
    return output;
}

CommandOutput analyzeCommand(const Arguments& arguments, Console& console)
{
    const Devices devices = devicesFor(arguments, console);
    const AnalysisOptions options = analysisOptions(arguments);
    // The import is saved first, so that it outlasts an analysis that is cut short.
    const Imported imported =
        importInto(destinationOf(arguments), {arguments.inputs, arguments.import, true}, console.progress());
    announceBackup(imported.backup, console);
    imported.session.analyse(devices.backends(), options, console.progress());
    CommandOutput output = describeAnalysis(imported.session, arguments.append);
    output.addBackup(imported.backup);
    return output;
}

CommandOutput scoreCommand(const Arguments& arguments, Console& console)
{
    const Devices devices = devicesFor(arguments, console);
    const Session session = Session::open(arguments.input);
    const int id = session.score(loadProject(arguments.from), arguments.run.value_or(0),
                                 *devices.backends().current, console.progress());
    const Project project = session.project();
    const std::vector<float> scores = project.run(id).nodeScores();
    const auto outside = std::ranges::count_if(scores, [](float score) { return score > 0; });
    CommandOutput output;
    output.addRuns(*project.dataset, {&project.run(id)});
    output.addLine(std::format("{} of {} lie outside the sphere. `lockstep export PROJECT nodes --run {} -o "
                               "FILE.csv` lists the scores.",
                               withCommas(outside), counted(countOf(scores), "node"), id));
    output.json()["outside"] = outside;
    return output;
}

CommandOutput trainCommand(const Arguments& arguments, Console& console)
{
    const Devices devices = devicesFor(arguments, console);
    Experiment experiment = arguments.experiment;
    experiment.seed = arguments.seed;
    if (experiment.model != autoModel) // a slip should not wait for the project
        findModel(experiment.model).settings(experiment.preset, experiment.settings);
    const Session session = Session::open(arguments.input);
    if (experiment.model == autoModel)
        experiment.model = defaultModelFor(*session.project().dataset, experiment.options.split);
    const Model& model = findModel(experiment.model);
    const int firstNewRun = session.project().nextRunId();
    const std::vector<int> ids = session.train(experiment, devices.backends(), console.progress());
    const Project project = session.project();
    const Dataset& dataset = *project.dataset;
    std::vector<std::string> notices = model.usesLabels ? labelNotices(dataset) : std::vector<std::string>();
    if (model.name == learningModel && dataset.nodeLabels().empty())
        notices.emplace_back(
            "There are no labels to learn from, so the scores are the unsupervised ranking.");

    std::vector<const Run*> runs(ids.size());
    std::ranges::transform(ids, runs.begin(), [&](int id) { return &project.run(id); });

    CommandOutput output;
    output.addRuns(dataset, runs, experiment.grid.empty());
    if (const auto finished = std::ranges::count_if(ids, [&](int id) { return id < firstNewRun; });
        finished > 0)
        output.addLine(
            std::format("{} of the {} had been finished before.", finished, counted(countOf(runs), "run")));
    if (runs.size() > 1 || !experiment.grid.empty())
        output.addComparison(dataset, runs);
    // A sweep's runs have no lines of their own.
    for (const std::string& warning :
         experiment.grid.empty() || runs.empty() ? std::vector<std::string>() : idleSettingsOf(*runs.front()))
        if (std::ranges::all_of(runs, [&](const Run* other) {
                return std::ranges::count(idleSettingsOf(*other), warning) > 0;
            }))
            notices.push_back(warning);
    output.json()["warnings"] = notices;
    for (const std::string& notice : notices)
        output.addWrapped({}, notice);
    double aucSum = 0;
    for (const Run* run : runs)
        aucSum += run->testAuc.value_or(NAN);
    output.json()["mean_test_auc"] = aucSum / countOf(runs); // NaN is written as null
    if (std::isnan(aucSum))
        output.addLine("There is no AUC, since the held-out labels lack one of the two classes.");
    return output;
}

} // namespace lockstep
