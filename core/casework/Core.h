#pragma once

// A core is the small, dense part of the graph of sellers and reviewers that a case draws. This file picks
// the core of a ring, an entity or any reviews, and orders it for drawing.

#include "core/casework/FindingsIndex.h"

namespace lockstep {

/// A dense block of the seller–reviewer graph, with each side ordered so that few edges cross.
struct Core {
    const Ring* group = nullptr; ///< the ring or explained pattern, if it is one's
    PerKind<std::vector<int>> entities;
    std::vector<int> reviews;            ///< its edges, in the log's order
    std::optional<int> reviewsElsewhere; ///< after a step outward: how many there were, shown or not
};

Core coreOf(const ReviewLog& log, std::vector<int> reviews);
/// It refers to the group.
Core coreOf(const ReviewLog& log, const Ring& group);

/// The core of the entity's main ring. For one in no ring, its densest surroundings: those of its partners
/// that have the most other partners in common, and those.
Core coreAround(const FindingsIndex& findings, Entity entity);

/// Its sellers and its accounts, as the log's nodes.
std::vector<int> nodesIn(const Core& core, const ReviewLog& log);

/// The densest part of any reviews that is small enough to draw.
Core coreAmong(const ReviewLog& log, std::span<const int> reviews);

/// With what its accounts wrote about the other sellers that most of them reviewed.
Core steppedOutward(const FindingsIndex& findings, const Core& core);

/// The reviews' accounts and products, each ordered so that those with partners in common stand together.
struct Incidence {
    std::vector<int> reviewers;
    std::vector<int> products;
};
Incidence incidenceOf(const ReviewLog& log, std::span<const int> reviews);

} // namespace lockstep
