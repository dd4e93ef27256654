#include "core/io/sheets/WrittenDate.h"

#include "core/base/Sequences.h"
#include "core/base/Text.h"
#include "core/io/sheets/CalendarNames.h"
#include "core/io/sheets/CellValues.h"

namespace lockstep {
namespace {

class Cursor {
public:
    explicit Cursor(std::string_view text) : m_text(text) {}

    bool done() const { return m_text.empty(); }
    std::string_view takeAll(std::string_view set) { return takeUntil(m_text.find_first_not_of(set)); }
    std::string_view digits()
    {
        return takeWhile([](char letter) { return letter >= '0' && letter <= '9'; });
    }
    std::string_view word()
    {
        return takeWhile([](unsigned char byte) { return (byte >= 'a' && byte <= 'z') || byte >= 0x80; });
    }
    bool take(std::string_view prefix)
    {
        return m_text.starts_with(prefix) && !takeUntil(prefix.size()).empty();
    }

private:
    template <typename Test>
    std::string_view takeWhile(Test test)
    {
        return takeUntil(std::ranges::find_if_not(m_text, test) - m_text.begin());
    }

    std::string_view takeUntil(std::size_t end)
    {
        const std::string_view taken = m_text.substr(0, end);
        m_text.remove_prefix(taken.size());
        return taken;
    }

    std::string_view m_text;
};

/// −1 unless there are one to four digits.
int valueOf(std::string_view digits)
{
    if (digits.empty() || digits.size() > 4)
        return -1;
    return std::accumulate(digits.begin(), digits.end(), 0,
                           [](int value, char digit) { return 10 * value + (digit - '0'); });
}

bool isFiller(std::string_view word)
{
    return word == "de" || word == "of" || word == "年" || word == "月" || isWeekday(word);
}

/// In lower case, without Amazon's "Reviewed in … on" or a closing remark in brackets, and with the year of
/// "Fri Jun 9 10:00:00 UTC 2023" before the time.
std::string tidied(std::string_view text)
{
    std::string lower = lowerCase(trimmed(text.substr(0, text.find('('))));
    if (const std::size_t on = lower.rfind(" on "); lower.starts_with("reviewed ") && on != std::string::npos)
        lower.erase(0, on + 4);
    const std::size_t year = lower.rfind(' ');
    if (const std::size_t time = lower.rfind(' ', lower.find(':'));
        time < year && year + 5 == lower.size() && isDigits(lower.substr(year + 1)))
        std::rotate(lower.begin() + static_cast<int>(time), lower.begin() + static_cast<int>(year),
                    lower.end());
    return lower;
}

/// Seconds ahead of UTC: "z", "pst", "+02:00", "-0500", or nothing at all.
std::optional<int> readZone(Cursor& cursor)
{
    cursor.takeAll(" ");
    const std::optional<int> named = offsetOfZone(cursor.word());
    if (!named || cursor.done())
        return named;
    const int sign = cursor.take("-") ? -1 : static_cast<int>(cursor.take("+"));
    const std::string_view digits = cursor.digits();
    const int value = valueOf(digits);
    const int hours = digits.size() > 2 ? value / 100 : value;
    const int minutes =
        cursor.take(":") ? valueOf(cursor.digits()) : static_cast<int>(digits.size() > 2) * (value % 100);
    if (sign == 0 || value < 0 || hours > 14 || minutes < 0 || minutes > 59)
        return std::nullopt;
    cursor.takeAll(" ");
    cursor.word(); // the zone's name may follow
    if (!cursor.done())
        return std::nullopt;
    return sign * (hours * 3600 + minutes * 60);
}

std::optional<int> readTimeOfDay(Cursor& cursor)
{
    cursor.take("日");
    cursor.takeAll(" ,t");
    cursor.take("at ");
    if (cursor.done())
        return 0;
    int hour = valueOf(cursor.digits());
    const int minute = cursor.take(":") ? valueOf(cursor.digits()) : -1;
    const int second = cursor.take(":") ? valueOf(cursor.digits()) : 0;
    if (cursor.take(".") || cursor.take(","))
        cursor.digits();
    if (hour < 0 || hour > 23 || minute < 0 || minute > 59 || second < 0 || second > 60)
        return std::nullopt;
    cursor.take("\u202F");
    cursor.takeAll(" ");
    if (cursor.take("am"))
        hour %= 12;
    else if (cursor.take("pm"))
        hour = hour % 12 + 12;
    const std::optional<int> zone = readZone(cursor);
    if (!zone)
        return std::nullopt;
    return hour * 3600 + minute * 60 + second - *zone;
}

/// "2024-05-03", perhaps with " 10:15:00" or "T10:15:00Z". Large logs are mostly written so, and this is
/// several times as fast as the way for all dates.
std::optional<WrittenDate> readPlainIso(std::string_view text)
{
    constexpr std::string_view shape = "0000-00-00T00:00:00Z";
    if (text.size() != 10 && text.size() != 19 && text.size() != 20)
        return std::nullopt;
    for (std::size_t place = 0; place < text.size(); ++place)
        if (const char letter = text[place]; shape[place] == '0'
                                                 ? letter < '0' || letter > '9'
                                                 : letter != shape[place] && (place != 10 || letter != ' '))
            return std::nullopt;
    const auto at = [&](std::size_t place) {
        return place < text.size() ? 10 * (text[place] - '0') + text[place + 1] - '0' : 0;
    };
    if (at(11) > 23 || at(14) > 59 || at(17) > 60)
        return std::nullopt;
    return WrittenDate{.numbers = {100 * at(0) + at(2), at(5), at(8)},
                       .count = 3,
                       .startsWithYear = true,
                       .seconds = 3600 * at(11) + 60 * at(14) + at(17)};
}

} // namespace

std::optional<WrittenDate> asMonth(const WrittenDate& parts)
{
    const auto [month, year] =
        std::ranges::minmax({parts.numbers[0], parts.namedMonth > 0 ? parts.namedMonth : parts.numbers[1]});
    if (parts.count != (parts.namedMonth > 0 ? 1 : 2) || year < 1000)
        return std::nullopt;
    return WrittenDate{.numbers = {year, month, 1}, .count = 3, .startsWithYear = true, .lacksDay = true};
}

std::optional<WrittenDate> readWrittenDate(std::string_view text)
{
    if (const std::optional<WrittenDate> plain = readPlainIso(text))
        return plain;
    const std::string lower = tidied(text);
    Cursor cursor(lower);
    WrittenDate parts;
    while (parts.count + (parts.namedMonth > 0 ? 1 : 0) < 3) {
        cursor.takeAll(" ,./-");
        if (cursor.done())
            return asMonth(parts);
        if (const std::string_view digits = cursor.digits(); valueOf(digits) >= 0) {
            parts.startsWithYear = parts.startsWithYear || (parts.count == 0 && digits.size() == 4);
            parts.numbers[parts.count++] = valueOf(digits);
            for (const std::string_view ordinal : {"st", "nd", "rd", "th"})
                cursor.take(ordinal);
        } else if (!digits.empty()) {
            return std::nullopt;
        } else if (const std::string_view word = cursor.word(); !isFiller(word)) {
            parts.namedMonth = monthNamed(word);
            if (parts.namedMonth == 0)
                return std::nullopt;
        }
    }
    const std::optional<int> seconds = readTimeOfDay(cursor);
    if (!seconds)
        return std::nullopt;
    parts.seconds = *seconds;
    return parts;
}

} // namespace lockstep
