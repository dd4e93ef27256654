#pragma once

// These functions make the entries of a decision, which name what it is about and freeze the evidence. Only
// this folder's sources include it.

#include "core/casework/Subject.h"

namespace lockstep {

std::vector<FrozenReview> frozen(const ReviewLog& log, std::span<const int> reviews);
std::vector<FrozenClue> frozenClues(const ReviewLog& log, const Ring& group, const std::string& id);

/// Of a seller, a reviewer, a ring or an own case.
Decision::Entry entryOf(const FindingsIndex& findings, const Subject& subject);
/// The same, with the words, reviews and clues of its case.
Decision::Entry withEvidence(const FindingsIndex& findings, const Subject& subject);
Decision::Entry entryOfReview(const ReviewLog& log, int review);

/// Throws InputError if a decision would be about nothing, or about too much.
void requireSensibleCount(int entries);

} // namespace lockstep
