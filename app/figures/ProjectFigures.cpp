#include "app/figures/ProjectFigures.h"

#include "app/figures/ComponentFigures.h"
#include "app/figures/CoreFigure.h"
#include "app/figures/TrainingFigures.h"
#include "core/base/Error.h"
#include "core/base/Text.h"
#include "core/pipeline/Analysis.h"

#include <format>

namespace lockstep {
namespace {

using FigurePointer = std::shared_ptr<const Figure>;

FigurePointer embedding(const Project& project, const FigureOptions& options)
{
    const Run* run = options.run ? &project.run(*options.run) : project.embeddingRun();
    const MapOptions map{.colouring = options.colouring, .ownScores = options.run.has_value()};
    if (run == nullptr || run->map.empty())
        return missingMapFigure(run, false, map);
    return mapFigure(
        *run, project.dataset,
        project.findings ? std::make_shared<Casebook>(project.dataset, project.findings) : nullptr, map);
}

/// Throws InputError unless the number, from 1, is one of the items'.
template <typename Item>
const Item& numbered(const std::vector<Item>& items, int number, const char* noun)
{
    if (number < 1 || number > countOf(items))
        throw InputError(std::format("There is no {} {}: there {}.", noun, number,
                                     (items.size() == 1 ? "is " : "are ") + counted(countOf(items), noun)));
    return items[number - 1];
}

/// Null if it has none.
const Run* runWithComponents(const Project& project, const FigureOptions& options)
{
    return firstWithComponents(options.run ? Runs{&project.run(*options.run)} : project.currentRuns());
}

constexpr const char* noComponents =
    "There are no components here. Analyse the log, or choose a run of cp, bptf, bnbcp or m-zoom.";

FigurePointer components(const Project& project, const FigureOptions& options)
{
    const Run* run = runWithComponents(project, options);
    if (run == nullptr)
        return std::make_shared<EmptyFigure>("Components", noComponents);
    return componentsFigure(*run, project.log(), componentsOf(*run, project.log(), project.findings.get()));
}

FigurePointer componentCore(const Project& project, const FigureOptions& options, int number)
{
    const Run* run = runWithComponents(project, options);
    if (run == nullptr)
        throw InputError(noComponents);
    const Casebook casebook(project.dataset,
                            project.findings ? project.findings : asSeenBy(project, run->id).findings);
    return componentCoreFigure(
        casebook, numbered(componentsOf(*run, project.log(), &casebook.findings()), number, "component"));
}

FigurePointer core(const Project& project, const FigureOptions& options)
{
    if (options.component)
        return componentCore(project, options, *options.component);
    const Project seen = options.run ? asSeenBy(project, *options.run) : project;
    const Findings& findings = seen.requireFindings();
    if (findings.rings.empty() && !options.ring && !options.pattern)
        return std::make_shared<EmptyFigure>("Core", "No rings were found, so there is no core to show.");
    const Ring& group = options.pattern ? numbered(findings.explained, *options.pattern, "explained pattern")
                                        : numbered(findings.rings, options.ring.value_or(1), "ring");
    return coreFigure(Casebook(seen.dataset, seen.findings), coreOf(seen.log(), group));
}

template <auto Draw>
FigurePointer training(const Project& project, const FigureOptions& options)
{
    return Draw(options.run ? Runs{&project.run(*options.run)} : project.currentRuns(), *project.dataset);
}

const std::map<std::string, FigurePointer (*)(const Project&, const FigureOptions&)> views{
    {"auc", training<aucFigure>}, {"components", components},     {"core", core},
    {"embedding", embedding},     {"loss", training<lossFigure>}, {"radius", training<radiusFigure>}};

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
        throw InputError(
            std::format("There is no view {}. Choose {}.", inQuotes(view), listInWords(viewNames(), "or")));
    return views.at(view)(project, options);
}

} // namespace lockstep
