#pragma once

// The dates of reviews in words that claim no more exactness than the log has.

#include "core/log/ReviewLog.h"

namespace lockstep {

/// "3 May 2024", or for rough dates "about 3 May 2024", "May 2024" or "about 2024".
std::string dateOfReview(const ReviewLog& log, int review);

/// " between 3 and 9 May 2024" or " in about May 2024", with its space, for some days in which these reviews
/// came. Empty in a log without dates.
std::string whenInWords(const ReviewLog& log, Period days, std::span<const int> reviews);
/// The same from the first of the reviews to the last.
std::string whenInWords(const ReviewLog& log, std::span<const int> reviews);

} // namespace lockstep
