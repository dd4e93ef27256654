#include "core/io/logs/Candidates.h"

#include "core/io/logs/Anonymity.h"
#include "core/io/logs/Ratings.h"
#include "core/io/sheets/DateReader.h"

#include <cmath>
#include <unordered_map>

namespace lockstep {
namespace {

constexpr int sampledRows = 1000;

/// Rows from all through the sheet. With `inPairs`, each comes with the next, which may be of the same
/// product.
std::vector<int> sampleOfRows(const Sheet& sheet, bool inPairs = false)
{
    std::vector<int> rows;
    for (int row = 0; row < sheet.rows(); row += 1 + sheet.rows() / sampledRows)
        rows.insert(rows.end(), {row, inPairs ? std::min(row + 1, sheet.rows() - 1) : row});
    sortUnique(rows);
    return rows;
}

bool suitsRole(const Sheet& sheet, Role role, int column)
{
    const auto mostPass = [&](auto test) { return sharePassing(sheet, column, test) >= 0.5; };
    switch (role) {
    case Role::Reviewer: { // WooCommerce gives all guests the id 0
        const std::vector<int> rows = sampleOfRows(sheet);
        return 2 * std::ranges::count_if(
                       rows, [&](int row) { return mayBePlaceholder(sheet.cell(row, column)); }) <=
               std::ssize(rows);
    }
    case Role::Rating:
        return mostPass(
            [](std::string_view value) { return std::abs(parseRating(value).value_or(1000)) <= 100; });
    case Role::Date:
        return mostPass(DateReader::mayBeDate);
    case Role::Verified:
    case Role::Vine:
        return mostPass([](std::string_view value) {
            return canonicalLabel(value) == "0" || canonicalLabel(value) == "1";
        });
    default:
        return mostPass([](std::string_view value) { return !isListOfObjects(value); });
    }
}

/// Whether the rows that agree in one column always agree in the other. Column −1 is the same in all rows.
bool determines(const Sheet& sheet, int cause, int effect, int fewestRepeats = 0)
{
    std::unordered_map<std::string_view, std::string_view> effects;
    const std::vector<int> rows = sampleOfRows(sheet, true);
    return std::ranges::all_of(
               rows,
               [&](int row) {
                   const std::string_view value = sheet.cell(row, effect);
                   return effects.try_emplace(cause < 0 ? "" : sheet.cell(row, cause), value).first->second ==
                          value;
               }) &&
           countOf(rows) - countOf(effects) >= fewestRepeats;
}

/// A column's sampled ratings, or its dates in days, with NaN for those that cannot be read.
std::vector<double> readingsOf(const Sheet& sheet, Role role, int column)
{
    std::vector<std::string_view> cells;
    for (const int row : sampleOfRows(sheet))
        cells.push_back(sheet.cell(row, column));
    std::vector<double> readings(cells.size(), NAN);
    if (role == Role::Rating) {
        std::ranges::transform(cells, readings.begin(),
                               [](std::string_view cell) { return parseRating(cell).value_or(NAN); });
        return readings;
    }
    try {
        const DateReader reader(filtered(cells, std::not_fn(meansMissing)), {},
                                {.dayOf1970 = sheet.dayOf1970()});
        std::ranges::transform(cells, readings.begin(), [&](std::string_view cell) {
            const std::optional<Time> time = reader.read(cell);
            return time ? static_cast<double>(*time) / secondsPerDay : NAN;
        });
    } catch (const AmbiguousInput&) { // NOLINT(bugprone-empty-catch): it is asked if this column is chosen
    }
    return readings;
}

/// Dates may differ by a time zone, or by the time of day.
bool disagree(const Sheet& sheet, Role role, int one, int other)
{
    if (role != Role::Rating && role != Role::Date)
        return !determines(sheet, one, other) || !determines(sheet, other, one);
    const std::vector<double> first = readingsOf(sheet, role, one);
    const std::vector<double> second = readingsOf(sheet, role, other);
    const auto differs = [&](int row) {
        return std::abs(first[row] - second[row]) > (role == Role::Date ? 2 : 0.5);
    };
    return 10 * std::ranges::count_if(indicesUpTo(countOf(first)), differs) > std::ssize(first);
}

bool hasTimesOfDay(const Sheet& sheet, int column)
{
    return std::ranges::any_of(readingsOf(sheet, Role::Date, column),
                               [](double day) { return day > std::floor(day); });
}

struct NamedColumn {
    int column = 0;
    NameFit fit;
    bool isUnsuited = false;
    bool isVague = false; ///< rough dates, or a product's mean rating
    bool isFixed = false; ///< it is the same for all reviews of a product

    bool isCoarse = false; ///< it has no more than thumbs

    auto standing() const
    {
        return std::tuple(isUnsuited, isVague, fit.rank > NameFit::Rank::Plain, isFixed, isCoarse, fit.rank);
    }
};

void weighValues(const Sheet& sheet, Role role, const ColumnRoles& taken, NamedColumn& named)
{
    constexpr int fewestRepeats = 4;
    const auto product = taken.find(Role::Product);
    named.isFixed =
        determines(sheet, product == taken.end() ? -1 : product->second, named.column, fewestRepeats);
    const auto isMean = [](std::string_view value) {
        return std::fmod(parseRating(value).value_or(0), 0.5F) != 0;
    };
    const auto isThumb = [](std::string_view value) { return parseRating(value) <= 1; };
    named.isCoarse = role == Role::Rating && sharePassing(sheet, named.column, isThumb) == 1;
    named.isVague = role == Role::Date ? sharePassing(sheet, named.column, DateReader::looksRough) > 0.1
                                       : named.isFixed && sharePassing(sheet, named.column, isMean) > 0;
}

/// Whether a column says the same as the chosen one, and more: the time of day, or which of two namesakes it
/// is.
bool refines(const Sheet& sheet, Role role, const NamedColumn& other, int chosen)
{
    if (role == Role::Date)
        return other.fit.rank <= NameFit::Rank::Plain && !hasTimesOfDay(sheet, chosen) &&
               hasTimesOfDay(sheet, other.column) && !std::isnan(readingsOf(sheet, role, chosen).front()) &&
               !disagree(sheet, role, chosen, other.column);
    const auto isBlank = [&](int row) { return mayBePlaceholder(sheet.cell(row, other.column)); };
    return role == Role::Reviewer && sharePassing(sheet, chosen, isDisplayName) > 0.5 &&
           std::ranges::none_of(sampleOfRows(sheet), isBlank) && determines(sheet, other.column, chosen) &&
           !determines(sheet, chosen, other.column);
}

} // namespace

double sharePassing(const Sheet& sheet, int column, const std::function<bool(std::string_view)>& test)
{
    int passed = 0;
    int seen = 0;
    for (const int row : sampleOfRows(sheet)) {
        if (const std::string_view cell = sheet.cell(row, column); !meansMissing(cell)) {
            ++seen;
            passed += test(cell) ? 1 : 0;
        }
    }
    return static_cast<double>(passed) / std::max(seen, 1);
}

std::vector<int> bestColumnsFor(const Sheet& sheet, Role role, const ColumnRoles& taken)
{
    constexpr int mostCompared = 20;
    std::vector<NamedColumn> all;
    for (int column = 0; column < countOf(sheet.header()) && countOf(all) < mostCompared; ++column) {
        if (const auto fit = fitOf(role, sheet.header()[column]); fit && !isTaken(taken, column)) {
            const bool isUsual = fit->place != NameFit::unlisted &&
                                 (fit->rank <= NameFit::Rank::Plain || role <= Role::Product);
            if (const bool suits = suitsRole(sheet, role, column); suits || isUsual)
                all.push_back({column, *fit, !suits});
        }
    }

    const bool isMeasure = role == Role::Rating || role == Role::Date;
    for (NamedColumn& named : all)
        if (isMeasure && (all.size() > 1 || named.fit.rank == NameFit::Rank::Lesser))
            weighValues(sheet, role, taken, named);
    std::erase_if(all, [&](const NamedColumn& named) {
        return role == Role::Rating && named.isVague && named.fit.rank == NameFit::Rank::Lesser;
    });
    if (all.empty())
        return {};
    std::ranges::stable_sort(
        all, {}, [](const NamedColumn& named) { return std::pair(named.standing(), named.fit.place); });

    // Among ids, the order of the usual names decides.
    const NamedColumn& best = all.front();
    const bool mayTie =
        !best.isUnsuited && (isMeasure ? best.fit.rank <= NameFit::Rank::Plain
                                       : role <= Role::Seller && best.fit.place == NameFit::unlisted);
    std::vector<int> columns{best.column};
    for (const NamedColumn& other : std::span(all).subspan(1)) {
        if (mayTie && other.standing() == best.standing() && disagree(sheet, role, best.column, other.column))
            columns.push_back(other.column);
        else if (!other.isUnsuited && refines(sheet, role, other, columns.front()))
            columns.front() = other.column;
    }
    return columns;
}

} // namespace lockstep
