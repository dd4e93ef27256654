#include "core/casework/RingTrial.h"

#include "core/base/Text.h"
#include "core/casework/Shortlists.h"

#include <format>

namespace lockstep {
namespace {

constexpr int fewestToTest = 3;

std::vector<int> repeatCustomersOf(const FindingsIndex& findingsIndex, std::span<const int> sellers)
{
    const ReviewLog& log = findingsIndex.log();
    std::vector<std::pair<int, int>> visits;
    for (const int seller : sellers)
        for (const int review : findingsIndex.reviewsOf({Kind::Seller, seller}))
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
    const FindingsIndex& findingsIndex = *bench.findingsIndex();
    std::vector<Ring> groups;
    for (const Ring& grown : bench.tester().test(accounts)) {
        const std::vector<int> members = filtered(grown.distinct(bench.log().reviewer), [&](int account) {
            return !findingsIndex.isAllowed({Kind::Reviewer, account});
        });
        if (std::optional<Ring> group = bench.tester().recount(grown, members);
            group && overlapOf(*group, accounts) >= 2)
            groups.push_back(std::move(*group));
    }
    if (groups.empty())
        return std::nullopt;
    return std::ranges::max(groups, {}, [&](const Ring& group) {
        return std::pair(group.explanation == Explanation::None && !knownAs(findingsIndex, group),
                         overlapOf(group, accounts));
    });
}

} // namespace

RingTrial tryAsRing(const Workbench& bench, const Shortlist& list)
{
    const FindingsIndex& findingsIndex = bench.requireFindingsIndex();
    RingTrial trial{.sentences = {describeList(findingsIndex, list)}};
    if (list.nodes.empty())
        return trial;
    if (!list.narrowsQueue) {
        trial.sentences.emplace_back("Press T to test them as a ring.");
        return trial;
    }
    std::vector<int> accounts = list.entities(bench.log(), Kind::Reviewer);
    const std::size_t chosen = accounts.size();
    if (countOf(accounts) < fewestToTest && countOf(list.nodes) <= longestShortlist) {
        append(accounts, repeatCustomersOf(findingsIndex, list.entities(bench.log(), Kind::Seller)));
        sortUnique(accounts);
    }
    if (std::max(countOf(accounts), countOf(list.nodes)) > longestShortlist || countOf(accounts) < 2) {
        trial.sentences.push_back(
            std::format("Testing as a ring takes from 2 to {} accounts.", withCommas(longestShortlist)));
        return trial;
    }

    std::optional<Ring> group = bestGroupFrom(bench, accounts);
    const std::string tested = accounts.size() == chosen
                                   ? "these " + counted(countOf(accounts), "account")
                                   : "their " + counted(countOf(accounts), "repeat customer");
    if (!group) {
        trial.sentences.push_back(std::format(
            "Tested as a ring: no. Among {}, no group acts together more than chance allows.", tested));
        return trial;
    }
    trial.known = knownAs(findingsIndex, *group);
    if (!trial.known)
        trial.found = std::make_shared<const Ring>(std::move(*group));
    const Ring& result = trial.known ? trial.known->in(findingsIndex.findings()) : *trial.found;
    const bool isRing = result.explanation == Explanation::None;
    const int overlap = overlapOf(result, accounts);
    trial.sentences.push_back(std::format("Tested as a ring: {}. {} of {} are in {}.",
                                          !isRing                            ? "no"
                                          : 2 * overlap >= countOf(accounts) ? "yes"
                                                                             : "only in part",
                                          withCommas(overlap), tested,
                                          trial.known ? lowerCase(nameOf(*trial.known))
                                          : isRing    ? "a ring that the findings lack"
                                                      : "a group that has an innocent explanation"));
    append(trial.sentences, findingsIndex.describe(result));
    return trial;
}

} // namespace lockstep
