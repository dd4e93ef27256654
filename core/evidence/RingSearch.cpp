#include "core/evidence/RingSearch.h"

#include "core/base/Parallel.h"

#include <map>

namespace lockstep {
namespace {

constexpr int dripDays = 400;
/// Proposals are grown in batches of a fixed size, so that the thread count changes nothing.
constexpr int proposalsPerBatch = 16;

/// The search gives up on a kind of seed after this many proposals in a row that led to no ring. The larger
/// and slower seeds take longer to grow, and their rings come early.
constexpr int patienceFor(SeedKind kind)
{
    return kind == SeedKind::Meetings ? 1500 : 300;
}

/// Whether it would pass for a ring if nobody had tastes.
bool isNotable(const Candidate& grown)
{
    return grown.score >= leastRingScore;
}

/// The notable ones, and the near misses. Accounts that praise some sellers may also attack their rivals.
std::vector<Candidate> groupsFrom(const Proposal& proposal, const Growth& growth)
{
    std::vector<Candidate> groups = growth.split(growth.grow(proposal.reviewers));
    for (const int index : indicesUpTo(countOf(groups))) {
        if (!isNotable(groups[index]))
            continue;
        const Polarity opposite =
            groups[index].polarity() == Polarity::Praise ? Polarity::Attack : Polarity::Praise;
        std::ranges::move(growth.split(growth.grow(groups[index].accounts(), opposite)),
                          std::back_inserter(groups));
    }
    return filtered(groups, [](const Candidate& grown) {
        return isNotable(grown) ||
               (grown.score > ChanceTail::lowestNearMiss && countOf(grown.members) >= fewestMembers);
    });
}

} // namespace

RingSearch::RingSearch(const Activity& activity, const ChanceModel& chance)
    : RingSearch(Habits(activity, chance), ChanceTail::fittedTo({}), true)
{
}

RingSearch::RingSearch(const Habits& habits, const ChanceTail& tail) : RingSearch(habits, tail, false) {}

RingSearch::RingSearch(Habits habits, const ChanceTail& tail, bool learns)
    : m_activity(habits.activity()),
      m_campaigns(m_activity, habits.chance(), campaignDays),
      m_drips(m_activity, habits.chance(), dripDays),
      m_firstHabits(std::move(habits)),
      m_firstTail(tail),
      m_learns(learns),
      m_tail(tail)
{
}

void RingSearch::consider(const std::string& proposer, const std::vector<Proposal>& proposals,
                          const Progress& progress)
{
    forEachRun(proposals, std::mem_fn(&Proposal::kind), [&](std::span<const Proposal> alike) {
        const SeedKind kind = alike.front().kind;
        if (kind != SeedKind::SlowMeetings)
            growAll(proposer, alike, m_campaigns, progress);
        if (kind == SeedKind::SlowMeetings || (kind == SeedKind::Block && m_activity.log().hasDates()))
            growAll(proposer, alike, m_drips, progress);
    });
    if (m_learns && !m_proposed)
        m_proposed = proposedGroups(m_activity, progress);
    settle(progress);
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
    for (int next = 0; next < countOf(proposals) && fruitless < patienceFor(proposals.front().kind);) {
        progress.checkpoint("Growing rings", std::max(1.0 * next / countOf(proposals),
                                                      1.0 * fruitless / patienceFor(proposals.front().kind)));
        std::vector<const Proposal*> batch;
        for (; next < countOf(proposals) && countOf(batch) < proposalsPerBatch; ++next)
            if (isFresh(proposals[next]))
                batch.push_back(&proposals[next]);

        std::vector<std::vector<Found>> results(batch.size());
        parallelFor(countOf(batch), 1,
                    [&](int index, int) { results[index] = findFrom(*batch[index], growth); });

        fruitless += countOf(batch);
        for (std::vector<Found>& result : results) {
            for (Found& found : result) {
                if (isNotable(found.grown))
                    for (const Member& member : found.grown.members)
                        grown[member.reviewer] = true;
                if (found.hits.empty())
                    continue;
                found.proposers = {proposer};
                fruitless = found.tested.isRing() ? 0 : fruitless;
                m_found.push_back(std::move(found));
            }
        }
    }
    removeDuplicates(m_found);
}

std::vector<RingSearch::Found> RingSearch::findFrom(const Proposal& proposal, const Growth& growth) const
{
    std::vector<Found> results;
    std::vector<Candidate> waiting = groupsFrom(proposal, growth);
    for (int index = 0; index < countOf(waiting); ++index) {
        Found found{std::move(waiting[index]), proposal};
        // Long slots gather stray reviews, so a campaign is left to the growth that is made for it.
        if (&growth != &m_drips || found.grown.isDrip())
            test(found, m_firstHabits, m_firstTail);
        // Fans can hide the seam between two rings.
        std::vector<Candidate> parts;
        if (!found.hits.empty() && found.tested.candidate.windows.size() < found.grown.windows.size())
            parts = growth.split(found.tested.candidate);
        if (parts.size() > 1)
            append(waiting, filtered(parts, isNotable));
        else
            results.push_back(std::move(found));
    }
    return results;
}

void RingSearch::test(Found& found, const Habits& habits, const ChanceTail& tail) const
{
    found.examined = std::make_shared<const ExaminedGroup>(habits, m_campaigns, found.grown);
    weigh(found, tail);
}

void RingSearch::weigh(Found& found, const ChanceTail& tail) const
{
    found.tested = found.examined->testedAgainst(tail);
    found.hits = m_campaigns.hitsOf(found.tested.candidate);
}

ChanceTail RingSearch::retest(std::vector<Found>& all, const Progress& progress) const
{
    std::vector<int> suspects;
    for (const Found& found : all)
        if (found.tested.isRing())
            append(suspects, found.tested.candidate.accounts());
    const Habits habits(m_activity, m_firstHabits.chance(), suspects);
    parallelFor(suspects.empty() ? 0 : countOf(all), 1, [&](int index, int) {
        progress.throwIfStopped();
        test(all[index], habits, m_firstTail);
    });

    std::vector<double> scores;
    for (const Found& found : all)
        if (countOf(found.tested.group.members) >= fewestMembers)
            scores.push_back(found.tested.bestScore);
    const ChanceTail tail = ChanceTail::fittedTo(scores);
    parallelFor(countOf(all), 16, [&](int begin, int end) {
        for (Found& found : std::span(all).subspan(begin, end - begin))
            if (isNotable(found.grown))
                weigh(found, tail);
    });
    removeDuplicates(all);
    return tail;
}

void RingSearch::settle(const Progress& progress)
{
    std::vector<Found> all = m_found;
    if (m_learns)
        m_tail = retest(all, progress);
    m_groups.clear();
    m_fruitful.clear();
    for (Found& found : all) {
        // What would be within chance even without tastes needs no explanation.
        if (found.tested.isRing())
            m_fruitful.push_back(std::move(found.origin));
        else if (!m_tail.isBeyondChance(found.grown.score))
            continue;
        m_groups.push_back(std::move(found.tested.group));
        m_groups.back().proposers = std::move(found.proposers);
    }
}

/// Rings first and strongest first, each group claims its reviews. One whose reviews are mostly claimed is
/// another's duplicate, and so is a ring that holds most of a stronger one.
void RingSearch::removeDuplicates(std::vector<Found>& all) const
{
    std::ranges::stable_sort(all, std::greater(), [](const Found& found) {
        return found.tested.isRing() ? std::pair(true, found.tested.group.score)
                                     : std::pair(false, found.grown.score);
    });
    constexpr int unclaimed = -1;
    std::vector<int> owners(all.empty() ? 0 : m_activity.visits().size(), unclaimed);
    std::vector<Found> kept;
    for (Found& found : all) {
        std::map<int, int> claimedBy;
        int claimed = 0;
        for (const int hit : found.hits) {
            if (owners[hit] != unclaimed) {
                ++claimedBy[owners[hit]];
                ++claimed;
            }
        }
        const auto main =
            std::ranges::max_element(claimedBy, {}, [](const auto& claim) { return claim.second; });
        if (claimed > 0 && (2 * claimed >= countOf(found.hits) ||
                            (found.tested.isRing() && 2 * main->second >= countOf(kept[main->first].hits)))) {
            append(kept[main->first].proposers, found.proposers);
            sortUnique(kept[main->first].proposers);
            continue;
        }
        for (const int hit : found.hits)
            owners[hit] = owners[hit] == unclaimed ? countOf(kept) : owners[hit];
        kept.push_back(std::move(found));
    }
    all = std::move(kept);
}

Patterns RingSearch::patterns() const
{
    Patterns patterns{.tail = m_tail};
    for (const Ring& group : m_groups)
        (group.isRing() ? patterns.rings : patterns.explained).push_back(group);
    for (const Ring& group : m_proposed.value_or(std::vector<Ring>()))
        addProposed(patterns, group, m_activity);
    return patterns;
}

} // namespace lockstep
