#include "core/analysis/tables/DecisionTables.h"

#include "core/analysis/tables/TableColumns.h"
#include "core/casework/Workbench.h"

#include <cmath>

namespace lockstep {
namespace {

struct Line {
    int index = 0;
    const Decision* decision = nullptr;
    const Decision::Entry* entry = nullptr;
    int number = 0;
};

/// An undo and a redo are about whatever they reverse.
std::vector<Line> linesOf(const Journal& journal)
{
    std::vector<Line> lines;
    for (const int index : journal.order()) {
        const Decision& decision = journal[index];
        for (const Decision::Entry& entry :
             journal[decision.reverses < 0 ? index : decision.reverses].entries)
            lines.push_back({index, &decision, &entry, journal.numberOf(index)});
    }
    return lines;
}

/// The columns that tell a decision from those of other copies. They come last in each table.
Table withIds(Table table, std::span<const Line> lines)
{
    table.columns.push_back(
        column<Texts>("decision_id", lines, [](const Line& line) { return line.decision->id; }));
    table.columns.push_back(
        column<Texts>("follows", lines, [](const Line& line) { return line.decision->follows; }));
    return table;
}

/// Each decision's frozen reviews or clues, each with its line.
template <typename Item>
std::pair<std::vector<Line>, std::vector<Item>> frozenIn(const Journal& journal,
                                                         std::vector<Item> Decision::Entry::* list)
{
    std::pair<std::vector<Line>, std::vector<Item>> all;
    for (const Line& line : linesOf(journal)) {
        if (line.decision->reverses < 0) {
            all.first.insert(all.first.end(), (line.entry->*list).size(), line);
            append(all.second, line.entry->*list);
        }
    }
    return all;
}

/// Adds the columns that say with which decision, and on whom, a row was frozen.
Table withDecisions(Table table, std::span<const Line> lines)
{
    table.columns.insert(
        table.columns.end(),
        {column<Counts>("decision", lines, &Line::number),
         column<Texts>("role", lines, [](const Line& line) { return keyOf(line.entry->topic); }),
         column<Texts>("id", lines, [](const Line& line) { return line.entry->id; }),
         column<Texts>("decision_id", lines, [](const Line& line) { return line.decision->id; })});
    return table;
}

Table tableOf(std::span<const Line> lines)
{
    const auto verdictOf = [](const Line& line) {
        const Action action = line.decision->action;
        return line.decision->isVerdict() ? keyOf(line.decision->status)
               : action == Action::Allow  ? "allow-listed"
                                          : "";
    };
    return {{column<Texts>("id", lines, [](const Line& line) { return line.entry->id; }),
             column<Texts>("role", lines, [](const Line& line) { return keyOf(line.entry->topic); }),
             column<Texts>("verdict", lines, verdictOf),
             column<Texts>("note", lines, [](const Line& line) { return line.decision->note; }),
             column<Texts>("analyst", lines, [](const Line& line) { return line.decision->analyst; }),
             column<Times>("time", lines, [](const Line& line) { return line.decision->time; }),
             column<Counts>("decision", lines, &Line::number),
             column<Numbers>("score", lines, [](const Line& line) { return line.entry->score; }),
             column<Counts>("rank", lines, [](const Line& line) { return line.entry->rank; }),
             column<Texts>("evidence", lines, [](const Line& line) { return line.entry->evidence; })}};
}

} // namespace

Table verdictsTable(const Project& project)
{
    const Journal& journal = project.journal;
    std::set<const Decision::Entry*> current;
    const std::shared_ptr<const Findings> findings = Workbench(project).corrected().findings;
    const StandingVerdicts standing(*project.dataset, journal,
                                    findings ? std::span(findings->rings) : std::span<const Ring>());
    for (const Topic topic : {Topic::Seller, Topic::Reviewer, Topic::Ring, Topic::Review, Topic::Case})
        for (const auto& verdict : standing.on(topic))
            current.insert(verdict.second.entry);
    std::set<std::string> allowed = journal.allowed();
    std::vector<Line> lines = linesOf(journal);
    std::ranges::reverse(lines);
    lines = filtered(lines, [&](const Line& line) {
        return journal.isInForce(line.index) &&
               (current.contains(line.entry) ||
                (line.decision->action == Action::Allow && allowed.erase(line.entry->id) > 0));
    });
    std::ranges::reverse(lines);
    Table table = withIds(tableOf(lines), lines);
    const Teamwork teamwork(journal);
    table.columns.push_back(column<Texts>("confirmed_by", lines, [&](const Line& line) {
        const Decision* confirmation =
            teamwork.on({line.entry->topic, line.entry->id}).confirmationOf({line.decision});
        return confirmation != nullptr ? confirmation->analyst : "";
    }));
    return table;
}

Table decisionsTable(const Project& project)
{
    const std::vector<Line> lines = linesOf(project.journal);
    Table table = tableOf(lines);
    table.columns.insert(table.columns.begin() + 2, column<Texts>("action", lines, [](const Line& line) {
                             return keyOf(line.decision->action);
                         }));
    table.columns.insert(
        table.columns.end(),
        {column<Texts>("ring_id", lines, [](const Line& line) { return line.decision->ring; }),
         column<Texts>("new_ring_id", lines, [](const Line& line) { return line.decision->newRing; }),
         column<Texts>("reverses", lines,
                       [&](const Line& line) {
                           return line.decision->reverses < 0
                                      ? ""
                                      : std::to_string(project.journal.numberOf(line.decision->reverses));
                       }),
         column<Counts>("undone", lines, [&](const Line& line) {
             return line.decision->reverses < 0 && !project.journal.isInForce(line.index);
         })});
    table = withIds(std::move(table), lines);
    table.columns.insert(
        table.columns.end(),
        {column<Texts>("detail", lines,
                       [](const Line& line) {
                           return line.decision->isOfAppeal() ? isoDate(line.decision->day)
                                                              : line.decision->detail;
                       }),
         column<Texts>("refers", lines, [](const Line& line) { return line.decision->refers; })});
    return table;
}

Table decisionReviewsTable(const Project& project)
{
    const auto [lines, reviews] = frozenIn(project.journal, &Decision::Entry::reviews);
    return withDecisions(
        {{column<Texts>("reviewer", reviews, &FrozenReview::reviewer),
          column<Texts>("product", reviews, &FrozenReview::product),
          column<Texts>("seller", reviews, &FrozenReview::seller),
          column<Numbers>("rating", reviews,
                          [](const FrozenReview& review) { return review.rating.value_or(NAN); }),
          column<Times>("date", reviews, &FrozenReview::time),
          column<Texts>("review_id", reviews, &FrozenReview::reviewId)}},
        lines);
}

Table decisionCluesTable(const Project& project)
{
    const auto [lines, frozen] = frozenIn(project.journal, &Decision::Entry::clues);
    return withDecisions(
        {{column<Texts>("ring_id", frozen, &FrozenClue::ring), column<Texts>("key", frozen, &FrozenClue::key),
          column<Numbers>("weight", frozen, &FrozenClue::weight),
          column<Texts>("answers", frozen, &FrozenClue::answers),
          column<Counts>("decisive", frozen, &FrozenClue::isDecisive),
          column<Texts>("counts", frozen, [](const FrozenClue& clue) { return countsCell(clue.counts); }),
          column<Texts>("products", frozen, [](const FrozenClue& clue) { return idsCell(clue.products); })}},
        lines);
}

} // namespace lockstep
