#include "core/io/sheets/LocalDates.h"

#include "core/base/Sequences.h"
#include "core/base/Text.h"

#include <unicode/calendar.h>
#include <unicode/dtfmtsym.h>
#include <unicode/normalizer2.h>
#include <unicode/timezone.h>
#include <unicode/uchar.h>

#include <bitset>
#include <chrono>
#include <map>
#include <memory>
#include <set>

namespace lockstep {
namespace {

using Writing = std::u16string_view;

constexpr std::size_t longestDate = 200; // bytes
constexpr Writing asciiDigits = u"0123456789";

bool isAsciiDigit(char16_t letter)
{
    return letter >= u'0' && letter <= u'9';
}

bool isAscii(Writing text)
{
    return std::ranges::all_of(text, [](char16_t letter) { return letter < 0x80; });
}

/// Without the spaces and points of "p. m.".
std::u16string squeezed(Writing text)
{
    std::u16string rest(text);
    std::erase_if(rest, [](char16_t letter) { return letter == u' ' || letter == u'.' || letter == u','; });
    return rest;
}

/// What all locales call the months and the halves of the day.
struct Lexicon {
    struct Meaning {
        int language = 0;
        int month = 0;
    };
    /// Locales with the same names and calendar count as one language.
    std::vector<icu::Locale> languages;
    std::map<std::string, int, std::less<>> languageOfLocale;
    std::map<std::u16string, std::vector<Meaning>, std::less<>> months;
    std::map<std::u16string, std::set<int>, std::less<>> halves; ///< 0 before noon, and 12 after it

    Lexicon()
    {
        std::map<std::set<std::pair<std::u16string, int>>, int> known;
        int count = 0;
        const icu::Locale* first = icu::Locale::getAvailableLocales(count);
        for (const icu::Locale& locale : std::span(first, count)) {
            UErrorCode status = U_ZERO_ERROR;
            const std::unique_ptr<icu::Calendar> calendar(
                icu::Calendar::createInstance(*icu::TimeZone::getGMT(), locale, status));
            std::set<std::pair<std::u16string, int>> names;
            for (const std::string& type :
                 std::set<std::string>{"gregorian", calendar ? calendar->getType() : "gregorian"})
                addNames(icu::DateFormatSymbols(locale, type.c_str(), status), names);
            const auto [language, isNew] = known.try_emplace(names, countOf(languages));
            languageOfLocale[locale.getName()] = language->second;
            if (!isNew)
                continue;
            languages.push_back(locale);
            for (const auto& [name, month] : names)
                months[name].push_back({language->second, month});
        }
    }

    void addNames(const icu::DateFormatSymbols& symbols, std::set<std::pair<std::u16string, int>>& names)
    {
        using Symbols = icu::DateFormatSymbols;
        const auto writingOf = [](const icu::UnicodeString& name) {
            std::string bytes;
            return normalisedWriting(name.toUTF8String(bytes));
        };
        int count = 0;
        for (const auto context : {Symbols::FORMAT, Symbols::STANDALONE}) {
            for (const auto width : {Symbols::WIDE, Symbols::ABBREVIATED}) {
                const icu::UnicodeString* first = symbols.getMonths(count, context, width);
                for (int month = 0; const icu::UnicodeString& spelled : std::span(first, count)) {
                    ++month;
                    std::u16string name = writingOf(spelled);
                    name.erase(name.find_last_not_of(u"0123456789.") == std::u16string::npos
                                   ? 0
                                   : name.find_last_not_of(u'.') + 1);
                    if (name.size() >= (isAscii(name) ? 3U : 2U))
                        names.emplace(name, month);
                }
            }
        }
        const icu::UnicodeString* first = symbols.getAmPmStrings(count);
        for (int hours = 0; const icu::UnicodeString& spelled : std::span(first, count)) {
            if (const std::u16string name = squeezed(writingOf(spelled));
                name.size() >= (isAscii(name) ? 2U : 1U))
                halves[name].insert(hours);
            hours += 12;
        }
    }
};

const Lexicon& lexicon()
{
    static const Lexicon all;
    return all;
}

/// Whether a word or a number goes on across this place. Scripts without case may join their words.
bool runsOn(Writing text, std::size_t place)
{
    return place > 0 && place < text.size() &&
           ((isAsciiDigit(text[place - 1]) && isAsciiDigit(text[place])) ||
            (u_islower(text[place - 1]) != 0 && u_islower(text[place]) != 0));
}

struct Mention {
    std::size_t start = 0;
    std::size_t length = 0;
    Lexicon::Meaning meaning;
};

/// Every name of a month in the text. A long one may have an ending.
std::vector<Mention> mentionsIn(Writing text)
{
    constexpr std::size_t shortestStem = 5;
    const auto& months = lexicon().months;
    std::vector<Mention> mentions;
    for (std::size_t start = 0; start < text.size(); ++start) {
        for (std::size_t length = 2; start + length <= text.size() && !runsOn(text, start); ++length) {
            const Writing part = text.substr(start, length);
            const auto name = months.lower_bound(part);
            if (name == months.end() || !name->first.starts_with(part))
                break;
            if (name->first == part &&
                (!runsOn(text, start + length) || (length >= shortestStem && !isAsciiDigit(part.back()))))
                for (const Lexicon::Meaning meaning : name->second)
                    mentions.push_back({start, length, meaning});
        }
    }
    return mentions;
}

/// A text as its numbers, and what stands before each and after the last.
struct Numbers {
    std::vector<int> values;
    std::vector<Writing> gaps;

    explicit Numbers(Writing text)
    {
        for (std::size_t start = 0; (start = text.find_first_of(asciiDigits)) != Writing::npos;) {
            gaps.push_back(text.substr(0, start));
            int& value = values.emplace_back(0);
            for (text.remove_prefix(start); !text.empty() && isAsciiDigit(text.front());
                 text.remove_prefix(1))
                value = std::min(10 * value + (text.front() - u'0'), 100'000);
        }
        gaps.push_back(text);
    }
};

/// The hours that a marker right after the time, or in another script right before it, puts it past.
std::optional<int> halfOfDay(Writing before, Writing after)
{
    const std::u16string following = squeezed(after);
    const std::u16string preceding = squeezed(before);
    std::optional<int> half;
    for (const auto& [name, hours] : lexicon().halves)
        if (hours.size() == 1 &&
            (following == name || (name.size() > 1 && !isAscii(name) && preceding.ends_with(name))))
            half = *hours.begin();
    return half;
}

/// Takes a zone such as "GMT+7" or "CET" off the end, and returns the seconds to add for it, if it is known.
std::optional<int> takeZone(std::string_view& text)
{
    std::size_t start = std::min({text.rfind("GMT"), text.rfind("UTC"), text.size()});
    if (const std::size_t word = text.find_last_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ") + 1;
        word + 3 <= text.size() && text.find(':') != std::string_view::npos)
        start = std::min(start, word);
    const auto midnight = readWrittenDate("2000-01-01 00:00 " + std::string(text.substr(start)));
    text = text.substr(0, start);
    return midnight ? std::optional(midnight->seconds) : std::nullopt;
}

/// The date's numbers, and the time: those that colons join, or else those that are left over.
std::optional<WrittenDate> partsIn(Writing text, int month)
{
    Numbers numbers(text);
    const int needed = month > 0 ? 2 : 3;
    const int count = countOf(numbers.values);
    const int timeCount = std::max(count - needed, 0);
    const auto colon = std::ranges::find(numbers.gaps, u":");
    const int time =
        colon == numbers.gaps.end() ? needed : static_cast<int>(colon - numbers.gaps.begin()) - 1;
    if (timeCount == 1 || timeCount > 3 ||
        (timeCount == 0 ? colon != numbers.gaps.end() : time < 0 || time + timeCount > count) ||
        text.find(u'+') != Writing::npos)
        return std::nullopt;
    WrittenDate parts{.namedMonth = month};
    if (timeCount > 0) {
        const auto clock = numbers.values.begin() + time;
        const int second = timeCount == 3 ? clock[2] : 0;
        if (clock[0] > 23 || clock[1] > 59 || second > 60)
            return std::nullopt;
        const std::optional<int> half =
            clock[0] <= 12 ? halfOfDay(numbers.gaps[time], numbers.gaps[time + timeCount]) : std::nullopt;
        parts.seconds = 3600 * (half ? clock[0] % 12 + *half : clock[0]) + 60 * clock[1] + second;
        numbers.values.erase(clock, clock + timeCount);
    } else if (month == 0 &&
               std::ranges::any_of(text, [](char16_t letter) { return letter >= u'a' && letter <= u'z'; })) {
        return std::nullopt; // three numbers among words may be anything
    }
    parts.count = countOf(numbers.values);
    std::ranges::copy(numbers.values, parts.numbers.begin());
    parts.startsWithYear = parts.numbers[0] >= 1000;
    return parts.count < needed ? asMonth(parts) : parts;
}

/// Thai and Persian dates count other years, and the latter have other months.
WrittenDate inGregorian(WrittenDate parts, const icu::Locale& locale)
{
    const int year = parts.numbers[parts.startsWithYear ? 0 : 1];
    if (year < 1000 || (year >= 1900 && year <= 2200))
        return parts;
    UErrorCode status = U_ZERO_ERROR;
    const std::unique_ptr<icu::Calendar> calendar(
        icu::Calendar::createInstance(*icu::TimeZone::getGMT(), locale, status));
    calendar->clear();
    calendar->setLenient(0);
    calendar->set(year, (parts.lacksDay ? parts.numbers[1] : parts.namedMonth) - 1,
                  parts.lacksDay ? 1 : parts.numbers[parts.startsWithYear ? 1 : 0]);
    const std::chrono::sys_days day{
        std::chrono::days(static_cast<int>(calendar->getTime(status) / 86'400'000))};
    const std::chrono::year_month_day date(day);
    if (U_FAILURE(status))
        return parts;
    return {.numbers = {static_cast<int>(date.year()), static_cast<int>(static_cast<unsigned>(date.month())),
                        static_cast<int>(static_cast<unsigned>(date.day()))},
            .count = 3,
            .startsWithYear = true,
            .seconds = parts.seconds,
            .lacksDay = parts.lacksDay};
}

/// Spares most other cells the making of the lexicon.
bool mayBeDate(Writing text)
{
    const Numbers numbers(text);
    return numbers.values.size() >= 2
               ? text.size() >= 7 && (text.find(u' ') != Writing::npos || !isAscii(text) ||
                                      std::ranges::count(text, u'-') + std::ranges::count(text, u'/') +
                                              std::ranges::count(text, u'.') >=
                                          2)
               : numbers.values.size() == 1 && numbers.values[0] >= 1300 && numbers.values[0] < 2700 &&
                     (text.find(u' ') != Writing::npos || !isAscii(text));
}

} // namespace

std::u16string normalisedWriting(std::string_view text)
{
    UErrorCode status = U_ZERO_ERROR;
    const icu::UnicodeString folded = icu::Normalizer2::getNFKCCasefoldInstance(status)->normalize(
        icu::UnicodeString::fromUTF8(text), status);
    icu::UnicodeString plain;
    for (int place = 0; place < folded.length(); place = folded.moveIndex32(place, 1)) {
        const UChar32 letter = folded.char32At(place);
        plain.append(u_isdigit(letter) != 0 ? u'0' + u_charDigitValue(letter) : letter);
    }
    plain.trim();
    return plain.isEmpty() != 0 ? std::u16string() : std::u16string(plain.getBuffer(), plain.length());
}

LocalDates::LocalDates(std::span<const std::string_view> sample, std::string_view preferred)
{
    // A language scores for each value that it explains, and a little for each different month.
    constexpr int monthsAtMost = 16;
    std::map<int, std::pair<std::set<int>, std::bitset<monthsAtMost>>> explained;
    for (int place = 0; place < countOf(sample); ++place) {
        const std::u16string text = normalisedWriting(sample[place].substr(0, longestDate));
        for (const Mention& mention : mayBeDate(text) ? mentionsIn(text) : std::vector<Mention>()) {
            explained[mention.meaning.language].first.insert(place);
            explained[mention.meaning.language].second.set(mention.meaning.month);
        }
    }
    if (explained.empty() && preferred.empty())
        return;
    m_ranks.resize(lexicon().languages.size());
    for (const auto& [language, use] : explained)
        m_ranks[language] = monthsAtMost * countOf(use.first) + static_cast<int>(use.second.count());
    if (isLanguage(preferred))
        m_ranks[lexicon().languageOfLocale.find(preferred)->second] = std::numeric_limits<int>::max();
}

bool LocalDates::isLanguage(std::string_view name)
{
    return !name.empty() && name.find('%') == std::string_view::npos &&
           lexicon().languageOfLocale.contains(name);
}

std::optional<WrittenDate> LocalDates::read(std::string_view text) const
{
    const std::optional<int> zone = text.size() <= longestDate ? takeZone(text) : std::nullopt;
    std::u16string writing = zone ? normalisedWriting(text) : u"";
    if (!zone || !mayBeDate(writing))
        return std::nullopt;
    std::vector<Mention> mentions = mentionsIn(writing);
    const auto merit = [this](const Mention& mention) {
        return std::pair(m_ranks.empty() ? 0 : m_ranks[mention.meaning.language], mention.length);
    };
    std::ranges::stable_sort(mentions, std::greater(), merit);
    std::optional<WrittenDate> parts;
    if (mentions.empty()) {
        parts = partsIn(writing, 0);
    } else {
        const Mention& best = mentions.front();
        const auto contradicts = [&](const Mention& other) {
            return merit(other) == merit(best) && other.meaning.month != best.meaning.month;
        };
        if (!m_ranks.empty() && std::ranges::any_of(mentions, contradicts))
            return std::nullopt;
        parts = partsIn(writing.replace(best.start, best.length, u" "), best.meaning.month);
        if (parts)
            parts = inGregorian(*parts, lexicon().languages[best.meaning.language]);
    }
    if (parts)
        parts->seconds += *zone;
    return parts;
}

} // namespace lockstep
