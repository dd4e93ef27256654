#include "core/analysis/tables/TeamTables.h"

#include "core/analysis/tables/TableColumns.h"
#include "core/casework/Subject.h"
#include "core/casework/Workbench.h"
#include "core/wording/DecisionWords.h"
#include "core/wording/SubjectWords.h"

namespace lockstep {
namespace {

struct Mention {
    Named named;
    const Decision* decision = nullptr;
    int index = 0;
};

Table withSigners(std::span<const Mention> rows, std::vector<Table::Column> own)
{
    Table table{{column<Texts>("role", rows, [](const Mention& row) { return keyOf(row.named.first); }),
                 column<Texts>("id", rows, [](const Mention& row) { return row.named.second; })}};
    std::ranges::move(own, std::back_inserter(table.columns));
    table.columns.insert(
        table.columns.end(),
        {column<Texts>("note", rows, [](const Mention& row) { return row.decision->note; }),
         column<Texts>("analyst", rows, [](const Mention& row) { return row.decision->analyst; }),
         column<Times>("time", rows, [](const Mention& row) { return row.decision->time; }),
         column<Texts>("decision_id", rows, [](const Mention& row) { return row.decision->id; })});
    return table;
}

} // namespace

Table casesTable(const Project& project)
{
    const Workbench bench(project);
    const FindingsIndex& findings = bench.requireFindingsIndex();
    const std::vector<Subject> cases = teamsCases(findings);
    const auto namedOf = [&](const Subject& one) { return namedAs(findings, one).value_or(Named()); };
    const auto reviewOf = [&](const Subject& one) {
        const Teamwork::Standing& standing = teamworkOn(findings, one);
        const Verdict* verdict = verdictOf(findings, one);
        if (standing.returned != nullptr || awaitsReview(findings, one))
            return standing.returned != nullptr ? "returned" : "waiting";
        return verdict != nullptr && standing.confirmationOf(*verdict) != nullptr ? "confirmed" : "";
    };
    Table table{
        {column<Texts>("role", cases, [&](const Subject& one) { return keyOf(namedOf(one).first); }),
         column<Texts>("id", cases, [&](const Subject& one) { return namedOf(one).second; }),
         column<Texts>("title", cases, [&](const Subject& one) { return nameOf(one, bench.log()); }),
         column<Texts>("verdict", cases, [&](const Subject& one) { return keyOf(statusOf(findings, one)); }),
         column<Texts>("assignee", cases,
                       [&](const Subject& one) { return teamworkOn(findings, one).holder(); }),
         column<Texts>("review", cases, reviewOf),
         column<Counts>("conflict", cases,
                        [&](const Subject& one) { return !teamworkOn(findings, one).disputed.empty(); }),
         column<Texts>("appeal", cases, [&](const Subject& one) {
             const auto& steps = teamworkOn(findings, one).appeal;
             return steps.empty() ? "" : keyOf(steps.back()->action);
         })}};
    for (const Action reached : {Action::Notify, Action::Appeal, Action::Uphold, Action::Overturn}) {
        table.columns.push_back(column<Times>(keyOf(reached), cases, [&](const Subject& one) {
            const auto steps = filtered(teamworkOn(findings, one).appeal,
                                        [&](const Decision* step) { return step->action == reached; });
            return steps.empty() ? std::nullopt : std::optional(steps.back()->day * secondsPerDay);
        }));
    }
    return table;
}

Table caseMembersTable(const Project& project)
{
    Texts cases;
    Texts roles;
    Texts ids;
    for (const Teamwork teamwork(project.journal); const Teamwork::OwnCase& own : teamwork.ownCases()) {
        for (const auto& member : own.members) {
            cases.push_back(own.id());
            roles.push_back(keyOf(member.first.first));
            ids.push_back(member.first.second);
        }
    }
    return {{{"case", cases}, {"role", roles}, {"id", ids}}};
}

Table attachmentsTable(const Project& project)
{
    std::vector<Mention> rows;
    for (const Teamwork teamwork(project.journal); const auto& [named, standing] : teamwork.all())
        for (const Decision* file : standing.files)
            rows.push_back({named, file});
    return withSigners(
        rows, {column<Texts>("name", rows, [](const Mention& row) { return row.decision->detail; }),
               column<Counts>("bytes", rows, [](const Mention& row) { return row.decision->file.size(); })});
}

Table conflictsTable(const Project& project)
{
    std::vector<Mention> rows;
    for (const Teamwork teamwork(project.journal); const auto& [named, standing] : teamwork.all())
        for (const int index : standing.disputed)
            rows.push_back({named, &project.journal[index], index});
    return withSigners(rows, {column<Texts>("what", rows, [&](const Mention& row) {
                           return describeDecision(project.journal, row.index, project.log());
                       })});
}

} // namespace lockstep
