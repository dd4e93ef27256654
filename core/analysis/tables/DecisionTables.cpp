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
};

/// An undo and a redo are about whatever they reverse.
std::vector<Line> linesOf(const Journal& journal)
{
    std::vector<Line> lines;
    for (int index = 0; index < journal.size(); ++index) {
        const Decision& decision = journal[index];
        for (const Decision::Entry& entry :
             journal[decision.reverses < 0 ? index : decision.reverses].entries)
            lines.push_back({index, &decision, &entry});
    }
    return lines;
}

Table tableOf(std::span<const Line> lines)
{
    const auto verdictOf = [](const Line& line) {
        const Action action = line.decision->action;
        return action == Action::Verdict ? keyOf(line.decision->status)
               : action == Action::Allow ? "allow-listed"
                                         : "";
    };
    return {{column<Texts>("id", lines, [](const Line& line) { return line.entry->id; }),
             column<Texts>("role", lines, [](const Line& line) { return keyOf(line.entry->topic); }),
             column<Texts>("verdict", lines, verdictOf),
             column<Texts>("note", lines, [](const Line& line) { return line.decision->note; }),
             column<Texts>("analyst", lines, [](const Line& line) { return line.decision->analyst; }),
             column<Times>("time", lines, [](const Line& line) { return line.decision->time; }),
             column<Counts>("decision", lines, [](const Line& line) { return line.index + 1; }),
             column<Numbers>("score", lines, [](const Line& line) { return line.entry->score; }),
             column<Counts>("rank", lines, [](const Line& line) { return line.entry->rank; }),
             column<Texts>("evidence", lines, [](const Line& line) { return line.entry->evidence; })}};
}

} // namespace

Table verdictsTable(const Project& project)
{
    const Journal& journal = project.journal;
    std::set<const Decision::Entry*> current;
    for (const Topic topic : {Topic::Seller, Topic::Reviewer, Topic::Ring})
        for (const auto& verdict : journal.verdicts(topic))
            current.insert(verdict.second.entry);
    // A seller's clearing lapses when new reviews accuse it.
    if (const Workbench bench(project); bench.findingsIndex())
        for (const auto& [id, verdict] : journal.verdicts(Topic::Seller))
            if (const std::optional<Entity> seller = bench.log().find(Kind::Seller, id);
                seller && bench.findingsIndex()->verdictOn(*seller) == nullptr)
                current.erase(verdict.entry);
    std::set<std::string> allowed = journal.allowed();
    std::vector<Line> lines = linesOf(journal);
    std::ranges::reverse(lines);
    lines = filtered(lines, [&](const Line& line) {
        return journal.isInForce(line.index) &&
               (current.contains(line.entry) ||
                (line.decision->action == Action::Allow && allowed.erase(line.entry->id) > 0));
    });
    std::ranges::reverse(lines);
    return tableOf(lines);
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
                       [](const Line& line) {
                           return line.decision->reverses < 0 ? ""
                                                              : std::to_string(line.decision->reverses + 1);
                       }),
         column<Counts>("undone", lines, [&](const Line& line) {
             return line.decision->reverses < 0 && !project.journal.isInForce(line.index);
         })});
    return table;
}

Table decisionReviewsTable(const Project& project)
{
    std::vector<Line> lines;
    std::vector<FrozenReview> reviews;
    for (const Line& line :
         filtered(linesOf(project.journal), [](const Line& one) { return one.decision->reverses < 0; })) {
        lines.insert(lines.end(), line.entry->reviews.size(), line);
        append(reviews, line.entry->reviews);
    }
    return {{column<Texts>("reviewer", reviews, &FrozenReview::reviewer),
             column<Texts>("product", reviews, &FrozenReview::product),
             column<Texts>("seller", reviews, &FrozenReview::seller),
             column<Numbers>("rating", reviews,
                             [](const FrozenReview& review) { return review.rating.value_or(NAN); }),
             column<Times>("date", reviews, &FrozenReview::time),
             column<Texts>("review_id", reviews, &FrozenReview::reviewId),
             column<Counts>("decision", lines, [](const Line& line) { return line.index + 1; }),
             column<Texts>("role", lines, [](const Line& line) { return keyOf(line.entry->topic); }),
             column<Texts>("id", lines, [](const Line& line) { return line.entry->id; })}};
}

} // namespace lockstep
