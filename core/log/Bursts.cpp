#include "core/log/Bursts.h"

#include "core/base/LikelihoodRatio.h"
#include "core/base/Parallel.h"
#include "core/log/Activity.h"

#include <map>

namespace lockstep {
namespace {

constexpr int burstDays = 21;
constexpr int surroundingDays = 180;
constexpr double leastEvidence = 12;

/// The number of some of the log's reviews between any two days.
class ReviewVolume {
public:
    template <typename Counts>
    ReviewVolume(const ReviewLog& log, Counts counts) : m_before(log.day(log.size() - 1) + 2)
    {
        for (int review = 0; review < log.size(); ++review)
            m_before[log.day(review) + 1] += counts(review) ? 1 : 0;
        std::partial_sum(m_before.begin(), m_before.end(), m_before.begin());
    }

    double between(int firstDay, int lastDay) const { return before(lastDay + 1) - before(firstDay); }

private:
    int before(int day) const { return m_before[std::clamp(day, 0, countOf(m_before) - 1)]; }

    std::vector<int> m_before;
};

class CrowdFinder {
public:
    explicit CrowdFinder(const Activity& activity)
        : m_activity(activity),
          m_market(activity.log(), [](int) { return true; }),
          m_oneOffs(activity.log(), [&](int review) { return isOneOff(activity.log().reviewer[review]); })
    {
    }

    /// Of the windows that start on each day, takes the strongest, then the strongest clear of it, and so on.
    void addCrowdsOn(int track, std::vector<Crowd>& crowds) const
    {
        std::vector<Crowd> windows;
        for (auto rest = m_activity.visitsOn(track); !rest.empty();) {
            const Activity::Visit& first = rest.front();
            if (const Crowd crowd = windowFrom(first); crowd.burst.evidence >= leastEvidence)
                windows.push_back(crowd);
            rest = rest.subspan(m_activity.visitsOn(track, first.day, first.day).size());
        }
        std::ranges::stable_sort(windows, std::greater(),
                                 [](const Crowd& crowd) { return crowd.burst.evidence; });

        std::map<int, Crowd> taken; // by first day
        for (const Crowd& crowd : windows) {
            const auto near = taken.upper_bound(crowd.burst.firstDay - burstDays);
            if (near == taken.end() || near->first >= crowd.burst.firstDay + burstDays)
                taken.emplace(crowd.burst.firstDay, crowd);
        }
        for (auto& [day, crowd] : taken) {
            weighOneOffs(crowd);
            crowds.push_back(crowd);
        }
    }

private:
    bool isOneOff(int account) const { return m_activity.visitsBy(account).size() == 1; }

    Crowd windowFrom(const Activity::Visit& first) const
    {
        const int last = first.day + burstDays - 1;
        const auto inside = m_activity.visitsOn(first.track, first.day, last);
        const int around =
            countOf(m_activity.visitsOn(first.track, first.day - surroundingDays, last + surroundingDays));
        // Time is measured in the marketplace's reviews, so that a busy season is nobody's burst.
        const double share = m_market.between(first.day, last) /
                             m_market.between(first.day - surroundingDays, last + surroundingDays);
        return {{.seller = m_activity.log().seller[first.review],
                 .product = m_activity.log().product[first.review],
                 .firstDay = first.day,
                 .lastDay = inside.back().day,
                 .reviews = countOf(inside),
                 .expected = (around - countOf(inside) + 1) * share / (1 - share),
                 .evidence = binomialLogRatio(countOf(inside), around, around * share)},
                first.track,
                static_cast<int>(&first - m_activity.visits().data())};
    }

    /// A sale draws the marketplace's usual mix of accounts. Bought one-off accounts do not.
    void weighOneOffs(Crowd& crowd) const
    {
        Burst& burst = crowd.burst;
        for (const Activity::Visit& visit : m_activity.visitsOn(crowd.track, burst.firstDay, burst.lastDay))
            burst.oneOffs += isOneOff(visit.account) ? 1 : 0;
        const int from = burst.firstDay - surroundingDays;
        const int to = burst.lastDay + surroundingDays;
        burst.expectedOneOffs = burst.reviews * m_oneOffs.between(from, to) / m_market.between(from, to);
        burst.evidence += binomialLogRatio(burst.oneOffs, burst.reviews, burst.expectedOneOffs);
    }

    const Activity& m_activity;
    ReviewVolume m_market;
    ReviewVolume m_oneOffs;
};

} // namespace

std::vector<Crowd> findCrowds(const Activity& activity, const Progress& progress)
{
    if (!activity.log().hasDates())
        return {};
    const CrowdFinder finder(activity);
    constexpr int tracksPerBlock = 1024;
    std::vector<std::vector<Crowd>> blocks(blockCount(activity.trackCount(), tracksPerBlock));
    parallelFor(activity.trackCount(), tracksPerBlock, [&](int begin, int end) {
        progress.throwIfStopped();
        for (int track = begin; track < end; ++track)
            if (Activity::polarityOf(track) != Polarity::Neutral)
                finder.addCrowdsOn(track, blocks[begin / tracksPerBlock]);
    });
    std::vector<Crowd> crowds;
    for (const std::vector<Crowd>& block : blocks)
        append(crowds, block);
    return crowds;
}

std::vector<Burst> strongestBursts(std::span<const Crowd> crowds)
{
    std::vector<Burst> bursts;
    for (const Crowd& crowd : crowds)
        if (Activity::polarityOf(crowd.track) == Polarity::Praise)
            bursts.push_back(crowd.burst);
    std::ranges::stable_sort(bursts, {},
                             [](const Burst& burst) { return std::pair(burst.seller, -burst.evidence); });
    bursts.erase(std::ranges::unique(bursts, {}, &Burst::seller).begin(), bursts.end());
    return bursts;
}

} // namespace lockstep
