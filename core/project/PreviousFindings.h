#pragma once

#include "core/project/Dataset.h"
#include "core/project/Ring.h"

namespace lockstep {

/// What had been found when the data last changed, in the user's own ids. The next analysis continues its
/// groups' ids, and is compared with it.
struct PreviousFindings {
    int batches = 0; ///< how many had been appended
    std::vector<RingOutline> groups;
    std::vector<std::string> rings; ///< sorted, as are the next
    PerKind<std::vector<std::string>> flagged;

    bool operator==(const PreviousFindings&) const = default;
};

enum class Change { None, New, Grown };

/// "new", "grown" or nothing.
std::string keyOf(Change change);

/// Whether reviews were appended to a project that had findings.
bool hasChanges(const Dataset& dataset);
/// Of a ring: new if the previous findings lack it, and grown if it wrote any review that has come since.
Change changeOf(const Dataset& dataset, const Ring& ring);
/// The same for one that is flagged for these reviews.
Change changeOf(const Dataset& dataset, Entity flagged, std::span<const int> reviews);

} // namespace lockstep
