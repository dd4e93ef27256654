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

    bool needsOrder() const { return namedMonth == 0 && !startsWithYear; }
};

/// Reads three numbers, or two and a month's name, and then perhaps a time and a zone.
std::optional<WrittenDate> readWrittenDate(std::string_view text);

} // namespace lockstep
