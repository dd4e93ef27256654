#pragma once

// This file defines the lists that an analyst makes, and the places of the rings and products that may be on
// one.

#include "core/project/Findings.h"

#include <memory>

namespace lockstep {

/// A ring, or an explained pattern.
struct RingIndex {
    int index = 0;
    bool isExplained = false;

    const Ring& in(const Findings& findings) const
    {
        return (isExplained ? findings.explained : findings.rings)[index];
    }
    bool operator==(const RingIndex&) const = default;
};

struct ProductIndex {
    int index = 0;

    bool operator==(const ProductIndex&) const = default;
};

/// Whatever the user has picked out together: by a lasso, from a pasted list, by a search, in a queue, or as
/// a case of their own.
struct Shortlist {
    std::string title;
    std::vector<int> nodes; ///< sorted
    std::vector<RingIndex> rings;
    std::vector<std::string> unknownIds; ///< of a pasted list
    bool narrowsQueue = true;
    std::vector<int> reviews; ///< that a search found, or that were put in a case by themselves; sorted
    std::string caseId;       ///< empty unless it is an analyst's own case

    bool isDisputed = false; ///< it is one review, on which two copies of the project disagree

    bool isCase() const { return !caseId.empty(); }
    /// Whether it is just the rows that are selected in a queue.
    bool isPick() const { return !narrowsQueue && !isCase(); }
    bool operator==(const Shortlist&) const = default;

    std::vector<int> entities(const ReviewLog& log, Kind kind) const;
};
using ShortlistPointer = std::shared_ptr<const Shortlist>;

} // namespace lockstep
