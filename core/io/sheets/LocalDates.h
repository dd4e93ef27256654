#pragma once

// Dates as people write them in any language, by the names, digits and calendars of ICU's locales. ICU's own
// parsers take one pattern of one locale, where shops print dates within sentences and leave parts out.

#include "core/io/sheets/WrittenDate.h"

#include <span>
#include <string>
#include <vector>

namespace lockstep {

/// In lower case, with ordinary spaces and ASCII digits, and without marks of direction.
std::u16string normalisedWriting(std::string_view text);

class LocalDates {
public:
    /// One name may be different months: "listopada" is October in Croatian, and November in Polish. The
    /// language that `preferred` names decides, such as "pl", and then that which explains most of the
    /// sample.
    explicit LocalDates(std::span<const std::string_view> sample = {}, std::string_view preferred = {});

    static bool isLanguage(std::string_view name);

    /// Words around the date and the time are passed over.
    std::optional<WrittenDate> read(std::string_view text) const;

private:
    std::vector<int> m_ranks; ///< by language; empty if they are level
};

} // namespace lockstep
