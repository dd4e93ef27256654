#include "core/casework/RingTrial.h"

#include "core/base/Text.h"
#include "core/casework/Shortlists.h"

#include <format>

namespace lockstep {
namespace {

constexpr int fewestToTest = 3;

std::vector<int> repeatCustomersOf(const FindingsIndex& findings, std::span<const int> sellers)
{
    const ReviewLog& log = findings.log();
    std::vector<std::pair<int, int>> visits;
    for (const int seller : sellers)
        for (const int review : findings.reviewsOf({Kind::Seller, seller}))
            visits.emplace_back(log.reviewer[review], log.product[review]);
    sortUnique(visits);
    std::vector<int> accounts;
    forEachRun(visits, std::mem_fn(&std::pair<int, int>::first), [&](auto run) {
        if (run.size() > 1)
            accounts.push_back(run.front().first);
    });
    return accounts;
}

int overlapOf(const Ring& group, std::span<const int> accounts)
{
    return static_cast<int>(std::ranges::count_if(group.members, [&](const Member& member) {
        return std::ranges::binary_search(accounts, member.reviewer);
    }));
}

/// A new ring before any other, then the one with most of the accounts.
std::optional<Ring> bestGroupFrom(const Workbench& bench, const std::vector<int>& accounts)
{
    const FindingsIndex& findings = *bench.findingsIndex();
    std::vector<Ring> groups;
    for (const Ring& grown : bench.tester().test(accounts)) {
        const std::vector<int> members = filtered(grown.distinct(bench.log().reviewer), [&](int account) {
            return !findings.isAllowed({Kind::Reviewer, account});
        });
        if (std::optional<Ring> group = bench.tester().recount(grown, members);
            group && overlapOf(*group, accounts) >= 2)
            groups.push_back(std::move(*group));
    }
    if (groups.empty())
        return std::nullopt;
    return std::ranges::max(groups, {}, [&](const Ring& group) {
        return std::pair(group.isRing() && !knownAs(findings, group), overlapOf(group, accounts));
    });
}

} // namespace

RingTrial tryAsRing(const Workbench& bench, const Shortlist& list)
{
    const FindingsIndex& findings = bench.requireFindingsIndex();
    if ((list.nodes.empty() && list.reviews.empty()) || list.isPick())
        return {};

    std::vector<int> accounts = list.entities(bench.log(), Kind::Reviewer);
    append(accounts, distinctValues(bench.log().reviewer, list.reviews));
    sortUnique(accounts);
    const std::size_t chosen = accounts.size();
    if (countOf(accounts) < fewestToTest && countOf(list.nodes) <= longestShortlist) {
        append(accounts, repeatCustomersOf(findings, list.entities(bench.log(), Kind::Seller)));
        sortUnique(accounts);
    }
    if (std::max(countOf(accounts), countOf(list.nodes)) > longestShortlist || countOf(accounts) < 2)
        return {};

    RingTrial trial{.accounts = countOf(accounts), .areRepeatCustomers = accounts.size() != chosen};
    if (std::optional<Ring> group = bestGroupFrom(bench, accounts)) {
        trial.known = knownAs(findings, *group);
        if (!trial.known)
            trial.found = std::make_shared<const Ring>(std::move(*group));
        trial.overlap = overlapOf(*trial.group(findings), accounts);
    }
    // Growth goes by timing alone, so it does not lead to a ring of devices or texts.
    for (int index = 0; index < countOf(findings.values().rings) && !(trial.found && trial.found->isRing());
         ++index) {
        if (const int overlap = overlapOf(findings.values().rings[index], accounts);
            overlap > trial.overlap && 2 * overlap >= trial.accounts) {
            trial.found = nullptr;
            trial.known = RingIndex{index};
            trial.overlap = overlap;
        }
    }
    return trial;
}

} // namespace lockstep
