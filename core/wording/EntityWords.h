// Why a seller or a reviewer stands where it does in the ranking.
#pragma once

#include "core/casework/FindingsIndex.h"
#include "core/wording/Message.h"

namespace lockstep {

/// Gives the strongest reason first. It is never empty.
Sentences reasonsFor(const FindingsIndex& findings, Entity entity);
/// Says how the labels of this kind bore on its ranking. It is empty if nothing was learnt from them.
std::string describeRanker(const FindingsIndex& findings, Kind kind);

/// "rank 3 of 500".
std::string rankInWords(const FindingsIndex& findings, Entity entity);
/// "Ring 3", "Target of ring 3" or "Cleared ring 3". It is empty if the entity has no part in a ring.
std::string ringRole(const FindingsIndex& findings, Entity entity);
/// A few short lines for a tool tip: what it is, its score, its ring, its verdict and its label. The findings
/// may be null.
Sentences glanceAt(const Dataset& dataset, const FindingsIndex* findings, Entity entity);

/// "rank 3 of 500, score 91".
std::string rankWithScore(const FindingsIndex& findings, Entity entity);
/// "S-0412, score 91", and "not flagged" where that is so.
std::string idWithScore(const FindingsIndex& findings, Entity entity);

/// Follows the share of a seller's or a product's reviews that a script wrote.
std::string whyBystander();

} // namespace lockstep
