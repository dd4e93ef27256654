#pragma once

// This file holds the empirical distribution of the time between one account's reviews. It tells how likely
// an honest account is to review within some days, given another review of its own.

#include "core/base/Calendar.h"

#include <vector>

namespace lockstep {

/// How many days lie between two reviews by one account. A gap is taken to point either way equally often.
class Gaps {
public:
    /// Gaps are told apart up to here, and longer ones only add to the total.
    static constexpr int longest = 1500;

    /// The counts are by the gap, from 0 to `longest`. The total may be more than their sum.
    explicit Gaps(std::vector<double> counts = {}, double total = 1);

    /// Given a review on `day`, the chance that another falls within the period. Many people write several on
    /// one day, which explains no review of another day, so that day counts only if `isSameDay`.
    double chanceWithin(Period period, int day, bool isSameDay) const;

private:
    /// The share from 1 day up to this many, or minus that from just above a negative gap up to −1.
    double upTo(int gap) const;

    std::vector<double> m_shares; ///< of the gaps that are at most so long
};

} // namespace lockstep
