#include "app/cli/Commands.h"
#include "app/figures/ProjectFigures.h"
#include "app/reports/Reports.h"
#include "core/analysis/Import.h"
#include "core/analysis/tables/RingTables.h"
#include "core/analysis/tables/Tables.h"
#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/store/ProjectFile.h"
#include "core/training/ImportedRun.h"
#include "views/Export.h"

#include <format>
#include <set>

namespace lockstep {
namespace {

namespace fs = std::filesystem;

void requireNotAnInput(const Arguments& arguments)
{
    std::error_code ignored;
    const ImportOptions& options = arguments.import;
    Paths inputs{arguments.input, options.catalog, options.labels, options.edges, options.split};
    append(inputs, arguments.inputs);
    for (const fs::path& input : inputs)
        if (fs::equivalent(input, arguments.output, ignored))
            throw InputError(arguments.output.string() +
                             " is also the file that is being read. Give -o another name.");
}

} // namespace

void requireRoomForProject(const Arguments& arguments)
{
    if (arguments.output.empty())
        throw InputError("Say where the project goes, with -o PROJECT.lockstep.");
    requireNotAnInput(arguments);
    if (arguments.append && !fs::exists(arguments.output))
        throw InputError(arguments.output.string() +
                         " is not there to append to. Check its name, or leave out --append.");
    if (arguments.append) {
        ProjectFile(arguments.output).requireWritable();
        return;
    }
    const PendingFile probe(arguments.output);
    if (fs::exists(arguments.output) && !arguments.force)
        throw InputError(
            arguments.output.string() +
            " exists already. Add --force to replace it or --append to add to it, or give -o another name.");
}

CommandOutput importCommand(const Arguments& arguments, Console& console)
{
    const ProjectFile file(arguments.output);
    const ImportOptions& options = arguments.import;
    if (arguments.inputs.empty() && options.catalog.empty() && options.labels.empty() &&
        options.split.empty() && options.scores.empty())
        throw InputError("Name a log or a graph to import, or --catalog, --labels, --split-file or --scores "
                         "to attach to the project.");
    if (!arguments.inputs.empty())
        requireRoomForProject(arguments);
    const bool isNew = !arguments.inputs.empty() && !arguments.append;
    const Project before = isNew ? Project() : file.load();
    Project project = isNew ? Project{std::make_shared<const Dataset>(
                                  readInput(arguments.inputs, options, console.progress()))}
                            : extended(before, arguments.inputs, options, console.progress());
    std::shared_ptr<Run> scored;
    if (!options.scores.empty()) {
        scored = std::make_shared<Run>(
            importedRun(project, options, arguments.experiment.options, arguments.seed));
        scored->name = arguments.runName.empty() ? scored->name : arguments.runName;
        project.runs.push_back(scored);
    }
    if (isNew)
        file.create(project);
    else if (const std::vector<int> ids = file.saveChanges(before, project); scored)
        scored->id = ids.front();
    CommandOutput output;
    output.addProject(project, !isNew && !arguments.inputs.empty());
    if (scored)
        output.addRuns(*project.dataset, {scored.get()});
    if (project.findings && !project.findings->complete)
        output.addOutdatedNotice();
    else if (before.findings && !project.findings)
        output.addLine("The findings were of the earlier data. `lockstep analyze PROJECT` renews them; the "
                       "verdicts stay.");

    output.addFile("project", "Saved in", file.path());
    return output;
}

CommandOutput exportCommand(const Arguments& arguments, Console& /*console*/)
{
    requireNotAnInput(arguments);
    const Table table = makeTable(ProjectFile(arguments.input).load(), arguments.subject, arguments.run);
    writeTable(table, arguments.output);
    CommandOutput output;
    output.addFile("file", std::format("Wrote {} to", counted(table.rows(), "row")), arguments.output);
    output.json()["rows"] = table.rows();
    return output;
}

CommandOutput figureCommand(const Arguments& arguments, Console& console)
{
    requireNotAnInput(arguments);
    const auto figure = makeFigure(ProjectFile(arguments.input).load(), arguments.subject,
                                   {arguments.run,
                                    arguments.ring,
                                    colouringFromKey(arguments.colourBy),
                                    arguments.pattern,
                                    arguments.component,
                                    arguments.seller,
                                    arguments.epoch,
                                    arguments.compared,
                                    {arguments.logEpochs, arguments.logValues, arguments.smoothing / 100.0}});
    exportFigure(*figure, {arguments.size.first, arguments.size.second},
                 {.theme = arguments.dark ? &Theme::dark() : &Theme::light()}, arguments.output);
    if (const auto* empty = dynamic_cast<const EmptyFigure*>(figure.get()))
        console.say("The figure is empty. " + empty->reason().toStdString());
    CommandOutput output;
    output.addFile("file", "Wrote", arguments.output);
    return output;
}

CommandOutput reportCommand(const Arguments& arguments, Console& /*console*/)
{
    requireNotAnInput(arguments);
    requireReportPath(arguments.output);
    const Workbench bench(ProjectFile(arguments.input).load());
    const Subject subject = !arguments.ring && !arguments.pattern && !arguments.seller
                                ? Subject()
                                : subjectNamed(bench.requireFindingsIndex(), {.ring = arguments.ring,
                                                                              .pattern = arguments.pattern,
                                                                              .seller = arguments.seller});
    exportReport(makeReport(bench, {subject, arguments.run, arguments.pseudonyms, timeNow()}),
                 arguments.output);
    CommandOutput output;
    output.addFile("file", "Wrote", arguments.output);
    return output;
}

CommandOutput infoCommand(const Arguments& arguments, Console& /*console*/)
{
    const Project project = ProjectFile(arguments.input).load();
    CommandOutput output;
    output.addProject(project);
    if (project.findings)
        output.addFindings(project);
    else if (project.dataset->log)
        output.addLine("Not analysed yet. `lockstep analyze PROJECT` does that.");
    output.addRuns(*project.dataset, project.allRuns());
    return output;
}

CommandOutput generateCommand(const Arguments& arguments, Console& /*console*/)
{
    std::set<fs::path> outputs;
    for (const fs::path& path : {arguments.output, arguments.labelsOutput, arguments.truthOutput}) {
        if (path.empty())
            continue;
        requireTablePath(path);
        if (!outputs.insert(fs::weakly_canonical(fs::absolute(path))).second)
            throw InputError(path.string() + " is named twice. Give each file a name of its own.");
    }
    const std::vector<Tactic> tactics = tacticsNamed(arguments.tactics);
    Marketplace marketplace = generateMarketplace(
        {arguments.reviews, arguments.seed, !arguments.noRings, tactics, !arguments.noDates});
    if (arguments.labelsOutput.empty())
        marketplace.dataset.labels = {};
    CommandOutput output;
    output.addDataset(marketplace.dataset);
    output.json()["planted_rings"] = marketplace.truth.size();
    if (marketplace.truth.size() < tactics.size())
        output.addLine(std::format("There was room for {} of the {}. More --reviews make room for the rest.",
                                   marketplace.truth.size(), counted(countOf(tactics), "ring")));
    const auto write = [&](const Table& table, const std::string& key, const fs::path& path) {
        writeTable(table, path);
        output.addFile(key, "Wrote", path);
    };
    write(reviewsTable(*marketplace.dataset.log), "file", arguments.output);
    if (!arguments.labelsOutput.empty())
        write(sellerLabelsTable(marketplace.dataset), "labels_file", arguments.labelsOutput);
    if (!arguments.truthOutput.empty())
        write(truthTable(marketplace.truth), "truth_file", arguments.truthOutput);
    return output;
}

} // namespace lockstep
