#pragma once

// This file lists the reviews that a marketplace should take down, given the rings and the verdicts.

#include "core/casework/Subject.h"

namespace lockstep {

/// A review to take down.
struct Takedown {
    int review = 0;
    std::optional<RingIndex> ring;
    /// What was judged abusive, if anything was: itself, its account, the seller that it praises, or its
    /// ring.
    std::optional<Topic> confirmedBy;
    int decision = -1; ///< the index of that verdict
};

/// In the log's order: the reviews of rings and of patterns judged abusive, and all by an account that is
/// judged abusive and is in no ring. The most particular verdict decides: the review's own, the account's,
/// then that on a seller who is praised, then the ring's. Whatever that clears is left out, as is the
/// allow-list. One that needs more keeps those after it from confirming. No verdict speaks of a review that
/// came after it.
std::vector<Takedown> takedownsOf(const FindingsIndex& findings);

/// Those that are of this seller, and do not attack it.
std::vector<Takedown> chargesAgainst(const FindingsIndex& findings, int seller);

/// The reviews that were to be taken down until an appeal was won, in the log's order.
std::vector<int> restoredReviews(const FindingsIndex& findings);

} // namespace lockstep
