#pragma once

// This file sorts a log's rows, and merges those that are repeats or edits of one review.

#include "core/log/ReviewLog.h"

namespace lockstep {

/// Puts the reviews in a log's order, and leaves one of each. Rows by one account of one product are one
/// review if they agree in all but the extra columns and in their `fingerprints` (see ReviewRow; it may be
/// empty), or have the same review id, or if one is of the new batch and the other is older, with times that
/// may be the same and no two ids to tell them apart. That of the latest day, and then batch, stands, and
/// takes from the others what it lacks.
///
/// Returns how many reviews the new batch (0 if there is none) has edited, by giving them another rating,
/// time or text.
int sortAndMerge(ReviewLog& log, int newBatch, std::span<const std::uint64_t> fingerprints);

} // namespace lockstep
