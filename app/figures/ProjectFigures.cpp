#include "app/figures/ProjectFigures.h"

#include "app/figures/CaseFigures.h"
#include "app/figures/ComponentFigures.h"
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
    const MapOptions map{.colouring = options.colouring, .scoredBy = options.run ? run : nullptr};
    if (run == nullptr || run->map.empty())
        return missingMapFigure(run, false, map);
    return mapFigure(*run, project.dataset, Workbench(project).casebook(), map);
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
    return componentsFigure(*run, project.log(),
                            componentsOf(*run, project.log(), Workbench(project).corrected().findings.get()));
}

FigurePointer componentCore(const Project& project, const FigureOptions& options, int number)
{
    const Run* run = runWithComponents(project, options);
    if (run == nullptr)
        throw InputError(noComponents);
    const Workbench bench(project.findings ? project : asSeenBy(project, run->id));
    const Casebook& casebook = *bench.casebook();
    return componentCoreFigure(
        casebook, numbered(componentsOf(*run, project.log(), &casebook.findings()), number, "component"));
}

template <FigurePointer CaseFigures::* Which>
FigurePointer ofCase(const Project& project, const FigureOptions& options)
{
    const Workbench bench(options.run ? asSeenBy(project, *options.run) : project);
    Subject subject = subjectNamed(bench.requireCasebook(), options);
    if (subject == Subject() && bench.casebook()->findings().rings.empty())
        return std::make_shared<EmptyFigure>("No rings", "No rings were found, so there is none to show.");
    if (subject == Subject())
        subject = RingIndex{0};
    return drawCase(bench, subject, gatherEvidence(bench, subject)).*Which;
}

FigurePointer core(const Project& project, const FigureOptions& options)
{
    return options.component ? componentCore(project, options, *options.component)
                             : ofCase<&CaseFigures::core>(project, options);
}

template <auto Draw>
FigurePointer training(const Project& project, const FigureOptions& options)
{
    return Draw(options.run ? Runs{&project.run(*options.run)} : project.currentRuns(), *project.dataset);
}

const std::map<std::string, FigurePointer (*)(const Project&, const FigureOptions&)> views{
    {"auc", training<aucFigure>},
    {"components", components},
    {"core", core},
    {"embedding", embedding},
    {"loss", training<lossFigure>},
    {"matrix", ofCase<&CaseFigures::matrix>},
    {"radius", training<radiusFigure>},
    {"timeline", ofCase<&CaseFigures::timeline>}};

} // namespace

Subject subjectNamed(const Casebook& casebook, const FigureOptions& options)
{
    if (options.seller) {
        const std::optional<Entity> seller = casebook.log().find(Kind::Seller, *options.seller);
        if (!seller)
            throw InputError(
                std::format("The log has no {} {}. `lockstep export PROJECT sellers` lists them.",
                            casebook.log().noun(Kind::Seller), inQuotes(*options.seller)));
        return *seller;
    }
    if (options.pattern) {
        numbered(casebook.findings().explained, *options.pattern, "explained pattern");
        return RingIndex{*options.pattern - 1, true};
    }
    if (!options.ring)
        return {};
    numbered(casebook.findings().rings, *options.ring, "ring");
    return RingIndex{*options.ring - 1};
}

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
