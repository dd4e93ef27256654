#include "core/base/Calendar.h"

#include <chrono>
#include <format>

namespace lockstep {
namespace {

namespace chrono = std::chrono;

chrono::year_month_day dateOf(int day)
{
    return chrono::sys_days(chrono::days(day));
}

/// Without the month and the year that the last day repeats.
std::string startInWords(int firstDay, int lastDay)
{
    const auto first = dateOf(firstDay);
    const auto last = dateOf(lastDay);
    std::string start = std::to_string(static_cast<unsigned>(first.day()));
    if (first.year() != last.year())
        start = dateInWords(firstDay);
    else if (first.month() != last.month())
        start += std::format(" {:%b}", first);
    return start;
}

} // namespace

std::optional<int> dayFromDate(int year, int month, int dayOfMonth)
{
    if (year < 0 || year > 9999 || month < 1 || month > 12 || dayOfMonth < 1 || dayOfMonth > 31)
        return std::nullopt;
    const auto date = chrono::year(year) / month / dayOfMonth;
    if (!date.ok())
        return std::nullopt;
    return static_cast<int>(chrono::sys_days(date).time_since_epoch().count());
}

Time timeNow()
{
    return chrono::system_clock::to_time_t(chrono::system_clock::now());
}

int startOfMonth(int day, int monthsLater)
{
    const chrono::year_month month = dateOf(day).year() / dateOf(day).month() + chrono::months(monthsLater);
    return static_cast<int>(chrono::sys_days(month / 1).time_since_epoch().count());
}

std::string timeInWords(Time time)
{
    return std::format("{}, {:%R} UTC", dateInWords(dayOf(time)), chrono::sys_seconds(chrono::seconds(time)));
}

std::string isoDate(int day)
{
    return std::format("{:%F}", dateOf(day));
}

std::string isoTime(Time time)
{
    return std::format("{:%FT%TZ}", chrono::sys_seconds(chrono::seconds(time)));
}

std::string dateInWords(int day)
{
    return std::format("{} {:%b %Y}", static_cast<unsigned>(dateOf(day).day()), dateOf(day));
}

std::string periodInWords(int firstDay, int lastDay)
{
    return firstDay == lastDay
               ? "on " + dateInWords(firstDay)
               : std::format("between {} and {}", startInWords(firstDay, lastDay), dateInWords(lastDay));
}

std::string spanInWords(Period period)
{
    return (period.firstDay == period.lastDay ? "" : startInWords(period.firstDay, period.lastDay) + " to ") +
           dateInWords(period.lastDay);
}

} // namespace lockstep
