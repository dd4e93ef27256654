#pragma once

// This file finds twin listings, which are variants of one product that show the same reviews.

#include "core/base/Progress.h"
#include "core/log/ReviewLog.h"

namespace lockstep {

/// Sizes, colours and editions of one product share its reviews, and would look like a perfect ring.
/// Returns each product's listing: the first of its twins, which is usually the product itself.
///
/// Two products are twins when 90% of the accounts that reviewed both gave them the same stars on the same
/// day, however many reviews each has of its own. Products of different sellers never are, nor those that
/// share only one short wave of like-minded reviews, as a ring would leave. Without dates the same stars say
/// little, so the copies must be 90% of the smaller product's reviews.
std::vector<int> findListings(const ReviewLog& log, const Progress& progress = {});

} // namespace lockstep
