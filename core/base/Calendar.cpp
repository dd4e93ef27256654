#include "core/base/Calendar.h"

#include <charconv>
#include <chrono>
#include <format>
#include <memory>

namespace lockstep {
namespace {

namespace chrono = std::chrono;

chrono::year_month_day dateOf(int day)
{
    return chrono::sys_days(chrono::days(day));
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

std::optional<int> dayFromIso(std::string_view text)
{
    const auto numberAt = [&](std::size_t start, std::size_t digits) {
        int number = 0;
        const std::string_view part = text.substr(start, digits);
        const char* end = std::to_address(part.end());
        return std::from_chars(std::to_address(part.begin()), end, number).ptr == end ? number : 0;
    };
    if (text.size() != 10 || text[4] != '-' || text[7] != '-' || numberAt(0, 4) < 1970)
        return std::nullopt;
    return dayFromDate(numberAt(0, 4), numberAt(5, 2), numberAt(8, 2));
}

std::string isoDate(int day)
{
    return std::format("{:%F}", dateOf(day));
}

std::string isoTime(Time time)
{
    return std::format("{:%FT%TZ}", chrono::sys_seconds(chrono::seconds(time)));
}

} // namespace lockstep
