#include "core/evidence/timing/CrowdSeeds.h"

#include "core/base/LikelihoodRatio.h"
#include "core/base/Parallel.h"

#include <functional>

namespace lockstep {
namespace {

constexpr double leastCrowdEvidence = 1.5;
constexpr int fewestLinks = 3;
constexpr int mostLinks = 8;
constexpr int mostAccountsPerCrowd = 200;
/// An account with more visits is in many crowds anyway, and would only cost time.
constexpr std::size_t mostVisitsPerAccount = 400;
constexpr int noCrowd = -1;

/// Of the visitors, or an even sample of them, those that also went elsewhere.
std::vector<int> linkableAccounts(const Activity& activity, std::span<const Activity::Visit> visitors)
{
    std::vector<int> accounts;
    for (int place = 0; place < countOf(visitors);
         place += blockCount(countOf(visitors), mostAccountsPerCrowd))
        if (const std::size_t visits = activity.visitsBy(visitors[place].account).size();
            visits > 1 && visits <= mostVisitsPerAccount)
            accounts.push_back(visitors[place].account);
    return accounts;
}

class CrowdLinker {
public:
    CrowdLinker(const Activity& activity, const ChanceModel& chance, std::span<const Crowd> crowds)
        : m_activity(activity),
          m_chance(chance),
          m_crowds(crowds),
          m_crowdOfVisit(activity.visits().size(), noCrowd)
    {
        for (int crowd = 0; crowd < countOf(crowds); ++crowd)
            std::fill_n(m_crowdOfVisit.begin() + crowds[crowd].firstVisit, crowds[crowd].burst.reviews,
                        crowd);
    }

    std::vector<int> accountsOf(int crowd) const
    {
        return linkableAccounts(m_activity,
                                std::span(m_activity.visits())
                                    .subspan(m_crowds[crowd].firstVisit, m_crowds[crowd].burst.reviews));
    }

    /// Other crowds of the same polarity, each with its surprise, most surprising first.
    std::vector<std::pair<double, int>> linksOf(int crowd) const
    {
        const std::vector<int> accounts = accountsOf(crowd);
        std::vector<int> met;
        for (const int account : accounts)
            for (const int visit : m_activity.visitsBy(account))
                if (const int other = m_crowdOfVisit[visit];
                    other != noCrowd && other != crowd && polarityOf(other) == polarityOf(crowd))
                    met.push_back(other);
        std::ranges::sort(met);

        const ChanceModel::Profile share = m_chance.shareOf(accounts);
        std::vector<std::pair<double, int>> links;
        forEachRun(met, std::identity(), [&](std::span<const int> shared) {
            const Burst& other = m_crowds[shared.front()].burst;
            const double surprise =
                poissonLogRatio(countOf(shared), other.reviews * share[m_chance.quarterOf(other.firstDay)]);
            if (shared.size() > 1 && surprise >= leastCrowdEvidence)
                links.emplace_back(surprise, shared.front());
        });
        std::ranges::sort(links, std::greater());
        links.resize(std::min(countOf(links), mostLinks));
        return links;
    }

private:
    Polarity polarityOf(int crowd) const { return Activity::polarityOf(m_crowds[crowd].track); }

    const Activity& m_activity;
    const ChanceModel& m_chance;
    std::span<const Crowd> m_crowds;
    std::vector<int> m_crowdOfVisit;
};

} // namespace

std::vector<Proposal> findCrowdSeeds(const Activity& activity, const ChanceModel& chance,
                                     std::span<const Crowd> crowds, const Progress& progress)
{
    progress.checkpoint("Comparing bursts", 0);
    const CrowdLinker linker(activity, chance, crowds);
    std::vector<double> strengths(crowds.size());
    std::vector<std::vector<int>> groups(crowds.size());
    parallelFor(countOf(crowds), 64, [&](int begin, int end) {
        for (int crowd = begin; crowd < end && !progress.stop.stop_requested(); ++crowd) {
            const auto links = linker.linksOf(crowd);
            if (countOf(links) < fewestLinks)
                continue;
            groups[crowd] = linker.accountsOf(crowd);
            for (const auto& [surprise, other] : links) {
                strengths[crowd] += surprise;
                std::ranges::copy(linker.accountsOf(other), std::back_inserter(groups[crowd]));
            }
            sortUnique(groups[crowd]);
        }
    });
    progress.checkpoint("Comparing bursts", 1);

    std::vector<Proposal> proposals;
    for (const int crowd : descendingOrder(strengths))
        if (!groups[crowd].empty())
            proposals.push_back({std::move(groups[crowd]), SeedKind::Crowds});
    return proposals;
}

std::vector<Proposal> findProductSeeds(const Activity& activity)
{
    constexpr int fewestAccounts = 8;
    std::vector<Proposal> proposals;
    for (int track = 0; track < activity.trackCount(); ++track) {
        std::vector<int> accounts = linkableAccounts(activity, activity.visitsOn(track));
        if (countOf(accounts) >= fewestAccounts && Activity::polarityOf(track) != Polarity::Neutral)
            proposals.push_back({std::move(accounts), SeedKind::Crowds});
    }
    std::ranges::stable_sort(proposals, std::greater(),
                             [](const Proposal& one) { return one.reviewers.size(); });
    return proposals;
}

} // namespace lockstep
