#include "core/casework/RingIds.h"

#include "core/base/Random.h"
#include "core/project/PreviousFindings.h"

#include <format>

namespace lockstep {
namespace {

RingOutline outlineOf(const Ring& group, const ReviewLog& log)
{
    return {group.id, group.polarity, gather(log.reviewerIds, group.distinct(log.reviewer)),
            gather(log.productIds, group.distinct(log.product))};
}

std::vector<RingOutline> outlinesOf(const Findings& findings, const ReviewLog& log)
{
    std::vector<RingOutline> outlines;
    for (const auto* groups : {&findings.rings, &findings.explained})
        for (const Ring& group : *groups)
            outlines.push_back(outlineOf(group, log));
    return outlines;
}

/// The ring that a split or a keep made, whose id is empty for any other decision.
RingOutline madeBy(const Decision& decision, const ReviewLog& log)
{
    RingOutline outline{decision.newRing};
    for (const Decision::Entry& entry :
         outline.id.empty() ? std::span<const Decision::Entry>() : decision.entries) {
        for (const FrozenReview& review : entry.reviews) {
            outline.reviewers.push_back(review.reviewer);
            outline.products.push_back(review.product);
            if (review.rating && log.scale.stars(*review.rating) < 3)
                outline.polarity = Polarity::Attack;
        }
    }
    sortUnique(outline.reviewers);
    sortUnique(outline.products);
    return outline;
}

double jaccard(int shared, std::size_t first, std::size_t second)
{
    return shared / static_cast<double>(first + second - shared);
}

struct Match {
    double closeness = 0;
    int group = 0;
    int known = 0;
};

/// Closest first.
std::vector<Match> matchesOf(std::span<const RingOutline> groups, std::span<const RingOutline> known)
{
    std::multimap<std::string_view, int> knownByAccount;
    for (int index = 0; index < countOf(known); ++index)
        for (const std::string& account : known[index].reviewers)
            knownByAccount.emplace(account, index);

    std::vector<Match> matches;
    for (int index = 0; index < countOf(groups); ++index) {
        const RingOutline& group = groups[index];
        std::map<int, int> sharedAccounts;
        for (const std::string& account : group.reviewers)
            for (auto [at, end] = knownByAccount.equal_range(account); at != end; ++at)
                ++sharedAccounts[at->second];
        for (const auto& [other, shared] : sharedAccounts) {
            const RingOutline& old = known[other];
            const auto [smaller, larger] = std::minmax({countOf(old.reviewers), countOf(group.reviewers)});
            const int products = countShared(old.products, group.products);
            if (old.polarity != group.polarity || 2 * shared < smaller || 4 * shared < larger ||
                products == 0)
                continue;
            matches.push_back({jaccard(shared, old.reviewers.size(), group.reviewers.size()) +
                                   jaccard(products, old.products.size(), group.products.size()),
                               index, other});
        }
    }
    std::ranges::stable_sort(matches, std::greater(), &Match::closeness);
    return matches;
}

std::string mint(const RingOutline& outline, std::set<std::string>& used)
{
    RandomKey key(static_cast<std::uint64_t>(outline.polarity));
    for (const std::string& account : outline.reviewers)
        key = key.fork(account).fork(account.size());
    for (int attempt = 0;; ++attempt)
        if (std::string id = std::format("G-{:06X}", key.bits(attempt) >> 40U); used.insert(id).second)
            return id;
}

std::set<std::string> usedIds(std::span<const RingOutline> known, const Journal& journal)
{
    std::set<std::string> used;
    for (const RingOutline& outline : known)
        used.insert(outline.id);
    for (int index = 0; index < journal.size(); ++index)
        used.insert(journal[index].newRing);
    return used;
}

} // namespace

std::vector<RingOutline> knownOutlines(const ReviewLog& log, const Findings* earlier, const Journal& journal)
{
    std::vector<RingOutline> known;
    if (earlier != nullptr) {
        known = outlinesOf(*earlier, log);
        append(known, earlier->lapsed);
    }
    for (const int index : journal.inForce())
        if (RingOutline made = madeBy(journal[index], log);
            !made.id.empty() && std::ranges::count(known, made.id, &RingOutline::id) == 0)
            known.push_back(std::move(made));
    return known;
}

void assignIds(Findings& findings, const ReviewLog& log, const Findings* earlier, const Journal& journal)
{
    std::vector<RingOutline> known = knownOutlines(log, earlier, journal);
    std::set<std::string> used = usedIds(known, journal);
    const std::vector<RingOutline> groups = outlinesOf(findings, log);
    std::vector<std::string> ids(groups.size());
    for (const Match& match : matchesOf(groups, known))
        if (ids[match.group].empty())
            std::swap(ids[match.group], known[match.known].id);

    int index = 0;
    for (auto* list : {&findings.rings, &findings.explained}) {
        for (Ring& group : *list) {
            group.id = ids[index].empty() ? mint(groups[index], used) : ids[index];
            ++index;
        }
    }
    findings.lapsed = filtered(known, [](const RingOutline& outline) { return !outline.id.empty(); });
}

void assignIds(Findings& findings, const Project& project)
{
    const std::shared_ptr<const PreviousFindings>& previous = project.dataset->previous;
    const Findings before{.lapsed =
                              previous && !project.findings ? previous->groups : std::vector<RingOutline>()};
    assignIds(findings, project.log(), project.findings ? project.findings.get() : &before, project.journal);
}

std::string newRingId(const Ring& group, const ReviewLog& log, const Findings& findings,
                      const Journal& journal)
{
    std::set<std::string> used = usedIds(knownOutlines(log, &findings, journal), journal);
    return mint(outlineOf(group, log), used);
}

} // namespace lockstep
