#include "app/figures/ProjectFigures.h"

#include "app/common/QtText.h"
#include "app/common/Wording.h"
#include "app/figures/CaseFigures.h"
#include "app/figures/ComponentFigures.h"
#include "app/figures/DegreesFigure.h"
#include "app/figures/EmbeddingFigures.h"
#include "app/figures/SweepFigure.h"
#include "app/figures/TrainingFigures.h"
#include "core/analysis/Analysis.h"
#include "core/base/Error.h"
#include "core/base/Spelling.h"
#include "core/base/Text.h"
#include "core/compute/cpu/CpuBackend.h"
#include "core/session/SubjectNames.h"
#include "core/training/RunMeasures.h"

#include <format>

namespace lockstep {
namespace {

LooksPointer looksOf(const Project& project)
{
    return std::make_shared<const NodeLooks>(project.dataset, Workbench(project).findingsIndex());
}

/// The last frame up to this epoch. Each needs those before it.
FigurePointer stage(const Project& project, const Run& run, int epoch)
{
    CpuBackend backend;
    ModelInputs inputs(project.dataset);
    std::optional<Frame> frame;
    for (const int next : frameEpochsOf(run))
        if (next <= epoch)
            frame = frameOf(backend, inputs, run, next, frame ? &*frame : nullptr, {});
    if (!frame)
        return std::make_shared<EmptyFigure>(
            "Embedding",
            run.changesSince > 0
                ? trainedOnOldData
                : "This run kept no embedding. Choose a network's run that is not part of a sweep.");
    return frameFigure(run, *frame, looksOf(project));
}

FigurePointer sphere(const Project& project, const FigureOptions& options)
{
    const Run* run = options.run ? &project.run(*options.run) : project.embeddingRun();
    return sphereFigure(run, options.epoch.value_or(run != nullptr ? run->summary.keptEpoch : 0),
                        looksOf(project));
}

FigurePointer heatmap(const Project& project, const FigureOptions& options)
{
    const Run* run = options.run ? &project.run(*options.run) : nullptr;
    for (const auto& candidate : project.runs)
        run = !options.run && !candidate->swept.empty() ? candidate.get() : run;
    return sweepFigure(run != nullptr ? sweepOf(project, *run) : Runs(), project.dataset.get());
}

FigurePointer embedding(const Project& project, const FigureOptions& options)
{
    const Run* run = options.run ? &project.run(*options.run) : project.embeddingRun();
    if (run != nullptr && (options.epoch || project.dataset->graph))
        return stage(project, *run, options.epoch.value_or(run->summary.keptEpoch));
    const MapOptions map{.colouring = options.colouring, .scoredBy = options.run ? run : nullptr};
    if (run == nullptr || run->map.empty())
        return missingMapFigure(run, false, map);
    return mapFigure(*run, project.dataset, Workbench(project).findingsIndex(), map);
}

/// Null if it has none.
const Run* runWithComponents(const Project& project, const FigureOptions& options)
{
    return firstWithComponents(options.run ? Runs{&project.run(*options.run)} : project.currentRuns());
}

std::string noComponents()
{
    return "There are no components here. Analyse the log, or choose a run of " + modelsWithComponents() +
           '.';
}

FigurePointer components(const Project& project, const FigureOptions& options)
{
    const Run* run = runWithComponents(project, options);
    if (run == nullptr)
        return std::make_shared<EmptyFigure>("Components", qt(noComponents()));
    return componentsFigure(*run, project.log(),
                            componentsOf(*run, project.log(), Workbench(project).corrected().findings.get()));
}

FigurePointer componentCore(const Project& project, const FigureOptions& options, int number)
{
    const Run* run = runWithComponents(project, options);
    if (run == nullptr)
        throw InputError(noComponents());
    const Workbench bench(project.findings ? project : asSeenBy(project, run->id));
    const FindingsIndex& findings = *bench.findingsIndex();
    const auto components = componentsOf(*run, project.log(), &findings.values());
    return componentCoreFigure(findings, components[indexOfNumber(number, countOf(components), "component")]);
}

template <FigurePointer CaseFigures::* Which>
FigurePointer ofCase(const Project& project, const FigureOptions& options)
{
    const Workbench bench(options.run ? asSeenBy(project, *options.run) : project);
    Subject subject =
        subjectNamed(bench.requireFindingsIndex(), {options.ring, options.pattern, options.seller});
    if (subject == Subject() && bench.findingsIndex()->values().rings.empty())
        return std::make_shared<EmptyFigure>("No rings", "No rings were found, so there is none to show.");
    if (subject == Subject())
        subject = RingIndex{0};
    return drawCase(bench, subject, gatherCaseFile(bench, subject)).*Which;
}

FigurePointer core(const Project& project, const FigureOptions& options)
{
    return options.component ? componentCore(project, options, *options.component)
                             : ofCase<&CaseFigures::core>(project, options);
}

template <auto Draw>
FigurePointer training(const Project& project, const FigureOptions& options)
{
    Runs runs = options.run              ? Runs{&project.run(*options.run)}
                : options.others.empty() ? project.currentRuns()
                                         : Runs();
    for (const int id : options.others)
        if (id != options.run)
            runs.push_back(&project.run(id));
    return Draw(runs, *project.dataset, options.style);
}

const std::map<std::string, FigurePointer (*)(const Project&, const FigureOptions&)> views{
    {"auc", training<aucFigure>},
    {"components", components},
    {"core", core},
    {"degrees", [](const Project& project, const FigureOptions&) { return degreesFigure(*project.dataset); }},
    {"embedding", embedding},
    {"heatmap", heatmap},
    {"loss", training<lossFigure>},
    {"outside", training<outsideFigure>},
    {"precision", training<precisionFigure>},
    {"roc", training<rocFigure>},
    {"sphere", sphere},
    {"matrix", ofCase<&CaseFigures::matrix>},
    {"radius", training<radiusFigure>},
    {"timeline", ofCase<&CaseFigures::timeline>}};

} // namespace

std::vector<std::string> viewNames()
{
    std::vector<std::string> names;
    std::ranges::transform(views, std::back_inserter(names), [](const auto& view) { return view.first; });
    return names;
}

FigurePointer makeFigure(const Project& project, const std::string& view, const FigureOptions& options)
{
    if (!views.contains(view))
        throw unknownName("view", view, viewNames());
    return views.at(view)(project, options);
}

} // namespace lockstep
