#pragma once

// This file applies the analysts' corrections to the findings, such as removing accounts from a ring,
// splitting it or merging two.

#include "core/casework/GroupTester.h"
#include "core/project/Dataset.h"
#include "core/project/Findings.h"

namespace lockstep {

/// The findings after the journal's corrections, in their order, with the rings sorted and the scores made
/// anew. A correction of a ring that is not there waits for its return, but a removal follows the reviews to
/// their new ring.
Findings correct(Findings findings, const Dataset& dataset, const Journal& journal,
                 const GroupTester& tester);

/// The ring less these accounts, which are sorted, and those accounts as a ring of their own. Either may come
/// to nothing.
std::pair<std::optional<Ring>, std::optional<Ring>> parted(const Ring& ring, std::span<const int> accounts,
                                                           const GroupTester& tester);

} // namespace lockstep
