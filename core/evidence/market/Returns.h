#pragma once

// Accounts that were caught once go on to the next customer. This file finds the sellers at which they turn
// up, so that those rise in the queue before there is enough for a ring. That flags nobody.

#include "core/project/Findings.h"

namespace lockstep {

/// An account that is in a ring, or was judged abusive.
struct KnownAccount {
    int firstDay = 0;      ///< of its reviews in rings. What it wrote before may be its owner's
    bool isJudged = false; ///< itself, or by its ring
};

/// The sellers, other than those of the rings, that two or more of the accounts praised, if that is more than
/// chance allows: their other praise of those weeks would go to each seller as everyone else's does.
std::vector<Return> findReturns(const ReviewLog& log, const std::map<int, KnownAccount>& accounts,
                                std::span<const Ring> rings);

/// Above every other score of a seller that is in no ring, and below those in one.
float scoreOf(const Return& sign);

} // namespace lockstep
