#include "app/figures/CoreFigure.h"

#include "app/common/QtText.h"
#include "app/figures/EntityLooks.h"
#include "core/base/Text.h"
#include "core/wording/SharingWords.h"
#include "views/figures/BipartiteFigure.h"

namespace lockstep {
namespace {

Bipartite::Side sideOf(const FindingsIndex& findings, const Core& core, Kind kind)
{
    const ReviewLog& log = findings.log();
    std::map<int, int> degrees;
    for (const int review : core.reviews)
        ++degrees[log.column(kind)[review]];
    const bool hasTargets =
        kind == Kind::Seller && core.group != nullptr && groupInk(*core.group).role == Ink::Target;
    const std::vector<int> targets = hasTargets ? core.group->distinct(log.seller) : std::vector<int>();

    Bipartite::Side side{qt(capitalised(log.noun(kind)) + "s")};
    for (const int index : core.entities[kind]) {
        const Entity entity{kind, index};
        QStringList details = describeEntity(findings.dataset(), &findings, entity);
        details.append(qt(counted(degrees[index], "review") + " shown here"));
        side.nodes.push_back({log.nodeOf(entity), details.front(),
                              placeIn(targets, index) ? Ink{Ink::Target} : standingInk(findings, entity),
                              details});
    }
    return side;
}

/// Adds the strongest of the devices, addresses and scripts that the group's accounts share.
void addSharedValues(Bipartite& graph, const ReviewLog& log, const Core& core,
                     const std::map<int, int>& places)
{
    constexpr int mostShown = 12;
    constexpr std::array<float, 3> calmColours{6, 3, 5};
    std::vector<QString> kinds;
    for (int scripts = 0; const Clue& clue : core.group->clues) {
        const KeptColumn* column = columnOf(clue, log);
        const std::vector<int> shown =
            filtered(clue.reviews, [&](int review) { return placeIn(core.reviews, review).has_value(); });
        if ((column == nullptr && clue.key != clues::sameText) || shown.empty() ||
            countOf(graph.shared.nodes) == mostShown)
            continue;
        const QString kind = column != nullptr ? usersText(capitalised(nounOf(*column))) : "Script";
        const auto place = std::ranges::find(kinds, kind) - kinds.begin();
        const Ink ink{Ink::Category, calmColours.at(place % calmColours.size())};
        if (place == std::ssize(kinds)) {
            kinds.push_back(kind);
            graph.caption.legend.push_back({kind, ink, LegendEntry::Square});
        }
        const QString name = column != nullptr ? usersText(column->valueOf(shown.front()))
                                               : QString("Script %1").arg(++scripts);
        const std::vector<int> accounts = distinctValues(log.reviewer, shown);
        for (const int account : accounts)
            graph.sharings.push_back({countOf(graph.shared.nodes), places.at(account), ink});
        graph.shared.nodes.push_back(
            {log.nodeCount() + countOf(log.productIds) + countOf(graph.shared.nodes),
             name,
             ink,
             {name, kind + " of " + qt(counted(countOf(accounts), "account")) + " shown here"}});
    }
}

std::vector<LegendEntry> legendOf(const Bipartite& graph, const ReviewLog& log, const Core& core)
{
    std::vector<LegendEntry> legend = starsLegend(log, core.reviews, LegendEntry::Line);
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

FigurePointer coreFigure(const FindingsIndex& findings, const Core& core, const QString& title,
                         const QString& remark)
{
    const ReviewLog& log = findings.log();
    Bipartite graph{.top = sideOf(findings, core, Kind::Seller),
                    .bottom = sideOf(findings, core, Kind::Reviewer)};
    PerKind<std::map<int, int>> places;
    for (const Kind kind : allKinds)
        for (int place = 0; place < countOf(core.entities[kind]); ++place)
            places[kind][core.entities[kind][place]] = place;
    for (const int review : core.reviews)
        graph.edges.push_back({places.sellers[log.seller[review]], places.reviewers[log.reviewer[review]],
                               starsInk(log.wholeStars(review))});

    graph.caption = {title,
                     qt(counted(countOf(core.reviews), "review") + " of " +
                        counted(countOf(core.entities.sellers), log.noun(Kind::Seller)) + " by " +
                        counted(countOf(core.entities.reviewers), "account")) +
                         (remark.isEmpty() ? "" : "; " + remark),
                     legendOf(graph, log, core)};
    if (core.group != nullptr)
        addSharedValues(graph, log, core, places.reviewers);
    return std::make_shared<BipartiteFigure>(std::move(graph));
}

} // namespace lockstep
