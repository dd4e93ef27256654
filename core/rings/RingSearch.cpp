#include "core/rings/RingSearch.h"

#include "core/base/Parallel.h"

#include <map>
#include <unordered_map>

namespace lockstep {
namespace {

constexpr int dripDays = 400;
constexpr double leastScore = 10;
/// Proposals are grown in batches of a fixed size, so that the thread count changes nothing.
constexpr int batchSize = 16;

/// The search gives up on a lead after this many proposals in a row that led to no ring. The larger and
/// slower seeds take longer to grow, and their rings come early.
constexpr int patienceFor(Lead lead)
{
    return lead == Lead::Meetings ? 1500 : 300;
}

bool isRing(const Ring& group)
{
    return group.explanation == Explanation::None;
}

/// Those that reach the least score. Accounts that praise some sellers may also attack their rivals.
std::vector<Candidate> groupsFrom(const Proposal& proposal, const Growth& growth)
{
    const auto isWeak = [](const Candidate& candidate) { return candidate.score < leastScore; };
    std::vector<Candidate> groups = growth.split(growth.grow(proposal.reviewers));
    std::erase_if(groups, isWeak);
    for (const int index : indicesUpTo(countOf(groups))) {
        const Polarity opposite =
            groups[index].polarity() == Polarity::Praise ? Polarity::Attack : Polarity::Praise;
        std::ranges::move(growth.split(growth.grow(groups[index].accounts(), opposite)),
                          std::back_inserter(groups));
    }
    std::erase_if(groups, isWeak);
    return groups;
}

} // namespace

Ring tested(const Activity& activity, const Candidate& candidate)
{
    const ReviewLog& log = activity.log();
    Ring group{.polarity = candidate.polarity(), .score = candidate.score, .members = candidate.members};
    for (const auto& [track, slot] : candidate.windows) {
        group.campaign.push_back(slot);
        group.campaign.back().product = Activity::listingOf(track);
    }
    // From the log and not the visits, so that repeats and the copies on twin listings are included.
    for (const Member& member : candidate.members) {
        for (const int review : activity.reviewsBy(member.reviewer)) {
            const auto windows = std::ranges::equal_range(candidate.windows, activity.trackOfReview(review),
                                                          {}, &Candidate::Window::track);
            if (std::ranges::any_of(windows, [&](const Candidate::Window& window) {
                    return Period{window.slot.firstDay, window.slot.lastDay}.contains(log.day(review));
                }))
                group.reviews.push_back(review);
        }
    }
    std::ranges::sort(group.reviews);
    group.lift = medianLift(activity, group);
    group.explanation = explain(group, log.hasDates());
    return group;
}

RingSearch::RingSearch(const Activity& activity, const ChanceModel& chance)
    : m_activity(activity), m_campaigns(activity, chance, campaignDays), m_drips(activity, chance, dripDays)
{
}

void RingSearch::consider(const std::string& proposer, const std::vector<Proposal>& proposals,
                          const Progress& progress)
{
    forEachRun(proposals, std::mem_fn(&Proposal::lead), [&](std::span<const Proposal> alike) {
        const Lead lead = alike.front().lead;
        if (lead != Lead::SlowMeetings)
            growAll(proposer, alike, m_campaigns, progress);
        if (lead == Lead::SlowMeetings || (lead == Lead::Block && m_activity.log().hasDates()))
            growAll(proposer, alike, m_drips, progress);
    });
}

void RingSearch::growAll(const std::string& proposer, std::span<const Proposal> proposals,
                         const Growth& growth, const Progress& progress)
{
    // A proposal whose accounts mostly belong to groups grown before would only find those again.
    std::vector<bool> grown(m_activity.accountCount());
    const auto isFresh = [&](const Proposal& proposal) {
        const auto known = std::ranges::count_if(
            proposal.reviewers, [&](int account) { return static_cast<bool>(grown[account]); });
        return 4 * known < 3 * std::ssize(proposal.reviewers);
    };

    int fruitless = 0;
    for (int next = 0; next < countOf(proposals) && fruitless < patienceFor(proposals.front().lead);) {
        progress.checkpoint("Growing rings", std::max(1.0 * next / countOf(proposals),
                                                      1.0 * fruitless / patienceFor(proposals.front().lead)));
        std::vector<const Proposal*> batch;
        for (; next < countOf(proposals) && countOf(batch) < batchSize; ++next)
            if (isFresh(proposals[next]))
                batch.push_back(&proposals[next]);

        std::vector<std::vector<Candidate>> results(batch.size());
        parallelFor(countOf(batch), 1,
                    [&](int index, int) { results[index] = groupsFrom(*batch[index], growth); });

        fruitless += countOf(batch);
        const std::size_t before = m_found.size();
        for (int index = 0; index < countOf(batch); ++index) {
            for (const Candidate& candidate : results[index]) {
                for (const Member& member : candidate.members)
                    grown[member.reviewer] = true;
                Ring group = tested(m_activity, candidate);
                // Long slots gather stray reviews, so a campaign is left to the growth that is made for it.
                if (&growth == &m_drips && !isDrip(group))
                    continue;
                group.proposers = {proposer};
                fruitless = isRing(group) ? 0 : fruitless;
                m_found.push_back({std::move(group), growth.hitsOf(candidate), *batch[index]});
            }
        }
        if (m_found.size() > before)
            removeDuplicates();
    }
}

/// Rings first and strongest first, each group claims its reviews. One whose reviews are mostly claimed is
/// another's duplicate.
void RingSearch::removeDuplicates()
{
    std::ranges::stable_sort(m_found, std::greater(), [](const Found& found) {
        return std::pair(isRing(found.group), found.group.score);
    });
    std::unordered_map<int, int> owners;
    std::vector<Found> kept;
    for (Found& found : m_found) {
        std::map<int, int> claimedBy;
        int claimed = 0;
        for (const int hit : found.hits) {
            if (const auto owner = owners.find(hit); owner != owners.end()) {
                ++claimedBy[owner->second];
                ++claimed;
            }
        }
        if (2 * claimed < countOf(found.hits)) {
            for (const int hit : found.hits)
                owners.try_emplace(hit, countOf(kept));
            kept.push_back(std::move(found));
            continue;
        }
        const int original =
            std::ranges::max_element(claimedBy, {}, [](const auto& claim) { return claim.second; })->first;
        std::vector<std::string>& proposers = kept[original].group.proposers;
        std::ranges::copy(found.group.proposers, std::back_inserter(proposers));
        sortUnique(proposers);
    }
    m_found = std::move(kept);
}

std::vector<Ring> RingSearch::groups() const
{
    std::vector<Ring> groups(m_found.size());
    std::ranges::transform(m_found, groups.begin(), &Found::group);
    return groups;
}

Patterns RingSearch::patterns() const
{
    Patterns patterns;
    for (const Found& found : m_found)
        (isRing(found.group) ? patterns.rings : patterns.explained).push_back(found.group);
    std::ranges::move(twinPatterns(m_activity), std::back_inserter(patterns.explained));
    return patterns;
}

std::vector<Proposal> RingSearch::fruitfulProposals() const
{
    std::vector<Proposal> origins;
    for (const Found& found : m_found)
        if (isRing(found.group))
            origins.push_back(found.origin);
    return origins;
}

} // namespace lockstep
