#pragma once

// Two exports of the same reviews may disagree in ways that would double some and lose others: their times
// are in different zones, or their review ids are row numbers that start again in each. This file finds that
// out from the reviews which the exports share, and mends it before Repeats.h merges them.

#include "core/log/ReviewLog.h"

namespace lockstep {

/// Makes each part of an unsorted log agree with the parts before it. They start at these rows.
///
/// A review that an earlier part has too gets that one's time, and its account if it is anonymous. The part's
/// other times move to the earlier clock. Where ids start again, anonymous reviews that share only an id get
/// accounts of their own. Returns, for each part, by how much its clock was ahead.
std::vector<Time> alignOverlaps(ReviewLog& log, std::span<const int> starts);

} // namespace lockstep
