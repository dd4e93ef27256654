#include "app/cli/Commands.h"
#include "app/figures/ProjectFigures.h"
#include "app/reports/Reports.h"
#include "core/analysis/tables/RingTables.h"
#include "core/analysis/tables/Tables.h"
#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/sample/SampleDetails.h"
#include "core/session/Import.h"
#include "core/session/Outputs.h"
#include "core/training/ImportedRun.h"
#include "views/Export.h"

#include <format>
#include <set>

namespace lockstep {
namespace fs = std::filesystem;

SubjectName subjectNameOf(const Arguments& arguments)
{
    return {arguments.ring, arguments.pattern, arguments.seller, arguments.reviewer, arguments.ownCase};
}

Destination destinationOf(const Arguments& arguments)
{
    using enum Destination::Mode;
    return {arguments.output, arguments.append ? Append : arguments.force ? Replace : Create};
}

void announceBackup(const std::optional<fs::path>& backup, Console& console)
{
    if (backup)
        console.say("The project that was there had decisions, so it is kept as " + backup->string() + ".");
}

CommandOutput importCommand(const Arguments& arguments, Console& console)
{
    const ImportOptions& options = arguments.import;
    if (arguments.inputs.empty() && options.catalog.empty() && options.labels.empty() &&
        options.split.empty() && options.scores.empty() && options.attach.empty() && options.detach.empty())
        throw InputError(
            "Name a log or a graph to import, or --catalog, --attach, --labels, --split-file or --scores "
            "to attach to the project.");
    const auto [session, scored, hadFindings, backup] = importInto(
        destinationOf(arguments),
        {arguments.inputs, options, false, arguments.experiment.options, arguments.seed, arguments.runName},
        console.progress());

    const Project project = session.project();
    CommandOutput output;
    announceBackup(backup, console);
    output.addBackup(backup);
    output.addProject(project, arguments.append && !arguments.inputs.empty());
    if (scored)
        output.addRuns(*project.dataset, {&project.run(*scored)});
    if (project.findings && !project.findings->complete)
        output.addOutdatedNotice();
    else if (hadFindings && !project.findings)
        output.addLine("The findings were of the earlier data. `lockstep analyze PROJECT` renews them; the "
                       "verdicts stay.");
    output.addFile("project", "Saved in", arguments.output);
    return output;
}

CommandOutput exportCommand(const Arguments& arguments, Console& /*console*/)
{
    requireReplaceable(arguments.output, arguments.input);
    const Table table = makeTable(loadProject(arguments.input), arguments.subject, arguments.run);
    writeTable(table, arguments.output);
    CommandOutput output;
    output.addFile("file", std::format("Wrote {} to", counted(table.rows(), "row")), arguments.output);
    output.json()["rows"] = table.rows();
    return output;
}

CommandOutput figureCommand(const Arguments& arguments, Console& console)
{
    requireReplaceable(arguments.output, arguments.input);
    const auto figure = makeFigure(loadProject(arguments.input), arguments.subject,
                                   {arguments.run,
                                    arguments.ring,
                                    colouringFromKey(arguments.colourBy),
                                    arguments.pattern,
                                    arguments.component,
                                    arguments.seller,
                                    arguments.epoch,
                                    arguments.compared,
                                    {arguments.logEpochs, arguments.logValues, arguments.smoothing / 100.0}});
    exportFigure(
        *figure, {arguments.size.first, arguments.size.second},
        {.theme = arguments.dark ? &Theme::dark() : &Theme::light(), .restyling = arguments.restyling},
        arguments.output);
    if (const auto* empty = dynamic_cast<const EmptyFigure*>(figure.get()))
        console.say("The figure is empty. " + empty->reason().toStdString());
    CommandOutput output;
    output.addFile("file", "Wrote", arguments.output);
    return output;
}

CommandOutput reportCommand(const Arguments& arguments, Console& /*console*/)
{
    requireReplaceable(arguments.output, arguments.input);
    requireReportPath(arguments.output);
    const Workbench bench(loadProject(arguments.input));
    const SubjectName name = subjectNameOf(arguments);
    const Subject subject =
        name == SubjectName() ? Subject() : subjectNamed(bench.requireFindingsIndex(), name);
    exportReport(makeReport(bench, {subject, arguments.run, arguments.pseudonyms, timeNow(),
                                    arguments.isLetter, arguments.isSummary, arguments.day}),
                 arguments.output);
    CommandOutput output;
    output.addFile("file", "Wrote", arguments.output);
    return output;
}

CommandOutput infoCommand(const Arguments& arguments, Console& /*console*/)
{
    const Project project = loadProject(arguments.input);
    CommandOutput output;
    output.addProject(project);
    if (project.findings)
        output.addFindings(Workbench(project));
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
    if (arguments.details)
        marketplace = withSampleDetails(std::move(marketplace), arguments.seed);
    if (arguments.labelsOutput.empty())
        marketplace.dataset.labels = {};
    CommandOutput output;
    output.addDataset(marketplace.dataset);
    output.json()["planted_rings"] = marketplace.truth.size();
    if (marketplace.truth.size() < tactics.size())
        output.addLine(std::format("There was room for {} of the {}. More --reviews make room for the rest.",
                                   marketplace.truth.size(), counted(countOf(tactics), "ring")));
    std::vector<std::tuple<std::string, fs::path, Table>> files;
    files.emplace_back("file", arguments.output, reviewsTable(*marketplace.dataset.log));
    if (!arguments.labelsOutput.empty())
        files.emplace_back("labels_file", arguments.labelsOutput, sellerLabelsTable(marketplace.dataset));
    if (!arguments.truthOutput.empty())
        files.emplace_back("truth_file", arguments.truthOutput, truthTable(marketplace.truth));
    for (const auto& [key, path, table] : files)
        requireReplaceableByMadeUp(path, table);
    for (const auto& [key, path, table] : files) {
        writeTable(table, path);
        output.addFile(key, "Wrote", path);
    }
    return output;
}

} // namespace lockstep
