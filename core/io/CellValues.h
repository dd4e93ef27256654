#pragma once

// Values as people, spreadsheets and databases spell them in a table's cells.

#include <optional>
#include <string>
#include <string_view>

namespace lockstep {

/// Whether a cell of ratings, dates or labels says that it has none: blank, "NA", "null" and the like. Not
/// for ids, which may be spelled so.
bool meansMissing(std::string_view cell);

/// Reads "4.5", "4,5", "−1" and "1,686,268,800". A lone comma or point is always the decimal one: no rating,
/// label or date lies in the thousands.
std::optional<double> numberInCell(std::string_view cell);

/// One spelling for each label: "+1", "1.0", "yes" and "TRUE" are all "1". Empty where there is none.
std::string canonicalLabel(std::string_view label);

} // namespace lockstep
