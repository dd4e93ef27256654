#pragma once

#include "core/casework/CaseScope.h"
#include "core/casework/Workbench.h"

namespace lockstep {

/// What came of testing a shortlist as a ring.
struct RingTrial {
    std::shared_ptr<const Ring> found; ///< a group that the findings lack: a ring, or one with an explanation
    std::optional<RingIndex> known;    ///< or else the one among them that the accounts lead to
    int accounts = 0; ///< how many were tested; 0 if they were too few or too many, or nobody asked
    bool areRepeatCustomers = false; ///< whether the sellers' customers stood in for a list of few accounts
    int overlap = 0;                 ///< how many of the accounts the group has

    /// Returns either of the two, or null.
    const Ring* group(const FindingsIndex& findings) const
    {
        return known ? &known->in(findings.values()) : found.get();
    }
};

/// Grows the list's accounts as any detector's proposal is grown, and holds the result to the same tests. A
/// list with fewer than three accounts is tested on those who reviewed two products of its sellers. Rows that
/// are picked in the queue are only counted.
RingTrial tryAsRing(const Workbench& bench, const Shortlist& list);

} // namespace lockstep
