#include "core/analysis/tables/RingTables.h"

#include "core/analysis/tables/TableColumns.h"
#include "core/base/Text.h"
#include "core/casework/StandingVerdicts.h"
#include "core/casework/Subject.h"
#include "core/project/PreviousFindings.h"
#include "core/wording/RingWords.h"
#include "core/wording/SharingWords.h"

namespace lockstep {
namespace {

/// With one more column, which says what the groups are, before the evidence in words.
Table groupsTable(const Project& project, const std::string& noun, const std::vector<Ring>& groups,
                  Table::Column nature)
{
    const ReviewLog& log = project.log();
    const StandingVerdicts verdicts(*project.dataset, project.journal, project.findings->rings);
    const auto distinct = [](const std::vector<int>& ids) {
        return [&ids](const Ring& group) { return countOf(group.distinct(ids)); };
    };
    const auto figureOf = [&](const char* name, const char* key, const char* count) {
        return column<Numbers>(name, groups, [&](const Ring& group) {
            const Clue* clue = findClue(group.clues, key);
            return clue != nullptr && clue->counts.contains(count) ? clue->count(count) : NAN;
        });
    };
    return {
        {{noun, countingFromOne(countOf(groups))},
         column<Texts>("kind", groups, &Ring::kindName),
         column<Numbers>("score", groups, &Ring::score),
         column<Counts>("reviewers", groups, distinct(log.reviewer)),
         column<Counts>("products", groups, distinct(log.product)),
         column<Counts>("sellers", groups, distinct(log.seller)),
         column<Times>("first_date", groups,
                       [&](const Ring& group) { return timeOf(log, group.reviews.front()); }),
         column<Times>("last_date", groups,
                       [&](const Ring& group) { return timeOf(log, group.reviews.back()); }),
         column<Counts>("reviews", groups, [](const Ring& group) { return countOf(group.reviews); }),
         column<Numbers>("expected", groups, [](const Ring& group) { return group.total(&Slot::expected); }),
         std::move(nature),
         column<Texts>("proposed_by", groups, [](const Ring& group) { return join(group.proposers, " "); }),
         column<Texts>("evidence", groups,
                       [&](const Ring& group) { return join(describeGroup(log, group), " "); }),
         column<Texts>("id", groups, &Ring::id),
         column<Texts>("verdict", groups,
                       [&](const Ring& group) { return keyOf(verdicts.status(Topic::Ring, group.id)); }),
         column<Texts>("change", groups,
                       [&](const Ring& group) { return keyOf(changeOf(*project.dataset, group)); }),
         column<Numbers>("false_rings", groups,
                         [](const Ring& group) { return group.falseRings.value_or(NAN); }),
         figureOf("who_score", clues::sharedTaste, "evidence_left"),
         figureOf("when_score", clues::regulars, "evidence_left"),
         figureOf("outsider_pairs", clues::sharedTaste, "pairs"),
         figureOf("expected_outsider_pairs", clues::sharedTaste, "expected_pairs")}};
}

struct MemberRows {
    Counts numbers;
    Texts roles;
    Texts ids;

    void add(int index, const std::string& role, std::span<const std::string> members)
    {
        numbers.insert(numbers.end(), members.size(), index + 1);
        roles.insert(roles.end(), members.size(), role);
        ids.insert(ids.end(), members.begin(), members.end());
    }
    Table table(const std::string& noun) const { return {{{noun, numbers}, {"role", roles}, {"id", ids}}}; }
};

Table membersTable(const ReviewLog& log, const std::string& noun, std::span<const Ring> groups)
{
    MemberRows rows;
    for (int index = 0; const Ring& group : groups) {
        rows.add(index, "reviewer", gather(log.reviewerIds, group.distinct(log.reviewer)));
        rows.add(index, "product", gather(log.productIds, group.distinct(log.product)));
        rows.add(index++, "seller", gather(log.sellerIds, group.distinct(log.seller)));
    }
    return rows.table(noun);
}

} // namespace

Table ringsTable(const Project& project)
{
    const std::vector<Ring>& rings = project.requireFindings().rings;
    return groupsTable(project, "ring", rings, column<Texts>("strength", rings, [&](const Ring& ring) {
                           return keyOf(strengthOf(ring, project.log()));
                       }));
}

Table explainedTable(const Project& project)
{
    const std::vector<Ring>& patterns = project.requireFindings().explained;
    return groupsTable(project, "pattern", patterns, column<Texts>("reason", patterns, &Ring::explanation));
}

Table ringMembersTable(const Project& project)
{
    return membersTable(project.log(), "ring", project.requireFindings().rings);
}

Table explainedMembersTable(const Project& project)
{
    return membersTable(project.log(), "pattern", project.requireFindings().explained);
}

Table ringEvidenceTable(const Project& project)
{
    const ReviewLog& log = project.log();
    Counts numbers;
    std::vector<Slot> slots;
    for (int number = 0; const Ring& ring : project.requireFindings().rings) {
        numbers.insert(numbers.end(), ring.campaign.size(), ++number);
        std::ranges::copy(ring.campaign, std::back_inserter(slots));
    }
    const auto date = [&](int Slot::* day) {
        return [&log, day](const Slot& slot) {
            return log.hasDates() ? std::optional(slot.*day * secondsPerDay) : std::nullopt;
        };
    };
    return {{{"ring", numbers},
             column<Texts>("product", slots, [&](const Slot& slot) { return log.productIds[slot.product]; }),
             column<Times>("first_date", slots, date(&Slot::firstDay)),
             column<Times>("last_date", slots, date(&Slot::lastDay)),
             column<Counts>("reviews", slots, &Slot::reviews),
             column<Counts>("by_ring", slots, &Slot::hits),
             column<Numbers>("expected", slots, &Slot::expected)}};
}

Table cluesTable(const Project& project)
{
    struct Row {
        RingIndex place;
        const Ring* group;
        const Clue* clue;
    };
    const ReviewLog& log = project.log();
    const Findings& findings = project.requireFindings();
    std::vector<Row> rows;
    for (const bool isExplained : {false, true})
        for (int index = 0; const Ring& group : isExplained ? findings.explained : findings.rings) {
            for (const Clue& clue : group.clues)
                rows.push_back({{index, isExplained}, &group, &clue});
            ++index;
        }
    const auto numberIf = [](bool isExplained) {
        return [=](const Row& row) {
            return row.place.isExplained == isExplained ? std::to_string(row.place.index + 1) : "";
        };
    };
    const auto reviewsOf = [](const Row& row) -> const std::vector<int>& {
        return row.clue->reviews.empty() ? row.group->reviews : row.clue->reviews;
    };
    return {
        {column<Texts>("ring", rows, numberIf(false)), column<Texts>("pattern", rows, numberIf(true)),
         column<Texts>("id", rows, [](const Row& row) { return row.group->id; }),
         column<Texts>("key", rows, [](const Row& row) { return row.clue->key; }),
         column<Numbers>("weight", rows, [](const Row& row) { return row.clue->weight; }),
         column<Texts>("answers", rows, [](const Row& row) { return row.clue->answers; }),
         column<Counts>("decisive", rows, [](const Row& row) { return row.clue->isDecisive; }),
         column<Counts>("reviewers", rows,
                        [&](const Row& row) { return countDistinct(log.reviewer, reviewsOf(row)); }),
         column<Counts>("reviews", rows, [&](const Row& row) { return countOf(reviewsOf(row)); }),
         column<Texts>("counts", rows, [](const Row& row) { return countsCell(row.clue->counts); }),
         column<Texts>("products", rows,
                       [&](const Row& row) { return idsCell(gather(log.productIds, row.clue->products)); }),
         column<Texts>("evidence", rows,
                       [&](const Row& row) { return describeClue(log, *row.group, *row.clue); }),
         column<Texts>("column", rows,
                       [&](const Row& row) {
                           const KeptColumn* kept = columnOf(*row.clue, log);
                           return kept != nullptr ? kept->name : "";
                       }),
         column<Texts>("value", rows, [&](const Row& row) {
             const KeptColumn* kept = columnOf(*row.clue, log);
             const int review = reviewsOf(row).front();
             return kept != nullptr                                         ? kept->valueOf(review)
                    : row.clue->key == clues::sameText && !log.text.empty() ? log.text[review]
                                                                            : "";
         })}};
}

Table truthTable(std::span<const PlantedRing> rings)
{
    MemberRows rows;
    for (int index = 0; index < countOf(rings); ++index) {
        rows.add(index, "reviewer", rings[index].reviewers);
        rows.add(index, "product", rings[index].products);
        rows.add(index, "seller", rings[index].sellers);
    }
    Table table = rows.table("ring");
    table.columns.push_back(
        column<Texts>("tactic", rows.numbers, [&](int ring) { return rings[ring - 1].tactic; }));
    return table;
}

} // namespace lockstep
