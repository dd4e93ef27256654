#include "app/figures/MapFigure.h"

#include "app/common/QtText.h"
#include "app/common/Wording.h"
#include "app/figures/EntityLooks.h"
#include "core/base/Error.h"
#include "core/base/Spelling.h"
#include "core/base/Text.h"
#include "core/wording/DecisionWords.h"
#include "views/figures/ScatterFigure.h"

#include <cmath>

namespace lockstep {
namespace {

QString titleFor(MapOptions options)
{
    return options.plainWords ? "Map" : "Embedding";
}

void colourByFindings(Scatter& scatter, const FindingsIndex& findings)
{
    bool hasTargets = false;
    for (int node = 0; node < countOf(scatter.points); ++node) {
        const Entity entity = findings.log().entityOf(node);
        const bool showsAsTarget = standingInk(findings, entity).role == Ink::Target;
        scatter.points[node].ink =
            showsAsTarget ? Ink{Ink::Target} : Ink{Ink::Score, findings.score(entity) / 100};
        scatter.points[node].standsOut = showsAsTarget || findings.isFlagged(entity);
        hasTargets |= showsAsTarget;
    }
    scatter.caption.legend.push_back({"Score, 0 to 100", {}, LegendEntry::ScoreRamp});
    if (hasTargets)
        scatter.caption.legend.push_back({"Target", {Ink::Target}, LegendEntry::BigDot});
}

void colourByRun(Scatter& scatter, const Run& run, const ReviewLog& log)
{
    for (const Kind kind : allKinds) {
        const std::vector<int> order = descendingOrder(run.scores[kind]);
        for (int rank = 0; rank < countOf(order); ++rank) {
            const double percent = 100.0 * rank / countOf(order);
            Scatter::Point& point = scatter.points[log.nodeOf({kind, order[rank]})];
            point.ink = {Ink::Score, static_cast<float>(std::exp2(-percent / 2))};
            point.standsOut = percent < 2;
        }
    }
    scatter.caption.legend.push_back({qt("Rank by " + run.model), {}, LegendEntry::ScoreRamp});
}

void colourByRing(Scatter& scatter, const FindingsIndex* findings)
{
    const int rings = findings != nullptr ? countOf(findings->values().rings) : 0;
    const auto inkOf = [](int ring) {
        return ring < Theme::categoryCount ? Ink{Ink::Category, static_cast<float>(ring)} : Ink{Ink::Faint};
    };
    for (int node = 0; rings > 0 && node < countOf(scatter.points); ++node)
        if (const Involvement* part = findings->mainInvolvement(findings->log().entityOf(node))) {
            scatter.points[node].ink = inkOf(part->ring);
            scatter.points[node].standsOut = true;
        }
    for (int ring = 0; ring < std::min(rings, Theme::categoryCount + 1); ++ring)
        scatter.caption.legend.push_back(
            {ring < Theme::categoryCount ? ringName(ring) : "Other rings", inkOf(ring)});
    if (rings == 0)
        scatter.caption.subtitle = "No rings to colour by";
}

void colourByVerdict(Scatter& scatter, const FindingsIndex* findings)
{
    bool hasAny = false;
    for (const Kind kind : findings != nullptr ? std::span(allKinds) : std::span<const Kind>()) {
        for (const auto& [index, verdict] : findings->verdicts(kind)) {
            Scatter::Point& point = scatter.points[findings->log().nodeOf({kind, index})];
            point.ink = statusInk(verdict.decision->status);
            point.standsOut = hasAny = true;
        }
    }
    if (!hasAny)
        scatter.caption.subtitle = "No verdicts to colour by";
    for (const Status status : {Status::Abusive, Status::Cleared, Status::NeedsMore})
        scatter.caption.legend.push_back({qt(nameOf(status)), statusInk(status)});
}

void colourByLabel(Scatter& scatter, const Dataset& dataset)
{
    for (const Kind kind : allKinds)
        for (const Label& label : dataset.labels[kind]) {
            Scatter::Point& point = scatter.points[dataset.log->nodeOf({kind, label.entity})];
            point.ink = {label.abusive ? Ink::Flagged : Ink::Honest};
            point.standsOut = true;
        }
    if (dataset.labels == Labels())
        scatter.caption.subtitle = "No labels to colour by. Attach some from the File menu.";
    else
        scatter.caption.legend = {{"Labelled abusive", {Ink::Flagged}}, {"Labelled honest", {Ink::Honest}}};
}

} // namespace

Colouring colouringFromKey(const std::string& key)
{
    const auto found = std::ranges::find(colouringKeys, key);
    if (found == colouringKeys.end())
        throw unknownName("colouring", key, colouringKeys);
    return static_cast<Colouring>(found - colouringKeys.begin());
}

FigurePointer mapFigure(const Run& run, const std::shared_ptr<const Dataset>& dataset,
                        const std::shared_ptr<const FindingsIndex>& findings, MapOptions options)
{
    const ReviewLog& log = *dataset->log;
    Scatter scatter{.caption = {titleFor(options)}, .xTitle = "t-SNE 1", .yTitle = "t-SNE 2"};
    scatter.caption.subtitle = options.plainWords
                                   ? "Neighbours behave alike"
                                   : qt("t-SNE of " + run.model + ", run " + withCommas(run.id));
    if (run.mapFitted < run.map.rows)
        scatter.caption.subtitle +=
            qt("; fitted on " + withCommas(run.mapFitted) + " of " + withCommas(run.map.rows));
    for (int node = 0; node < run.map.rows; ++node)
        scatter.points.push_back(
            {.x = run.map(node, 0), .y = run.map(node, 1), .isBig = log.entityOf(node).kind == Kind::Seller});
    scatter.details = [dataset, findings](int node) {
        return describeEntity(*dataset, findings.get(), dataset->log->entityOf(node));
    };

    if (options.colouring == Colouring::Label)
        colourByLabel(scatter, *dataset);
    else if (options.colouring == Colouring::Ring)
        colourByRing(scatter, findings.get());
    else if (options.colouring == Colouring::Verdict)
        colourByVerdict(scatter, findings.get());
    else if (options.scoredBy != nullptr || !findings)
        colourByRun(scatter, options.scoredBy != nullptr ? *options.scoredBy : run, log);
    else
        colourByFindings(scatter, *findings);
    for (const Kind kind : allKinds)
        scatter.caption.legend.push_back({qt(capitalised(log.noun(kind))),
                                          {},
                                          kind == Kind::Seller ? LegendEntry::BigDot : LegendEntry::Dot});
    return std::make_shared<ScatterFigure>(std::move(scatter));
}

FigurePointer missingMapFigure(const Run* run, bool isBusy, MapOptions options)
{
    QString reason = "There is no map yet. Analyse the log to draw one.";
    if (run != nullptr && run->changesSince > 0)
        reason = trainedOnOldData;
    else if (run != nullptr && run->embedding.empty() && run->summary.ending != Ending::Running)
        reason = qt(run->model + " learns no embedding, so it has no map. Choose a network's run.");
    else if (isBusy)
        reason = "The map is drawn when training ends.";
    else if (run != nullptr)
        reason = "The work was stopped before the map was drawn. Analyse the log again to draw it.";
    return std::make_shared<EmptyFigure>(titleFor(options), reason);
}

} // namespace lockstep
