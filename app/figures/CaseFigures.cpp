#include "app/figures/CaseFigures.h"

#include "app/common/QtText.h"
#include "app/figures/CoreFigure.h"
#include "app/figures/EntityLooks.h"
#include "core/wording/Phrases.h"
#include "core/wording/SignalWords.h"
#include "views/figures/MatrixFigure.h"
#include "views/figures/RangesFigure.h"
#include "views/figures/TimelineFigure.h"

#include <cmath>
#include <format>

namespace lockstep {
namespace {

// Nodes are their own keys. The products' follow them, then those of the core's shared values, and the
// reviews' are negative.
int keyOfProduct(const ReviewLog& log, int product)
{
    return log.nodeCount() + product;
}

QStringList describeKey(const FindingsIndex& findings, int key)
{
    const ReviewLog& log = findings.log();
    if (key >= log.nodeCount()) {
        const ProductIndex product{key - log.nodeCount()};
        return {usersText(nameWithId(log, About::Products, product.index)),
                usersText(std::format("Product{} with {}",
                                      log.hasSellers ? " of " + log.nameOf(sellerOf(findings, product)) : "",
                                      counted(countOf(findings.reviewsOfProduct(product.index)), "review")))};
    }
    if (key >= 0)
        return describeEntity(findings.dataset(), &findings, log.entityOf(key));
    const int review = ~key;
    QStringList lines{usersText(nameWithId(log, {Kind::Reviewer, log.reviewer[review]})),
                      usersText("reviewed " + log.productName(log.product[review]))};
    if (log.hasDates())
        lines.append(qt("on " + dateInWords(log.day(review))));
    if (log.wholeStars(review) > 0)
        lines.append(QString("and rated it %1").arg(log.rating[review]));
    return lines;
}

FigurePointer matrixFigure(const std::shared_ptr<const FindingsIndex>& findings, const Core& core,
                           const QString& title)
{
    const ReviewLog& log = findings->log();
    const Incidence incidence = incidenceOf(log, core.reviews);
    Grid grid{.rowTitle = "Products", .columnTitle = "Reviewers", .details = [findings](int key) {
                  return describeKey(*findings, key);
              }};
    std::map<int, int> rows;
    std::map<int, int> columns;
    for (const int product : incidence.products) {
        rows[product] = countOf(grid.rows);
        grid.rows.push_back({keyOfProduct(log, product), usersText(log.productName(product))});
    }
    for (const int account : incidence.reviewers) {
        columns[account] = countOf(grid.columns);
        grid.columns.push_back(
            {log.nodeOf({Kind::Reviewer, account}), usersText(log.nameOf({Kind::Reviewer, account}))});
    }
    for (const int review : core.reviews)
        grid.cells.push_back({~review, rows[log.product[review]], columns[log.reviewer[review]],
                              starsInk(log.wholeStars(review))});
    grid.caption = {title,
                    qt(std::format("{} of {} by {}", counted(countOf(grid.cells), "review"),
                                   counted(countOf(rows), "product"), counted(countOf(columns), "account"))),
                    starsLegend(log, core.reviews, LegendEntry::Square)};
    return std::make_shared<MatrixFigure>(std::move(grid));
}

Timeline::Bar barOf(const ReviewLog& log, const ReviewVolume::Bin& bin, const QString& writers)
{
    Timeline::Bar bar{.firstDay = bin.days.firstDay,
                      .lastDay = bin.days.lastDay,
                      .marked = bin.suspect,
                      .usual = bin.usual};
    bar.details = {qt(capitalised(periodInWords(bar.firstDay, bar.lastDay))),
                   qt(std::format("{}, where {} is usual", counted(bin.total(), "review"),
                                  bin.usual > 0 ? roughly(bin.usual) : "none"))};
    for (int stars = 5; stars >= 0; --stars) {
        if (const int count = bin.byStars.at(stars); count > 0) {
            bar.parts.push_back({starsInk(stars), count});
            bar.details.append(starsInWords(log, stars) + ": " + qt(withCommas(count)));
        }
    }
    if (bin.suspect > 0)
        bar.details.append(writers + ": " + qt(withCommas(bin.suspect)));
    return bar;
}

FigurePointer timelineFigure(const ReviewLog& log, const Subject& subject, const CaseFile& evidence)
{
    const ReviewVolume& volume = evidence.volume;
    if (volume.bins.empty())
        return std::make_shared<EmptyFigure>(
            "Timeline", log.hasDates() ? "There are no reviews to show."
                                       : "The log has no dates, so there is no timeline.");
    const bool isPattern = evidence.group != nullptr && !evidence.group->isRing();
    const QString writers = isPattern ? "The group" : "A ring";
    const auto* entity = std::get_if<Entity>(&subject);
    Timeline timeline{.quantity = qt("Per " + volume.unit),
                      .markedInk = {isPattern ? Ink::Faint : Ink::Flagged}};
    std::array<int, 6> totals{};
    for (const ReviewVolume::Bin& bin : volume.bins) {
        timeline.bars.push_back(barOf(log, bin, "By " + writers.toLower()));
        std::ranges::transform(totals, bin.byStars, totals.begin(), std::plus());
    }
    timeline.caption = {"Timeline", entity != nullptr && entity->kind == Kind::Reviewer
                                        ? "Its reviews"
                                        : qt("Reviews of " + counted(volume.products, "product"))};
    for (int stars = 5; stars >= 0; --stars)
        if (totals.at(stars) > 0)
            timeline.caption.legend.push_back(
                {stars > 0 && log.scale.isFiveStars() ? QString("%1★").arg(stars) : starsInWords(log, stars),
                 starsInk(stars), LegendEntry::Square});
    timeline.caption.legend.push_back({"Usual", {Ink::Faint}, LegendEntry::Dashes});
    if (std::ranges::any_of(volume.bins, &ReviewVolume::Bin::suspect))
        timeline.caption.legend.push_back({writers + " is active", timeline.markedInk, LegendEntry::Area});
    return std::make_shared<TimelineFigure>(std::move(timeline));
}

FigurePointer peersFigure(const ReviewLog& log, Kind kind, const PeerComparison& peers)
{
    const QString title = "Against its peers";
    if (peers.measures.empty())
        return std::make_shared<EmptyFigure>(title,
                                             qt("The log has no other unflagged " + log.noun(kind) + "."));
    const std::string sizes =
        (peers.fewestReviews == peers.mostReviews ? "" : withCommas(peers.fewestReviews) + " to ") +
        counted(peers.mostReviews, "review");
    Ranges ranges{{title,
                   qt(counted(peers.peers, "unflagged " + log.noun(kind)) + ", " + sizes),
                   {{"This one", {Ink::Faint}, LegendEntry::BigDot},
                    {"Outside the range", {Ink::Flagged}, LegendEntry::BigDot},
                    {"Their middle 80%", {Ink::Faint}, LegendEntry::Area}}}};
    for (const PeerComparison::Measure& measure : peers.measures) {
        const auto text = [&](double value) {
            return qt(measure.trait != PeerComparison::Trait::MeanRating ? percentOf(value)
                                                                         : std::format("{:.2f}", value));
        };
        ranges.rows.push_back(
            {qt(nameOf(measure.trait)),
             measure.own,
             measure.low,
             measure.median,
             measure.high,
             {measure.own < measure.low || measure.own > measure.high ? Ink::Flagged : Ink::Faint},
             text(measure.own),
             "vs " + text(measure.median),
             {qt(nameOf(measure.trait)) + ": " + text(measure.own),
              "The middle peer has " + text(measure.median),
              "80% of peers have " + text(measure.low) + " to " + text(measure.high)}});
    }
    return std::make_shared<RangesFigure>(std::move(ranges));
}

FigurePointer neighboursFigure(const FindingsIndex& findings, std::span<const Neighbour> neighbours)
{
    constexpr double deviations = 1.28; // that hold 80%
    Ranges ranges{{"Neighbours in the market",
                   "Accounts that praised both",
                   {{"Flagged", {Ink::Flagged}, LegendEntry::BigDot},
                    {"Not flagged", {Ink::Ordinary}, LegendEntry::BigDot},
                    {"By chance", {Ink::Faint}, LegendEntry::Area}}}};
    for (const auto& [seller, shared, expected] : neighbours) {
        const Entity neighbour{Kind::Seller, seller};
        QStringList details = describeEntity(findings.dataset(), &findings, neighbour);
        details.append(qt(nAccounts(shared) + " in common, where " + byChance(expected)));
        const double spread = deviations * std::sqrt(expected);
        ranges.rows.push_back({details.front(),
                               1.0 * shared,
                               std::max(expected - spread, 0.0),
                               expected,
                               expected + spread,
                               {findings.isFlagged(neighbour) ? Ink::Flagged : Ink::Ordinary},
                               qt(withCommas(shared)),
                               "vs " + QString::number(expected, 'f',
                                                       expected < 0.1  ? 2
                                                       : expected < 10 ? 1
                                                                       : 0),
                               details});
    }
    ranges.hasOneScale = true;
    return std::make_shared<RangesFigure>(std::move(ranges));
}

/// "ring 3", or what stands in for a ring.
QString whoseCore(const FindingsIndex& findings, const CaseFile& evidence)
{
    if (evidence.tested && evidence.group != nullptr)

        return "the tested group";
    const std::optional<RingIndex> place =
        evidence.group != nullptr ? findRing(findings.values(), evidence.group->id) : std::nullopt;
    return place ? qt(nameOf(*place)).toLower() : QString();
}

} // namespace

FigurePointer logTimeline(const ReviewLog& log)
{
    CaseFile evidence;
    evidence.volume = volumeOf(log, {.context = indicesUpTo(log.size())}, true);
    return timelineFigure(log, {}, evidence);
}

CaseFigures drawCase(const Workbench& bench, const Subject& subject, const CaseFile& evidence)
{
    const FindingsIndex& findings = bench.requireFindingsIndex();
    const ReviewLog& log = bench.log();
    const Core& core = evidence.core;
    const QString whose = whoseCore(findings, evidence);
    const auto titled = [&](const QString& noun) {
        return whose.isEmpty()
                   ? (std::holds_alternative<ShortlistPointer>(subject) ? noun : "Densest surroundings")
                   : noun + " of " + whose;
    };
    CaseFigures figures{.timeline = timelineFigure(log, subject, evidence),
                        .prefersMatrix = core.entities.reviewers.size() > 150 || core.reviews.size() > 1200};
    if (core.reviews.empty()) {
        const QString reason = evidence.volume.bins.empty()
                                   ? "There are no reviews to draw."
                                   : "None of these reviews falls in the chosen dates. Press Esc to see all.";
        figures.core = std::make_shared<EmptyFigure>(titled("Core"), reason);
        figures.matrix = std::make_shared<EmptyFigure>(titled("Matrix"), reason);
    } else {
        const bool isRing = evidence.group != nullptr && evidence.group->isRing();
        figures.core = coreFigure(
            findings, core, titled("Core"),
            core.reviewsElsewhere
                ? qt("they wrote " + withCommas(*core.reviewsElsewhere) + " elsewhere in all")
            : isRing || (evidence.group == nullptr && std::holds_alternative<ShortlistPointer>(subject))
                ? ""
                : "not a ring");
        figures.matrix = matrixFigure(bench.findingsIndex(), core, titled("Matrix"));
    }

    const auto* entity = std::get_if<Entity>(&subject);
    if (entity != nullptr && evidence.peers)
        figures.peers = peersFigure(log, entity->kind, *evidence.peers);
    if (!evidence.neighbours.empty()) {
        figures.neighbours = neighboursFigure(findings, evidence.neighbours);
        figures.neighboursHeight = 70 + 20 * countOf(evidence.neighbours);
    }
    if (const auto* product = std::get_if<ProductIndex>(&subject))
        figures.subjectKeys = {log.nodeOf(sellerOf(findings, *product)), keyOfProduct(log, product->index)};
    else if (entity != nullptr)
        figures.subjectKeys = {log.nodeOf(*entity)};
    if (entity != nullptr && entity->kind == Kind::Seller)
        for (const int product : distinctValues(log.product, filtered(core.reviews, [&](int review) {
                                                    return log.seller[review] == entity->index;
                                                })))
            figures.subjectKeys.push_back(keyOfProduct(log, product));
    return figures;
}

Subject subjectOfKey(const ReviewLog& log, int key)
{
    if (key < 0)
        return Entity{Kind::Reviewer, log.reviewer[~key]};
    if (key < log.nodeCount())
        return log.entityOf(key);
    const int product = key - log.nodeCount();
    if (product >= countOf(log.productIds))
        return {};
    return log.hasSellers ? Subject(ProductIndex{product}) : Entity{Kind::Seller, product};
}

} // namespace lockstep
