#include "core/evidence/timing/Gaps.h"

#include <algorithm>
#include <numeric>

namespace lockstep {

Gaps::Gaps(std::vector<double> counts, double total) : m_shares(std::move(counts))
{
    m_shares.resize(longest + 1);
    std::partial_sum(m_shares.begin(), m_shares.end(), m_shares.begin());
    for (double& share : m_shares)
        share /= total;
}

double Gaps::upTo(int gap) const
{
    const int length = std::min(gap < 0 ? -gap - 1 : gap, longest);
    return (gap < 0 ? -0.5 : 0.5) * (m_shares[length] - m_shares[0]);
}

double Gaps::chanceWithin(Period period, int day, bool isSameDay) const
{
    return upTo(period.lastDay - day) - upTo(period.firstDay - day - 1) + (isSameDay ? m_shares[0] : 0);
}

} // namespace lockstep
