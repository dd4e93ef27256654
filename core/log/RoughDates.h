#pragma once

// Some exports say only "May 2024" or "3 weeks ago". Such a review has the time that was stated, and a kept
// column says how exact that is. Many reviews then share a day without having come together.

#include "core/log/ReviewLog.h"

namespace lockstep {

/// Day stands for anything finer too.
enum class Precision : std::uint8_t { Day, Week, Month, Year };

inline constexpr std::string_view precisionColumn = "date_precision";

/// As that column spells it, which is blank for Day.
std::string_view keyOf(Precision precision);
/// The most by which the true day may differ from the stated one.
int daysOfDoubt(Precision precision);

/// Null if all of the log's dates are exact.
const KeptColumn* precisionsOf(const ReviewLog& log);
Precision precisionOf(const ReviewLog& log, int review);
Precision roughestOf(const ReviewLog& log, std::span<const int> reviews);

} // namespace lockstep
