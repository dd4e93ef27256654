// Every sentence about findings is made by say(), from an English pattern in ICU's MessageFormat syntax
// (https://unicode-org.github.io/icu/userguide/format_parse/messages/). A translation replaces the pattern,
// so it may reorder the arguments and use its own plural forms. scripts/translate collects the patterns.
#pragma once

#include "core/base/Calendar.h"
#include <array>
#include <functional>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace lockstep {

using Sentences = std::vector<std::string>;

/// Returns the translation of a pattern, or the pattern itself.
using Translator = std::function<std::string(const char* pattern)>;

/// Sets the language of all that is said from now on, with a locale such as "de_DE" for its plurals, numbers
/// and months. Call it while no other thread is saying anything. A faulty translation gives way to the
/// English.
void setLanguage(const std::string& locale, Translator translator);

/// Text is inserted as it is, and never read as a pattern. A whole number gets its separators: "1,020".
using MessageArgument = std::variant<std::string, std::int64_t>;

std::string fillPattern(const char* pattern, std::span<const MessageArgument> arguments);

/// The pattern must be a string literal: `say("{0} rose and {1} fell.", risen, fallen)`.
template <typename... Values>
std::string say(const char* pattern, const Values&... values)
{
    return fillPattern(pattern, std::array<MessageArgument, sizeof...(Values)>{values...});
}

/// Marks a pattern in a table for translation. say() translates it when it is used.
constexpr const char* translatable(const char* pattern)
{
    return pattern;
}

/// Writes a number with so many digits after the point, and no separators: "4.25".
std::string decimal(double number, int digits);
/// Writes a time in UTC by one of ICU's date patterns, such as "d MMM y", which is translated like any other.
std::string sayTime(const char* pattern, Time time);
/// Turns the first letter into a capital, in any script.
std::string startingSentence(const std::string& text);

} // namespace lockstep
