#include "core/evidence/timing/ChanceModel.h"

#include <cmath>
#include <functional>

namespace lockstep {
namespace {

constexpr int sigma = 5; // quarters

ChanceModel::Profile smoothed(const ChanceModel::Profile& profile)
{
    static const auto kernel = [] {
        std::array<double, 4 * sigma + 1> weights{};
        for (int gap = 0; gap < countOf(weights); ++gap)
            weights[gap] = std::exp(-0.5 * gap * gap / (sigma * sigma));
        return weights;
    }();

    ChanceModel::Profile result(profile.size());
    for (int from = 0; from < countOf(profile); ++from)
        if (profile[from] != 0)
            for (int to = std::max(0, from - 4 * sigma);
                 to < std::min(countOf(profile), from + 4 * sigma + 1); ++to)
                result[to] += profile[from] * kernel[std::abs(to - from)];
    return result;
}

ChanceModel::Profile divided(ChanceModel::Profile part, const ChanceModel::Profile& whole)
{
    for (int quarter = 0; quarter < countOf(part); ++quarter)
        part[quarter] = whole[quarter] > 0 ? part[quarter] / whole[quarter] : 0;
    return part;
}

/// Two days are as likely as the product of their volumes, times the Gaussian of their distance.
Gaps impliedGaps(const Activity& activity)
{
    const ReviewLog& log = activity.log();
    std::vector<double> volume(log.day(log.size() - 1) - log.day(0) + 1);
    for (const Activity::Visit& visit : activity.visits())
        ++volume[visit.day - log.day(0)];
    std::vector<double> counts(std::min(countOf(volume), Gaps::longest + 1));
    for (int gap = 0; gap < countOf(counts); ++gap)
        counts[gap] = (gap == 0 ? 1 : 2) *
                      std::exp(-0.5 * std::pow(1.0 * gap / (sigma * ChanceModel::daysPerQuarter), 2)) *
                      std::inner_product(volume.begin() + gap, volume.end(), volume.begin(), 0.0);
    const double total = std::accumulate(counts.begin(), counts.end(), 0.0);
    return Gaps(std::move(counts), std::max(total, 1.0));
}

} // namespace

ChanceModel::ChanceModel(const Activity& activity)
    : m_firstDay(activity.log().day(0)),
      m_everyone(quarterOf(activity.log().day(activity.log().size() - 1)) + 1),
      m_gaps(impliedGaps(activity))
{
    std::vector<int> quarters;
    for (int account = 0; account < activity.accountCount(); ++account) {
        quarters.clear();
        for (const int visit : activity.visitsBy(account))
            quarters.push_back(quarterOf(activity.visits()[visit].day));
        std::ranges::sort(quarters);
        forEachRun(quarters, std::identity(), [&](std::span<const int> run) {
            m_tallies.push_back({run.front(), countOf(run)});
            m_everyone[run.front()] += countOf(run);
        });
        m_tallyOffsets.push_back(countOf(m_tallies));
    }
    m_everyone = smoothed(m_everyone);
}

std::span<const ChanceModel::Tally> ChanceModel::talliesOf(int account) const
{
    return {m_tallies.begin() + m_tallyOffsets[account], m_tallies.begin() + m_tallyOffsets[account + 1]};
}

void ChanceModel::addVisitsOf(int account, Profile& visits, double weight) const
{
    for (const Tally& tally : talliesOf(account))
        visits[tally.quarter] += weight * tally.visits;
}

ChanceModel::Profile ChanceModel::shareOf(std::span<const int> accounts) const
{
    Profile theirs = emptyProfile();
    for (const int account : accounts)
        addVisitsOf(account, theirs);
    return divided(smoothed(theirs), m_everyone);
}

ChanceModel::Profile ChanceModel::chanceOfHitting(Profile marked) const
{
    return smoothed(divided(std::move(marked), m_everyone));
}

double ChanceModel::expectedHits(int account, const Profile& chance) const
{
    double expected = 0;
    for (const Tally& tally : talliesOf(account))
        expected += tally.visits * chance[tally.quarter];
    return expected;
}

} // namespace lockstep
