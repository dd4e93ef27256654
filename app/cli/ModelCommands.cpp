#include "app/cli/Commands.h"
#include "app/common/DefaultPaths.h"
#include "app/common/Devices.h"
#include "app/common/Wording.h"
#include "app/reports/Reports.h"
#include "core/analysis/Analysis.h"
#include "core/analysis/Import.h"
#include "core/base/Text.h"
#include "core/store/ProjectFile.h"

#include <format>

namespace lockstep {
namespace {

Devices devicesFor(const Arguments& arguments, Console& console)
{
    return {arguments.device, [&console](const std::string& notice) { console.say(notice); }};
}

AnalysisOptions analysisOptions(const Arguments& arguments)
{
    AnalysisOptions options{.seed = arguments.seed};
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

CommandOutput describeAnalysis(const Project& project, const std::filesystem::path& path,
                               bool hasAppended = false)
{
    CommandOutput output;
    output.addProject(project, hasAppended);
    if (project.findings)
        output.addFindings(project);
    else
        output.addRuns(*project.dataset, {project.runs.back().get()});
    output.addFile("project", "Saved in", path);
    return output;
}

/// A project to analyse, and its file. An import is saved first, so that it outlasts an analysis that is cut
/// short.
std::pair<Project, ProjectFile> prepare(const Arguments& arguments, const Progress& progress)
{
    const ImportOptions& options = arguments.import;
    const bool isProject = arguments.inputs.size() == 1 && ProjectFile(arguments.input).looksLikeProject();
    if (isProject && (!options.columns.empty() || !options.keep.empty() || !options.modes.empty() ||
                      !options.dateFormat.empty() || arguments.append))
        throw InputError("--column, --keep, --mode, --date-format and --append speak of a log, but " +
                         arguments.input.string() + " is a project. Give the log instead.");
    std::error_code ignored;
    const bool inPlace =
        isProject &&
        (arguments.output.empty() || std::filesystem::equivalent(arguments.input, arguments.output, ignored));
    const ProjectFile file(inPlace ? arguments.input : arguments.output);
    if (inPlace)
        file.requireWritable();
    else
        requireRoomForProject(arguments);

    const Project before = isProject          ? ProjectFile(arguments.input).load()
                           : arguments.append ? file.load()
                                              : Project();
    const Project project =
        before.dataset
            ? extended(before, isProject ? Paths() : arguments.inputs, options, progress)
            : Project{std::make_shared<const Dataset>(readInput(arguments.inputs, options, progress))};
    largeEnough(project.dataset);
    if (inPlace || arguments.append)
        file.saveChanges(before, project);
    else
        file.create(project);
    return {project, file};
}

Project analyseAndSave(Project before, const ProjectFile& file, const Devices& devices,
                       const AnalysisOptions& options, Console& console)
{
    WorkMark mark(file);
    mark.start(Interruption::analysis, 0);
    std::erase_if(before.interruptions,
                  [](const Interruption& lost) { return lost.work == Interruption::analysis; });
    Project project = (before.dataset->graph ? analyzeGraph : analyze)(before, devices.backends(), options,
                                                                       {console.progress()});
    file.saveChanges(before, project);
    return project;
}

} // namespace

std::filesystem::path prepareSample(const Arguments& arguments)
{
    std::filesystem::path path = arguments.output.empty() ? samplePath(arguments.seed) : arguments.output;
    if (!arguments.output.empty())
        requireRoomForProject(arguments);
    if (arguments.force || !arguments.output.empty() || !std::filesystem::exists(path))
        createSample(path, arguments.seed);
    return path;
}

CommandOutput demoCommand(const Arguments& arguments, Console& console)
{
    const Devices devices = devicesFor(arguments, console);
    const ProjectFile file(prepareSample(arguments));
    Project project = file.load();
    if (!project.findings || !project.findings->complete)
        project = analyseAndSave(project, file, devices, {.seed = arguments.seed}, console);
    CommandOutput output = describeAnalysis(project, file.path());
    const std::filesystem::path report =
        file.path().parent_path() / (file.path().stem().string() + "-report.html");
    exportReport(makeReport(Workbench(project), {.time = timeNow()}), report);
    output.addFile("report", "The report is", report);
    return output;
}

CommandOutput analyzeCommand(const Arguments& arguments, Console& console)
{
    const Devices devices = devicesFor(arguments, console);
    const AnalysisOptions options = analysisOptions(arguments);
    const auto [project, file] = prepare(arguments, console.progress());
    return describeAnalysis(analyseAndSave(project, file, devices, options, console), file.path(),
                            arguments.append);
}

CommandOutput trainCommand(const Arguments& arguments, Console& console)
{
    const Devices devices = devicesFor(arguments, console);
    Experiment experiment = arguments.experiment;
    experiment.seed = arguments.seed;
    const Model& model = findModel(experiment.model);
    model.settings(experiment.preset, experiment.settings); // a slip should not wait for the project
    const ProjectFile file(arguments.input);
    file.requireWritable();
    WorkMark mark(file);
    Trainer trainer(file.load(), devices.backends(),
                    {.progress = console.progress(), .onStart = std::bind_front(&WorkMark::start, &mark)});

    const Dataset& dataset = *trainer.project().dataset;
    std::vector<std::string> notices = model.usesLabels ? labelNotices(dataset) : std::vector<std::string>();
    if (model.name == learningModel && dataset.labels == Labels())
        notices.emplace_back(
            "There are no labels to learn from, so the scores are the unsupervised ranking.");

    std::vector<std::shared_ptr<const Run>> added;
    const std::vector<int> ids =
        carryOut(experiment, trainer, [&](const Project& before, const Project& after) {
            auto run = std::make_shared<Run>(*after.runs.back());
            run->id = file.saveChanges(before, after).front();
            added.push_back(run);
            return run->id;
        });
    std::vector<const Run*> runs(ids.size());
    std::ranges::transform(ids, runs.begin(), [&](int id) {
        const auto found = std::ranges::find(added, id, &Run::id);
        return found != added.end() ? found->get() : &trainer.project().run(id);
    });

    CommandOutput output;
    output.addRuns(dataset, runs, experiment.grid.empty());
    if (runs.size() > added.size())
        output.addLine(std::format("{} of the {} had been finished before.", runs.size() - added.size(),
                                   counted(countOf(runs), "run")));
    if (runs.size() > 1 || !experiment.grid.empty())
        output.addComparison(dataset, runs);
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
