#pragma once

// These functions read the ratings in a log's cells, and work out which scale they are on.

#include "core/log/ReviewLog.h"

namespace lockstep {

/// Reads "4", "4.0", "4,0", "4 stars", "4/5" and "4.0 out of 5 stars".
std::optional<float> parseRating(std::string_view text);

/// The usual scale that holds at least 95% of the ratings, or else their range.
RatingScale inferScale(std::span<const float> ratings);

/// Half a star counts as being on the scale from 1 to 5.
bool isOnScale(float rating, RatingScale scale);

} // namespace lockstep
