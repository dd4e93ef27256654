#pragma once

#include "core/rings/Casebook.h"

namespace lockstep {

/// A dense block of the seller–reviewer graph, with each side ordered so that few edges cross.
struct Core {
    const Ring* group = nullptr; ///< the ring or explained pattern, if it is one's
    PerKind<std::vector<int>> entities;
    std::vector<int> reviews; ///< its edges, in the log's order
};

Core coreOf(const ReviewLog& log, std::vector<int> reviews);
/// It refers to the group.
Core coreOf(const ReviewLog& log, const Ring& group);

/// The core of the entity's main ring. For one in no ring, its densest surroundings: those of its partners
/// that have the most other partners in common, and those.
Core coreAround(const Casebook& casebook, Entity entity);

} // namespace lockstep
