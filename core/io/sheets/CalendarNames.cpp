#include "core/io/sheets/CalendarNames.h"

#include "core/base/Sequences.h"

#include <unicode/dtfmtsym.h>
#include <unicode/strenum.h>
#include <unicode/timezone.h>
#include <unicode/tznames.h>

#include <map>
#include <memory>

namespace lockstep {
namespace {

constexpr int monthsPerYear = 12;

std::string foldedName(icu::UnicodeString name)
{
    std::string bytes;
    return name.toLower(icu::Locale::getRoot()).toUTF8String(bytes);
}

/// Reads one of ICU's lists of names in each of these languages.
template <typename List>
std::vector<std::string> calendarNames(std::initializer_list<const char*> languages, List list)
{
    std::vector<std::string> names;
    for (const char* language : languages) {
        UErrorCode status = U_ZERO_ERROR;
        const icu::DateFormatSymbols symbols(icu::Locale(language), status);
        int count = 0;
        const icu::UnicodeString* first = list(symbols, count);
        std::ranges::transform(std::span(first, count), std::back_inserter(names), foldedName);
    }
    return names;
}

/// The place, from 0, of the name that begins with at least three letters of `word`.
std::optional<int> placeAmong(std::span<const std::string> names, std::string_view word)
{
    const auto found = std::ranges::find_if(
        names, [&](std::string_view name) { return word.size() >= 3 && name.starts_with(word); });
    return found == names.end() ? std::nullopt : std::optional(static_cast<int>(found - names.begin()));
}

/// For each abbreviation of the tz database, the offset in seconds of every place that uses it.
std::map<std::string, std::vector<int>, std::less<>> offsetsByAbbreviation()
{
    constexpr UDate asOf = 1.7e12; // a fixed day, in 2023, so that a log is read the same way at any time
    UErrorCode status = U_ZERO_ERROR;
    const std::unique_ptr<icu::TimeZoneNames> names(
        icu::TimeZoneNames::createTZDBInstance(icu::Locale::getRoot(), status));
    const std::unique_ptr<icu::StringEnumeration> places(icu::TimeZone::createTimeZoneIDEnumeration(
        UCAL_ZONE_TYPE_CANONICAL_LOCATION, nullptr, nullptr, status));
    std::map<std::string, std::vector<int>, std::less<>> offsets;
    while (const icu::UnicodeString* place = U_SUCCESS(status) != 0 ? places->snext(status) : nullptr) {
        const std::unique_ptr<icu::TimeZone> zone(icu::TimeZone::createTimeZone(*place));
        int standard = 0;
        int saving = 0;
        zone->getOffset(asOf, 0, standard, saving, status);
        const auto add = [&](UTimeZoneNameType type, int milliseconds) {
            if (icu::UnicodeString name; names->getDisplayName(*place, type, asOf, name).isEmpty() == 0)
                offsets[foldedName(name)].push_back(milliseconds / 1000);
        };
        add(UTZNM_SHORT_STANDARD, standard);
        if (zone->getDSTSavings() != 0)
            add(UTZNM_SHORT_DAYLIGHT, standard + zone->getDSTSavings());
    }
    for (auto& entry : offsets)
        std::ranges::sort(entry.second);
    return offsets;
}

} // namespace

int monthNamed(std::string_view word)
{
    static const std::vector<std::string> months = calendarNames(
        {"en", "de", "fr", "es", "pt", "it", "nl", "id"},
        [](const icu::DateFormatSymbols& symbols, int& count) { return symbols.getMonths(count); });
    return placeAmong(months, word).value_or(-1) % monthsPerYear + 1;
}

bool isWeekday(std::string_view word)
{
    static const std::vector<std::string> weekdays = calendarNames(
        {"en"}, [](const icu::DateFormatSymbols& symbols, int& count) { return symbols.getWeekdays(count); });
    return placeAmong(weekdays, word).has_value();
}

std::optional<int> offsetOfZone(std::string_view abbreviation)
{
    if (abbreviation.empty() || abbreviation == "z" || abbreviation == "utc")
        return 0;
    static const auto offsets = offsetsByAbbreviation();
    const auto found = offsets.find(abbreviation);
    // An hour's difference is borne, as between Chicago's CDT and Havana's. Most places then decide.
    if (found == offsets.end() || found->second.back() - found->second.front() > 3600)
        return std::nullopt;
    return found->second[found->second.size() / 2];
}

} // namespace lockstep
