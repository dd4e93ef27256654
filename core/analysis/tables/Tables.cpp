#include "core/analysis/tables/Tables.h"

#include "core/analysis/Analysis.h"
#include "core/analysis/tables/DecisionTables.h"
#include "core/analysis/tables/RingTables.h"
#include "core/analysis/tables/RunTables.h"
#include "core/analysis/tables/TableColumns.h"
#include "core/analysis/tables/TeamTables.h"
#include "core/base/Error.h"
#include "core/base/Spelling.h"
#include "core/base/Text.h"
#include "core/casework/Takedowns.h"
#include "core/casework/Workbench.h"
#include "core/training/Components.h"
#include "core/wording/EntityWords.h"
#include "core/wording/Summaries.h"

#include <cmath>
#include <format>

namespace lockstep {
namespace {

Table someReviews(const ReviewLog& log, std::span<const int> reviews)
{
    return {
        {column<Texts>("reviewer", reviews, [&](int r) { return log.reviewerIds[log.reviewer[r]]; }),
         column<Texts>("product", reviews, [&](int r) { return log.productIds[log.product[r]]; }),
         column<Texts>("seller", reviews, [&](int r) { return log.sellerIds[log.seller[r]]; }),
         column<Numbers>("rating", reviews, [&](int r) { return log.hasRatings() ? log.rating[r] : NAN; }),
         column<Times>("date", reviews, [&](int r) { return timeOf(log, r); })}};
}

void addMarketColumns(Table& table, const FindingsIndex& findings, std::span<const int> sellers)
{
    const auto ofSign = [&]<typename T>(const char* name, T MarketSign::* figure) {
        return column<Numbers>(name, sellers, [&](int seller) {
            const MarketSign* sign = entryOn(seller, findings.values().market);
            return sign != nullptr ? static_cast<double>(sign->*figure) : NAN;
        });
    };
    table.columns.insert(
        table.columns.end(),
        {column<Counts>("returning_accounts", sellers,
                        [&](int seller) {
                            const Return* sign = entryOn(seller, findings.values().returns);
                            return sign != nullptr ? countDistinct(findings.log().reviewer, sign->reviews)
                                                   : 0;
                        }),
         ofSign("market_evidence", &MarketSign::evidence), ofSign("market_accounts", &MarketSign::reviews),
         ofSign("market_linked", &MarketSign::linked), ofSign("market_expected", &MarketSign::expected)});
}

Table rankedTable(const Project& project, const Run* run, Kind kind)
{
    project.log();
    const std::vector<float>& scores =
        run ? run->scores[kind] : project.requireFindings().rankings[kind].score;
    const std::vector<int> order = descendingOrder(scores);
    Table table{{{"id", gather(project.log().ids(kind), order)},
                 {"rank", countingFromOne(countOf(order))},
                 {"score", gather(scores, order)}}};
    if (run) {
        for (const auto& [name, others] : run->otherScores[kind])
            table.columns.push_back({name, gather(others, order)});
        // Each score, then its low and its high bound.
        std::ranges::sort(table.columns.begin() + 3, table.columns.end(), {}, [](const Table::Column& one) {
            const std::size_t colon = std::min(one.name.find(':'), one.name.size());
            return std::pair(one.name.substr(colon), colon);
        });
        return table;
    }

    const FindingsIndex findings(project.dataset, project.findings, project.journal);
    table.columns.push_back(
        column<Counts>("flagged", order, [&](int i) { return findings.isFlagged({kind, i}); }));
    table.columns.push_back(
        column<Counts>("reviews", order, [&](int i) { return countOf(findings.reviewsOf({kind, i})); }));
    table.columns.push_back(
        column<Texts>("reasons", order, [&](int i) { return join(reasonsFor(findings, {kind, i}), " "); }));
    table.columns.push_back(column<Texts>("verdict", order, [&](int i) {
        return findings.isAllowed({kind, i}) ? "allow-listed" : keyOf(findings.status(Entity{kind, i}));
    }));
    table.columns.push_back(
        column<Texts>("change", order, [&](int i) { return keyOf(findings.change({kind, i})); }));
    if (kind == Kind::Seller)
        addMarketColumns(table, findings, order);
    if (const ReviewLog& log = project.log();
        std::ranges::count(log.sides.columns(log.about(kind)), SideColumn::Meaning::Name,
                           &SideColumn::meaning) > 0)
        table.columns.push_back(column<Texts>("name", order, [&](int i) { return log.nameOf({kind, i}); }));
    return table;
}

Table flaggedReviewsTable(const Project& project)
{
    const Findings& findings = project.requireFindings();
    const ReviewLog& log = project.log();
    const FindingsIndex index(project.dataset, project.findings, project.journal);
    const std::vector<Takedown> rows = takedownsOf(index);
    std::vector<int> reviews(rows.size());
    std::ranges::transform(rows, reviews.begin(), &Takedown::review);
    Table table = someReviews(log, reviews);
    table.columns.insert(
        table.columns.end(),
        {column<Texts>("review_id", reviews,
                       [&](int review) { return log.reviewId.empty() ? "" : log.reviewId[review]; }),
         column<Counts>("ring", rows,
                        [](const Takedown& row) {
                            return row.ring && !row.ring->isExplained ? row.ring->index + 1 : 0;
                        }),
         {"reason", describeTakedowns(index, rows)},
         column<Texts>("ring_id", rows,
                       [&](const Takedown& row) { return row.ring ? row.ring->in(findings).id : ""; }),
         column<Counts>("confirmed", rows, [](const Takedown& row) { return row.confirmedBy.has_value(); })});
    return table;
}

Table restoredReviewsTable(const Project& project)
{
    const Workbench bench(project);
    const FindingsIndex& findings = bench.requireFindingsIndex();
    const ReviewLog& log = project.log();
    const std::vector<int> reviews = restoredReviews(findings);
    Table table = someReviews(log, reviews);
    table.columns.insert(
        table.columns.end(),
        {column<Texts>("review_id", reviews,
                       [&](int review) { return log.reviewId.empty() ? "" : log.reviewId[review]; }),
         column<Times>("overturned", reviews, [&](int review) {
             return findings.reviewVerdicts().at(review).decision->day * secondsPerDay;
         })});
    return table;
}

Table componentsTable(const Project& project, const Run* run)
{
    const Run* shown = run ? run : firstWithComponents(project.currentRuns());
    if (!shown || !hasComponents(*shown))
        throw InputError("There are no components. Train " + modelsWithComponents() +
                         ", and name its run with --run.");
    const std::vector<Component> components =
        componentsOf(*shown, project.log(), (run ? asSeenBy(project, run->id) : project).findings.get());
    return {
        {column<Counts>("component", components, &Component::number),
         column<Numbers>("weight", components, &Component::weight),
         column<Counts>("switched_on", components, &Component::isOn),
         column<Counts>("reviewers", components,
                        [](const Component& one) { return countOf(one.entities.reviewers); }),
         column<Counts>("products", components, [](const Component& one) { return countOf(one.products); }),
         column<Counts>("sellers", components,
                        [](const Component& one) { return countOf(one.entities.sellers); }),
         column<Texts>("ring", components,
                       [](const Component& one) { return one.ring ? std::to_string(*one.ring + 1) : ""; })}};
}

/// A table of the findings or, given a run, of the rings that grow from its proposals.
template <auto Make>
Table ofRings(const Project& project, const Run* run)
{
    return Make(run ? asSeenBy(project, run->id) : project);
}

Table rejectedTable(const Project& project)
{
    std::vector<RejectedRow> rows = project.dataset->source.rejected;
    append(rows, project.dataset->skippedInCatalog);
    append(rows, project.dataset->skippedLabels());
    return {{column<Counts>("line", rows, &RejectedRow::line),
             column<Texts>("reason", rows, &RejectedRow::reason),
             column<Texts>("file", rows, &RejectedRow::file),
             column<Texts>("text", rows, &RejectedRow::text)}};
}

struct TableMaker {
    std::string name;
    Table (*ofRun)(const Project&, const Run*) = nullptr;
    Table (*ofProject)(const Project&) = nullptr;
};

const std::array makers{
    TableMaker{"sellers", [](const Project& project,
                             const Run* run) { return rankedTable(project, run, Kind::Seller); }},
    TableMaker{"reviewers", [](const Project& project,
                               const Run* run) { return rankedTable(project, run, Kind::Reviewer); }},
    TableMaker{"nodes", nodesTable},
    TableMaker{"rings", ofRings<ringsTable>},
    TableMaker{"ring-members", ofRings<ringMembersTable>},
    TableMaker{"ring-evidence", ofRings<ringEvidenceTable>},
    TableMaker{"explained", ofRings<explainedTable>},
    TableMaker{"explained-members", ofRings<explainedMembersTable>},
    TableMaker{"clues", ofRings<cluesTable>},
    TableMaker{"reviews", nullptr, [](const Project& project) { return reviewsTable(project.log()); }},
    TableMaker{"flagged-reviews", ofRings<flaggedReviewsTable>},
    TableMaker{"restored-reviews", nullptr, restoredReviewsTable},
    TableMaker{"rejected", nullptr, rejectedTable},
    TableMaker{"verdicts", nullptr, verdictsTable},
    TableMaker{"decisions", nullptr, decisionsTable},
    TableMaker{"decision-reviews", nullptr, decisionReviewsTable},
    TableMaker{"decision-clues", nullptr, decisionCluesTable},
    TableMaker{"cases", nullptr, casesTable},
    TableMaker{"case-members", nullptr, caseMembersTable},
    TableMaker{"attachments", nullptr, attachmentsTable},
    TableMaker{"conflicts", nullptr, conflictsTable},
    TableMaker{"history", historyTable},
    TableMaker{"embedding", embeddingTable},
    TableMaker{"components", componentsTable},
    TableMaker{"weights", weightsTable},
    TableMaker{"factors", factorsTable},
    TableMaker{"split", splitTable},
    TableMaker{"runs", nullptr, runsTable},
    TableMaker{"features", nullptr, featuresTable},
    TableMaker{"edges", nullptr, edgesTable},
};

} // namespace

std::vector<std::string> tableNames()
{
    std::vector<std::string> names(makers.size());
    std::ranges::transform(makers, names.begin(), &TableMaker::name);
    return names;
}

bool isOfRuns(const std::string& name)
{
    return std::ranges::any_of(
        makers, [&](const TableMaker& maker) { return maker.name == name && maker.ofRun != nullptr; });
}

Table makeTable(const Project& project, const std::string& name, std::optional<int> run)
{
    const auto* maker = std::ranges::find(makers, name, &TableMaker::name);
    if (maker == makers.end())
        throw unknownName("table", name, tableNames());
    if (maker->ofRun)
        return run ? maker->ofRun(project, &project.run(*run))
                   : maker->ofRun(Workbench(project).corrected(), nullptr);
    if (run)
        throw InputError(
            std::format("The table {} belongs to the project, not to one run. Leave out --run.", name));
    return maker->ofProject(project);
}

Table reviewsTable(const ReviewLog& log)
{
    return reviewsTable(log, indicesUpTo(log.size()));
}

Table reviewsTable(const ReviewLog& log, std::span<const int> reviews)
{
    Table table = someReviews(log, reviews);
    if (!log.reviewId.empty())
        table.columns.push_back({"review_id", gather(log.reviewId, reviews)});
    if (!log.text.empty())
        table.columns.push_back({"text", gather(log.text, reviews)});
    for (const KeptColumn& extra : log.keptColumns) {
        const bool isTaken = std::ranges::count(table.columns, extra.name, &Table::Column::name) > 0;
        table.columns.push_back({isTaken ? extra.name + " (kept)" : extra.name,
                                 gather(extra.values, gather(extra.codes, reviews))});
    }
    return table;
}

Table sellerLabelsTable(const Dataset& dataset)
{
    const std::vector<Label>& labels = dataset.labels.sellers;
    return {{column<Texts>("seller", labels,
                           [&](const Label& label) { return dataset.log->sellerIds[label.entity]; }),
             column<Counts>("label", labels, &Label::abusive)}};
}

} // namespace lockstep
