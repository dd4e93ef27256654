#pragma once

#include "core/casework/Subject.h"

namespace lockstep {

/// A review to take down.
struct Takedown {
    int review = 0;
    std::optional<RingIndex> ring;
    bool isConfirmed = false; ///< by a verdict on its ring, its account or the seller that it praises
    std::string reason;
};

/// In the log's order: the reviews of rings and of patterns judged abusive, and all by an account that is
/// judged abusive and is in no ring. The most particular verdict decides: the account's, then that on a
/// seller who is praised, then the ring's. Whatever that clears is left out, as is the allow-list.
std::vector<Takedown> takedownsOf(const FindingsIndex& findingsIndex);

} // namespace lockstep
