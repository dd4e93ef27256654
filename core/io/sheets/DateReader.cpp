#include "core/io/sheets/DateReader.h"

#include "core/base/Error.h"
#include "core/base/Sequences.h"
#include "core/base/Text.h"
#include "core/io/sheets/CellValues.h"
#include "core/io/sheets/RelativeDates.h"
#include "core/io/sheets/WrittenDate.h"

#include <cmath>
#include <format>
#include <set>

namespace lockstep {
namespace {

constexpr double leastEpoch = 1e8; // 1973; smaller numbers are more likely something else

/// .NET writes its milliseconds as "/Date(1672737300000+0100)/", where the zone changes nothing.
std::optional<double> numberOfDate(std::string_view text)
{
    constexpr std::string_view opening = "/Date(";
    return numberInCell(text.starts_with(opening)
                            ? text.substr(opening.size(), text.find_first_of(")+-") - opening.size())
                            : text);
}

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

bool isSpreadsheetDay(double number)
{
    return number > spreadsheetDayOf1970 && number < 3 * spreadsheetDayOf1970;
}

constexpr double julianDayOf1970 = 2'440'587.5;

bool isJulianDay(double number)
{
    return number >= julianDayOf1970 && number < julianDayOf1970 + dayOf(endOfTime);
}

/// YYYYMMDDhhmmss, or as much of it as there is, from the year on.
std::optional<DateReader::Date> compactDate(double number)
{
    constexpr std::size_t length = 14;
    const std::string digits =
        number >= 1970 && number < 1e14 && number == std::floor(number) ? std::format("{:.0f}", number) : "";
    if (digits.empty() || digits.size() % 2 != 0)
        return std::nullopt;
    const std::string whole = digits + std::string("00000101000000").substr(digits.size(), length);
    const auto part = [&](std::size_t start, std::size_t size = 2) {
        return std::stoi(whole.substr(start, size));
    };
    const std::optional<int> day = dayFromDate(part(0, 4), part(4), part(6));
    if (!day || *day < 0 || *day >= dayOf(endOfTime) || part(8) > 23 || part(10) > 59 || part(12) > 60)
        return std::nullopt;
    return DateReader::Date{*day * secondsPerDay + Time{3600 * part(8) + 60 * part(10) + part(12)},
                            digits.size() == 4   ? Precision::Year
                            : digits.size() == 6 ? Precision::Month
                                                 : Precision::Day};
}

/// ISO 8601's short form, "20240503T1015Z", with its dashes and colons. Any other text stays as it is.
std::string withSeparators(std::string_view text)
{
    std::string spelled(text);
    if (text.size() < 13 || !isDigits(text.substr(0, 8)) || (text[8] != 'T' && text[8] != ' '))
        return spelled;
    for (const std::size_t place : {13, 11})
        if (text.size() >= place + 2 && isDigits(text.substr(9, place - 7)))
            spelled.insert(place, ":");
    return spelled.insert(6, "-").insert(4, "-");
}

std::vector<std::string_view> sampleOf(std::span<const std::string_view> values, std::size_t most)
{
    std::vector<std::string_view> sample;
    for (std::size_t place = 0; place < values.size(); place += 1 + values.size() / most)
        sample.push_back(values[place]);
    return sample;
}

} // namespace

DateReader::DateReader(std::span<const std::string_view> values, std::string_view format,
                       const DateOrigin& origin)
    : m_format(format), m_dayOf1970(origin.dayOf1970), m_exported(origin.exported)
{
    if (format == "%s") {
        m_numbers = Numbers::Seconds;
        return;
    }
    learnNumbers(values);
    const bool isLanguage = LocalDates::isLanguage(format);
    learnWords(values, isLanguage ? format : "");
    if (format.empty() || isLanguage) {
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
    const std::vector<std::string_view> sample = sampleOf(values, 10'000);
    std::vector<double> numbers;
    for (const std::string_view value : sample)
        if (const auto number = numberOfDate(value))
            numbers.push_back(*number);
    if (numbers.empty())
        return;
    const auto median = numbers.begin() + countOf(numbers) / 2;
    std::ranges::nth_element(numbers, median);
    // Ten digits may also be seconds in the 2030s, and four or six may be anything.
    const std::optional<Date> compact = compactDate(*median);
    const bool isInDoubt =
        compact && (compact->precision != Precision::Day || (*median > 1e9 && *median < 1e10));
    const auto areCompact =
        std::ranges::count_if(numbers, [](double number) { return compactDate(number).has_value(); });
    if (compact &&
        (!isInDoubt || (10 * areCompact >= 9 * std::ssize(numbers) && 2 * numbers.size() > sample.size()))) {
        m_numbers = Numbers::Compact;
        m_isRough = compact->precision != Precision::Day;
    } else if (isSpreadsheetDay(*median) || isJulianDay(*median)) {
        m_numbers = Numbers::Days;
        m_dayOf1970 = isJulianDay(*median) ? julianDayOf1970 : m_dayOf1970;
    } else if (*median < leastEpoch && 2 * numbers.size() > sample.size()) {
        throw AmbiguousInput(
            std::format("The dates are small numbers, such as {}. What do they count?", *median),
            "--date-format", {{"%s", "seconds since 1970"}});
    }
}

void DateReader::learnWords(std::span<const std::string_view> values, std::string_view language)
{
    const std::vector<std::string_view> sample = sampleOf(values, 2000);
    const auto foreign = filtered(sample, [](std::string_view value) {
        return !numberOfDate(value) && !readWrittenDate(withSeparators(value));
    });
    m_local = LocalDates(foreign, language);
    std::vector<std::string_view> relative;
    std::size_t months = 0;
    for (const std::string_view value : sample) {
        const std::optional<WrittenDate> parts =
            numberOfDate(value) ? std::optional(WrittenDate()) : partsOf(value);
        months += parts && parts->lacksDay ? 1 : 0;
        if (!parts && readRelativeDate(value))
            relative.push_back(value);
    }
    const auto areMeant = [&](std::size_t count) { return count > 1 || 2 * count > sample.size(); };
    if (areMeant(relative.size()) && !m_exported)
        throw AmbiguousInput(
            std::format("Dates such as {} count back from the day of the export. Which day was that?",
                        inQuotes(relative.front())),
            "--as-of", {{isoDate(dayOf(timeNow())), "today"}});
    m_isRough = m_isRough || areMeant(months) || (m_exported && !relative.empty());
}

std::optional<WrittenDate> DateReader::partsOf(std::string_view text) const
{
    const std::optional<WrittenDate> parts = text.size() > 8 && isDigits(text.substr(0, 8))
                                                 ? readWrittenDate(withSeparators(text))
                                                 : readWrittenDate(text);
    return parts ? parts : m_local.read(text);
}

/// A two-digit year is taken to come last. That is in doubt if dates such as "24-05-03" can all be read year
/// first, and then fall in fewer years.
void DateReader::requireYearsLast(std::span<const std::string_view> values) const
{
    std::set<int> firsts;
    std::set<int> lasts;
    std::string_view example;
    for (const std::string_view value : values) {
        const std::optional<WrittenDate> parts = isDigits(value.substr(0, 5)) ? std::nullopt : partsOf(value);
        if (!parts)
            continue;
        if (parts->startsWithYear || !dayFromParts(*parts, Order::YearFirst))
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

void DateReader::learnOrder(std::span<const std::string_view> values)
{
    int dayFirst = 0;
    int monthFirst = 0;
    std::string_view open;
    for (const std::string_view value : values) {
        const std::optional<WrittenDate> parts = isDigits(value.substr(0, 4)) ? std::nullopt : partsOf(value);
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

std::optional<DateReader::Date> DateReader::fromNumber(double number) const
{
    if (m_numbers == Numbers::Compact)
        return compactDate(number);
    if (m_numbers == Numbers::Days)
        number = std::round((number - m_dayOf1970) * secondsPerDay);
    for (int step = 0; m_numbers == Numbers::Epoch && step < 3 && number >= 1000 * leastEpoch; ++step)
        number /= 1000;
    if (number < (m_numbers == Numbers::Epoch ? leastEpoch : 0) || number >= static_cast<double>(endOfTime))
        return std::nullopt;
    return Date{static_cast<Time>(number)};
}

std::optional<DateReader::Date> DateReader::fromWords(std::string_view text) const
{
    if (const std::optional<WrittenDate> parts = partsOf(text)) {
        if (const std::optional<int> day = dayFromParts(*parts, m_order))
            return Date{*day * secondsPerDay + parts->seconds,
                        parts->lacksDay ? Precision::Month : Precision::Day};
    } else if (m_exported) {
        if (const std::optional<RelativeDate> relative = readRelativeDate(text))
            return Date{relative->dayFrom(*m_exported) * secondsPerDay, relative->precision};
    }
    return std::nullopt;
}

std::optional<DateReader::Date> DateReader::readDate(std::string_view text) const
{
    const std::optional<double> number = numberOfDate(text);
    const std::optional<Date> date = number ? fromNumber(*number) : fromWords(text);
    return date && date->time >= 0 && date->time < endOfTime &&
                   (m_isRough || date->precision == Precision::Day)
               ? date
               : std::nullopt;
}

std::optional<Time> DateReader::read(std::string_view text) const
{
    const std::optional<Date> date = readDate(text);
    return date ? std::optional(date->time) : std::nullopt;
}

bool DateReader::looksRough(std::string_view text)
{
    if (const auto number = numberOfDate(text))
        return compactDate(*number).value_or(Date()).precision != Precision::Day;
    const std::optional<WrittenDate> parts = DateReader({}).partsOf(text);
    return parts ? parts->lacksDay : readRelativeDate(text).has_value();
}

bool DateReader::mayBeDate(std::string_view text)
{
    const double number = numberOfDate(text).value_or(0);
    return looksLikeDate(text) || isSpreadsheetDay(number) || isJulianDay(number) || looksRough(text);
}

bool DateReader::looksLikeDate(std::string_view text)
{
    const DateReader reader({});
    if (const auto number = numberOfDate(text))
        return (*number > 1e7 && compactDate(*number)) || reader.fromNumber(*number);
    return reader.partsOf(text).has_value();
}

} // namespace lockstep
