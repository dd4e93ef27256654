#pragma once

// This file groups the reviews that an account wrote in one go, so that the ring search counts them once.

#include "core/base/Progress.h"
#include "core/log/ReviewLog.h"

namespace lockstep {

/// Several reviews can come from one choice, and would otherwise look like a perfect ring. An account's
/// reviews of one polarity are one sitting when they are
///
/// - of one seller, each within an hour of the last (in a log of whole days: on one day; without dates: all),
/// - of one seller and one order, or of one order in a log without sellers, or
/// - copies of one review on twin listings.
///
/// Returns, for each review, the one that stands for its sitting: that of the first product.
/// `listings` come from findListings(). Throws Stopped.
std::vector<int> findSittings(const ReviewLog& log, const Groups& reviewsByAccount,
                              std::span<const int> listings, const Progress& progress = {});

} // namespace lockstep
