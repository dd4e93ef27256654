#pragma once

#include "core/base/Progress.h"
#include "core/data/ReviewLog.h"

namespace lockstep {

/// Sizes, colours and editions of one product share its reviews, and would look like a perfect ring.
/// Returns each product's listing: the first of its twins, which is usually the product itself.
///
/// Two products are twins when 90% of the smaller one's (reviewer, day, rating) are in the other, unless
/// all that they share is one short wave of like-minded reviews, as a ring would leave.
std::vector<int> findListings(const ReviewLog& log, const Progress& progress = {});

} // namespace lockstep
