#pragma once

// This file defines times, days and periods, and converts them to and from calendar dates. Times are seconds,
// and days are whole days, since 1970-01-01 in UTC.

#include <cstdint>
#include <optional>
#include <string>

namespace lockstep {

using Time = std::int64_t;
inline constexpr Time secondsPerDay = 86'400;
/// 2101-01-01. Every review's time lies from 0 up to here.
inline constexpr Time endOfTime = 4'133'980'800;

constexpr int dayOf(Time time)
{
    return static_cast<int>(time / secondsPerDay);
}

Time timeNow();

/// Some days, with both ends included.
struct Period {
    int firstDay = 0;
    int lastDay = 0;

    bool contains(int day) const { return day >= firstDay && day <= lastDay; }
    bool operator==(const Period&) const = default;
};

/// The first day of the month that is so many months after this day's.
int startOfMonth(int day, int monthsLater = 0);
/// The day with this date, if the calendar has it.
std::optional<int> dayFromDate(int year, int month, int dayOfMonth);

/// The day that "2024-05-03" spells, if the text is such a date.
std::optional<int> dayFromIso(std::string_view text);

/// "2024-05-03".
std::string isoDate(int day);
/// "2024-05-03T09:15:00Z".
std::string isoTime(Time time);

} // namespace lockstep
