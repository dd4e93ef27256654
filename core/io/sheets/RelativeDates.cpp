#include "core/io/sheets/RelativeDates.h"

#include "core/io/sheets/LocalDates.h"

#include <unicode/reldatefmt.h>

#include <set>

namespace lockstep {
namespace {

struct RelativeUnit {
    URelativeDateTimeUnit unit;
    RelativeDate one;
};

constexpr std::array relativeUnits{RelativeUnit{UDAT_REL_UNIT_YEAR, {12, 0, Precision::Year}},
                                   RelativeUnit{UDAT_REL_UNIT_MONTH, {1, 0, Precision::Month}},
                                   RelativeUnit{UDAT_REL_UNIT_WEEK, {0, 7 * secondsPerDay, Precision::Week}},
                                   RelativeUnit{UDAT_REL_UNIT_DAY, {0, secondsPerDay}},
                                   RelativeUnit{UDAT_REL_UNIT_HOUR, {0, 3600}},
                                   RelativeUnit{UDAT_REL_UNIT_MINUTE, {0, 60}},
                                   RelativeUnit{UDAT_REL_UNIT_SECOND, {0, 1}}};

/// A phrase without its spaces and with # for its number, and that number.
std::pair<std::u16string, int> patternOf(std::u16string_view phrase)
{
    std::u16string pattern;
    int number = 0;
    for (const char16_t letter : phrase) {
        const bool isDigit = letter >= u'0' && letter <= u'9';
        if (isDigit)
            number = std::min(10 * number + (letter - u'0'), 10'000);
        if (letter != u' ' && letter != u'.' && !(isDigit && pattern.ends_with(u'#')))
            pattern += isDigit ? u'#' : letter;
    }
    return {pattern, number};
}

/// ICU writes such phrases and does not read them, so this lists what it writes.
class Phrasebook {
public:
    struct Entry {
        const RelativeUnit* unit = nullptr;
        int count = 0;           ///< where the pattern has no number
        bool isSingular = false; ///< it is only ever said of one, so a word may stand for the number
    };

    Phrasebook()
    {
        std::set<std::string> languages;
        int count = 0;
        const icu::Locale* first = icu::Locale::getAvailableLocales(count);
        addLanguage(icu::Locale::getEnglish()); // where two languages share a phrase, the first has it
        for (const icu::Locale& locale : std::span(first, count))
            if (languages.insert(std::string(locale.getLanguage()) + locale.getScript()).second)
                addLanguage(locale);
        m_entries.try_emplace(u"justnow", Entry{&relativeUnits.back()});
    }

    std::optional<RelativeDate> find(std::u16string_view phrase, bool onlySingular = false) const
    {
        const auto [pattern, number] = patternOf(phrase);
        const auto entry = m_entries.find(pattern);
        if (entry == m_entries.end() || (onlySingular && !entry->second.isSingular))
            return std::nullopt;
        const int count = number + entry->second.count;
        const RelativeDate& one = entry->second.unit->one;
        return RelativeDate{count * one.months, count * one.seconds, one.precision};
    }

private:
    void addLanguage(const icu::Locale& locale)
    {
        for (const UDateRelativeDateTimeFormatterStyle style :
             {UDAT_STYLE_LONG, UDAT_STYLE_SHORT, UDAT_STYLE_NARROW}) {
            UErrorCode status = U_ZERO_ERROR;
            const icu::RelativeDateTimeFormatter formatter(locale, nullptr, style,
                                                           UDISPCTX_CAPITALIZATION_NONE, status);
            if (U_SUCCESS(status))
                for (const RelativeUnit& unit : relativeUnits)
                    addUnit(formatter, unit);
        }
    }

    void addUnit(const icu::RelativeDateTimeFormatter& formatter, const RelativeUnit& unit)
    {
        const auto patternFor = [&](int count, bool isNumeric) {
            UErrorCode status = U_ZERO_ERROR;
            icu::UnicodeString phrase;
            std::string bytes;
            (isNumeric ? formatter.formatNumeric(-count, unit.unit, phrase, status)
                       : formatter.format(-count, unit.unit, phrase, status))
                .toUTF8String(bytes);
            return patternOf(normalisedWriting(bytes)).first;
        };
        const auto add = [&](const std::u16string& pattern, int count, bool isSingular) {
            // A language without phrases of its own gets ones like "-3 w".
            if (pattern.size() >= 2 && !pattern.starts_with(u'-'))
                m_entries.try_emplace(
                    pattern,
                    Entry{&unit, pattern.find(u'#') == std::u16string::npos ? count : 0, isSingular});
        };
        std::u16string singular = patternFor(1, true);
        add(singular, 1, singular != patternFor(2, true));
        for (const int count : {2, 3, 5, 11, 20, 21}) // these reach every plural form
            add(patternFor(count, true), count, false);
        for (const int count : {0, 1, 2})
            add(patternFor(count, false), count, false);
        if (std::erase(singular, u'#') > 0 && singular.size() > 5) // "неделю назад"
            m_entries.try_emplace(singular, Entry{&unit, 1});
    }

    std::map<std::u16string, Entry> m_entries;
};

} // namespace

int RelativeDate::dayFrom(Time now) const
{
    const int today = dayOf(now);
    const int first = startOfMonth(today, -months);
    return now < seconds
               ? -1
               : std::min(first + today - startOfMonth(today), startOfMonth(today, 1 - months) - 1) -
                     (today - dayOf(now - seconds));
}

std::optional<RelativeDate> readRelativeDate(std::string_view text)
{
    constexpr std::size_t longest = 80;
    constexpr int mostLeadingWords = 2; // as in "Edited about"
    const auto digits =
        std::ranges::count_if(text, [](char letter) { return letter >= '0' && letter <= '9'; });
    if (text.empty() || text.size() > longest || digits > 3 || digits == std::ssize(text))
        return std::nullopt;
    static const Phrasebook phrasebook;
    const std::u16string whole = normalisedWriting(text);
    std::u16string_view phrase = whole;
    for (int dropped = 0; dropped <= mostLeadingWords; ++dropped) {
        // "Two weeks ago" must not pass for some language's "weeks ago".
        if (const auto date = phrasebook.find(phrase); date && (dropped == 0 || digits > 0))
            return date;
        for (std::size_t word = 0; digits == 0 && word < phrase.size();) {
            const std::size_t end = std::min(phrase.find(u' ', word), phrase.size());
            if (const auto date =
                    phrasebook.find(std::u16string(phrase).replace(word, end - word, u"1"), true))
                return date;
            word = end + 1;
        }
        const std::size_t space = phrase.find(u' ');
        if (space == std::u16string_view::npos || phrase.find_first_of(u"0123456789") < space)
            break;
        phrase.remove_prefix(space + 1);
    }
    return std::nullopt;
}

} // namespace lockstep
