#include "core/io/sheets/DateReader.h"

#include "core/base/Error.h"
#include "core/base/Sequences.h"
#include "core/base/Text.h"
#include "core/io/sheets/CellValues.h"
#include "core/io/sheets/WrittenDate.h"

#include <cmath>
#include <format>
#include <set>

namespace lockstep {
namespace {

constexpr double leastEpoch = 1e8; // 1973; smaller numbers are more likely something else

std::optional<int> dayFromParts(const WrittenDate& parts, DateReader::Order order)
{
    const auto [a, b, c] = parts.numbers;
    const auto day = [](int year, int month, int dayOfMonth) {
        const int century = year < 70 ? 2000 : 1900;
        return dayFromDate(year < 100 ? century + year : year, month, dayOfMonth);
    };
    const bool yearFirst = parts.startsWithYear || order == DateReader::Order::YearFirst;
    if (parts.namedMonth > 0)
        return yearFirst ? day(a, parts.namedMonth, b) : day(b, parts.namedMonth, a);
    if (yearFirst)
        return day(a, b, c);
    return order == DateReader::Order::DayFirst ? day(c, b, a) : day(c, a, b);
}

/// A two-digit year is taken to come last. That is in doubt if dates such as "24-05-03" can all be read year
/// first, and then fall in fewer years.
void requireYearsLast(std::span<const std::string_view> values)
{
    std::set<int> firsts;
    std::set<int> lasts;
    std::string_view example;
    for (const std::string_view value : values) {
        const std::optional<WrittenDate> parts =
            isDigits(value.substr(0, 5)) ? std::nullopt : readWrittenDate(value);
        if (!parts)
            continue;
        if (parts->startsWithYear || !dayFromParts(*parts, DateReader::Order::YearFirst))
            return;
        firsts.insert(parts->numbers.front());
        lasts.insert(parts->numbers[parts->count - 1]);
        example = value;
    }
    if (firsts.size() < lasts.size())
        throw AmbiguousInput(std::format("In dates such as {}, which number comes first?", inQuotes(example)),
                             "--date-format",
                             {{"%y/%m/%d", "the year"}, {"%d/%m/%y", "the day"}, {"%m/%d/%y", "the month"}});
}

bool isSpreadsheetDay(double number)
{
    return number > spreadsheetDayOf1970 && number < 3 * spreadsheetDayOf1970;
}

std::optional<int> compactDay(double number)
{
    if (number < 19'700'101 || number > 21'001'231)
        return std::nullopt;
    const auto digits = static_cast<int>(number);
    return dayFromDate(digits / 10'000, digits / 100 % 100, digits % 100);
}

} // namespace

DateReader::DateReader(std::span<const std::string_view> values, std::string_view format) : m_format(format)
{
    if (format == "%s") {
        m_numbers = Numbers::Seconds;
        return;
    }
    learnNumbers(values);
    if (format.empty()) {
        requireYearsLast(values);
        learnOrder(values);
        return;
    }
    const auto place = [&](std::initializer_list<std::string_view> codes) {
        std::size_t first = std::string_view::npos;
        for (const std::string_view code : codes)
            first = std::min(first, format.find(code));
        if (first == std::string_view::npos)
            throw InputError(
                std::format("The date format {} lacks {}. Write it like %d/%m/%Y, or %s for epoch seconds.",
                            inQuotes(format), *codes.begin()));
        return first;
    };
    const std::size_t day = place({"%d", "%e", "%F"});
    const std::size_t month = place({"%m", "%b", "%B", "%F"});
    const std::size_t year = place({"%Y", "%y", "%F"});
    if (year > std::min(day, month) ? year < std::max(day, month) : day < month)
        throw InputError(std::format(
            "The date format {} has an order that cannot be read. Write the dates like 2024-05-31.",
            inQuotes(format)));
    if (year <= std::min(day, month))
        m_order = Order::YearFirst;
    else if (month < day)
        m_order = Order::MonthFirst;
}

void DateReader::learnNumbers(std::span<const std::string_view> values)
{
    const std::size_t step = 1 + values.size() / 10'000;
    std::vector<double> numbers;
    for (std::size_t place = 0; place < values.size(); place += step)
        if (const auto number = numberInCell(values[place]))
            numbers.push_back(*number);
    if (numbers.empty())
        return;
    const auto median = numbers.begin() + countOf(numbers) / 2;
    std::ranges::nth_element(numbers, median);
    if (compactDay(*median))
        m_numbers = Numbers::Compact;
    else if (isSpreadsheetDay(*median))
        m_numbers = Numbers::SpreadsheetDays;
    else if (*median < leastEpoch && 2 * step * numbers.size() > values.size())
        throw AmbiguousInput(
            std::format("The dates are small numbers, such as {}. What do they count?", *median),
            "--date-format", {{"%s", "seconds since 1970"}});
}

void DateReader::learnOrder(std::span<const std::string_view> values)
{
    int dayFirst = 0;
    int monthFirst = 0;
    std::string_view open;
    for (const std::string_view value : values) {
        const std::optional<WrittenDate> parts =
            isDigits(value.substr(0, 4)) ? std::nullopt : readWrittenDate(value);
        if (!parts || !parts->needsOrder())
            continue;
        const auto asDayFirst = dayFromParts(*parts, Order::DayFirst);
        const auto asMonthFirst = dayFromParts(*parts, Order::MonthFirst);
        dayFirst += asDayFirst && !asMonthFirst ? 1 : 0;
        monthFirst += asMonthFirst && !asDayFirst ? 1 : 0;
        if (open.empty() && asDayFirst && asMonthFirst && asDayFirst != asMonthFirst)
            open = value;
    }
    m_order = monthFirst > dayFirst ? Order::MonthFirst : Order::DayFirst;
    // A few typing slips do not unsettle the order; a real mix of the two does.
    if (!open.empty() && std::max(dayFirst, monthFirst) <= 10 * std::min(dayFirst, monthFirst))
        throw AmbiguousInput(
            std::format("In dates such as {}, does the day or the month come first?", inQuotes(open)),
            "--date-format", {{"%d/%m/%Y", "day first"}, {"%m/%d/%Y", "month first"}});
    if (dayFirst + monthFirst > 0)
        m_format = m_order == Order::MonthFirst ? "%m/%d/%Y" : "%d/%m/%Y";
}

std::optional<Time> DateReader::fromNumber(double number) const
{
    if (m_numbers == Numbers::Compact) {
        const auto day = compactDay(number);
        return day ? std::optional(*day * secondsPerDay) : std::nullopt;
    }
    if (m_numbers == Numbers::SpreadsheetDays)
        number = std::round((number - spreadsheetDayOf1970) * secondsPerDay);
    for (int step = 0; m_numbers == Numbers::Epoch && step < 3 && number >= 1000 * leastEpoch; ++step)
        number /= 1000;
    if (number < (m_numbers == Numbers::Epoch ? leastEpoch : 0) || number >= static_cast<double>(endOfTime))
        return std::nullopt;
    return static_cast<Time>(number);
}

std::optional<Time> DateReader::read(std::string_view text) const
{
    if (const auto number = numberInCell(text))
        return fromNumber(*number);
    const std::optional<WrittenDate> parts = readWrittenDate(text);
    const std::optional<int> day = parts ? dayFromParts(*parts, m_order) : std::nullopt;
    if (!parts || !day)
        return std::nullopt;
    const Time time = *day * secondsPerDay + parts->seconds;
    return time >= 0 && time < endOfTime ? std::optional(time) : std::nullopt;
}

bool DateReader::looksLikeSpreadsheetDay(std::string_view text)
{
    return isSpreadsheetDay(numberInCell(text).value_or(0));
}

bool DateReader::looksLikeDate(std::string_view text)
{
    if (const auto number = numberInCell(text))
        return compactDay(*number) || DateReader({}).fromNumber(*number);
    return readWrittenDate(text).has_value();
}

} // namespace lockstep
