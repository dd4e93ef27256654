#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace lockstep {

/// A written date, before it is known which number is the day.
struct WrittenDate {
    std::array<int, 3> numbers{};
    int count = 0;
    int namedMonth = 0;
    bool startsWithYear = false;
    int seconds = 0; ///< since midnight in UTC

    bool lacksDay =
        false; ///< then it has a year of four digits and a month, and stands for the first of that

    bool needsOrder() const { return namedMonth == 0 && !startsWithYear; }
};

/// Reads three numbers, or two and a month's name, and then perhaps a time and a zone.
/// A year and a month are enough.
std::optional<WrittenDate> readWrittenDate(std::string_view text);

/// The month that parts without a day stand for, if they are a year and a month.
std::optional<WrittenDate> asMonth(const WrittenDate& parts);

} // namespace lockstep
