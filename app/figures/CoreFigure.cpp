#include "app/figures/CoreFigure.h"

#include "app/QtText.h"
#include "app/figures/Standing.h"
#include "core/base/Text.h"
#include "views/figures/BipartiteFigure.h"

#include <set>

namespace lockstep {
namespace {

Bipartite::Side sideOf(const Casebook& casebook, const Core& core, Kind kind)
{
    const ReviewLog& log = casebook.log();
    std::map<int, int> degrees;
    for (const int review : core.reviews)
        ++degrees[log.column(kind)[review]];
    const bool areTargets =
        kind == Kind::Seller && core.group != nullptr && groupInk(*core.group).role == Ink::Target;

    Bipartite::Side side{qt(capitalised(log.noun(kind)) + "s")};
    for (const int index : core.entities[kind]) {
        const Entity entity{kind, index};
        QStringList details = describeEntity(casebook.dataset(), &casebook, entity);
        details.append(qt(counted(degrees[index], "review") + " shown here"));
        side.nodes.push_back({log.nodeOf(entity), details.front(),
                              areTargets ? Ink{Ink::Target} : standingInk(casebook, entity), details});
    }
    return side;
}

std::vector<LegendEntry> legendOf(const Bipartite& graph, const ReviewLog& log)
{
    std::set<int, std::greater<>> stars;
    for (const Bipartite::Edge& edge : graph.edges)
        stars.insert(static_cast<int>(edge.ink.level));
    std::vector<LegendEntry> legend;
    for (const int count : stars) {
        const std::string name = count == 0                ? "Review without a rating"
                                 : log.scale.isFiveStars() ? counted(count, "star")
                                                           : "As " + counted(count, "star");
        legend.push_back({qt(name), {Ink::Stars, static_cast<float>(count)}, LegendEntry::Line});
    }
    const auto roleOf = [](const Bipartite::Node& node) { return node.ink.role; };
    for (const auto& [role, name] :
         {std::pair{Ink::Flagged, "Flagged"}, {Ink::Target, "Target"}, {Ink::Ordinary, "Not flagged"}})
        if (std::ranges::count(graph.top.nodes, role, roleOf) +
                std::ranges::count(graph.bottom.nodes, role, roleOf) >
            0)
            legend.push_back({name, {role}, LegendEntry::BigDot});
    return legend;
}

} // namespace

std::shared_ptr<const Figure> coreFigure(const Casebook& casebook, const Core& core)
{
    if (core.group == nullptr)
        return coreFigure(casebook, core, "Densest surroundings", "not a ring");
    return coreFigure(casebook, core, "Core of " + groupName(casebook.findings(), *core.group).toLower(),
                      core.group->explanation == Explanation::None ? "" : "not a ring");
}

std::shared_ptr<const Figure> coreFigure(const Casebook& casebook, const Core& core, const QString& title,
                                         const QString& remark)
{
    const ReviewLog& log = casebook.log();
    Bipartite graph{.top = sideOf(casebook, core, Kind::Seller),
                    .bottom = sideOf(casebook, core, Kind::Reviewer)};
    PerKind<std::map<int, int>> places;
    for (const Kind kind : allKinds)
        for (int place = 0; place < countOf(core.entities[kind]); ++place)
            places[kind][core.entities[kind][place]] = place;
    for (const int review : core.reviews)
        graph.edges.push_back({places.sellers[log.seller[review]],
                               places.reviewers[log.reviewer[review]],
                               {Ink::Stars, static_cast<float>(log.wholeStars(review))}});

    graph.caption = {title,
                     qt(counted(countOf(core.reviews), "review") + " of " +
                        counted(countOf(core.entities.sellers), log.noun(Kind::Seller)) + " by " +
                        counted(countOf(core.entities.reviewers), "account")) +
                         (remark.isEmpty() ? "" : "; " + remark),
                     legendOf(graph, log)};
    return std::make_shared<BipartiteFigure>(std::move(graph));
}

} // namespace lockstep
