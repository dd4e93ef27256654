#pragma once

// These helpers trim, split and parse text, and format numbers and lists for messages. None of them depends
// on the locale.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lockstep {

/// Without spaces, tabs and no-break spaces at either end.
std::string_view trimmed(std::string_view text);
std::string lowerCase(std::string_view text);
std::string capitalised(std::string_view text);
std::vector<std::string> split(std::string_view text, char separator);
std::string join(std::span<const std::string> parts, std::string_view separator);

/// The finite number that the whole text spells, if any. A leading plus is allowed.
std::optional<double> parseNumber(std::string_view text);

/// "yes", "Y", "TRUE", "1" and their like.
bool meansYes(std::string_view text);

/// Control characters replaced by spaces, so that a user's text cannot steer a terminal, break an SVG file or
/// turn the words after it around.
std::string printable(std::string_view text);
/// Cut with an ellipsis after about so many bytes, between two letters.
std::string shortened(std::string_view text, std::size_t bytes);
/// A user's text for a message: printable, cut if long, and in quotes.
std::string inQuotes(std::string_view text);

/// "1,020".
std::string withCommas(std::int64_t number);
/// "1 seller", "1,020 sellers".
std::string counted(std::int64_t number, std::string_view noun);
/// About two significant digits: "0.03", "1.4", "250", "under 0.01".
std::string roughly(double number);
/// "38%", "0.2%", "under 0.1%". Only all is "100%".
std::string percentOf(double share);
/// "a, b and c".
std::string listInWords(std::span<const std::string> items, std::string_view conjunction = "and");

} // namespace lockstep
