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

/// Below these, a whole number is exact: in a spreadsheet, which keeps 15 digits, and in a double.
inline constexpr double exactInSpreadsheets = 1e15;
inline constexpr double exactInDoubles = 0x1p53;

/// A stored number as a person would type it: "7" for "7.0" and "7e0". One that is too large to be exact
/// keeps its exponent, which shows that.
std::string plainNumber(std::string_view stored, double exactBelow = exactInSpreadsheets);

/// Whether it starts as JSON's [{…}] does.
bool isListOfObjects(std::string_view cell);

/// Without the formula, as in ="007", by which exports keep a spreadsheet from taking an id for a number.
std::string_view plainId(std::string_view cell);

/// Whether a spreadsheet might run the text as a formula, once any apostrophes at its start are gone. Such a
/// text is written to CSV with one more apostrophe.
bool mayPassForFormula(std::string_view text);
/// Takes that apostrophe off again.
std::string_view withoutFormulaGuard(std::string_view cell);

/// A number of twelve digits or more that a spreadsheet has cut to "1.23E+11", or a formula's error. Many ids
/// may have become this one.
bool isSpoiltId(std::string_view id);

bool isDigits(std::string_view text);

/// Spreadsheets count days from the end of 1899.
inline constexpr int spreadsheetDayOf1970 = 25'569;

/// One spelling for each label: "+1", "1.0", "yes" and "TRUE" are all "1". Empty where there is none.
std::string canonicalLabel(std::string_view label);

} // namespace lockstep
