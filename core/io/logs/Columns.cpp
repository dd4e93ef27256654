#include "core/io/logs/Columns.h"

#include "core/base/Spelling.h"
#include "core/base/Text.h"
#include "core/io/logs/Ratings.h"
#include "core/io/sheets/CellValues.h"
#include "core/io/sheets/DateReader.h"

#include <format>

namespace lockstep {
namespace {

std::optional<int> positionIn(std::string_view choice)
{
    return isDigits(choice) && choice.size() <= 6 ? std::optional(std::stoi(std::string(choice)))
                                                  : std::nullopt;
}

std::string describeColumns(std::span<const std::string> cells)
{
    constexpr int mostShown = 12;
    std::vector<std::string> items;
    for (int column = 0; column < std::min(countOf(cells), mostShown); ++column)
        items.push_back(std::format("{} {}", column + 1, inQuotes(cells[column])));
    return join(items, ", ") + (countOf(cells) > mostShown ? ", …" : "");
}

/// The share of a column's values that pass the test, in a sample from all through it; 0 if it has none.
double sharePassing(const Sheet& sheet, int column, const std::function<bool(std::string_view)>& test)
{
    int passed = 0;
    int seen = 0;
    for (int row = 0; row < sheet.rows(); row += 1 + sheet.rows() / 1000) {
        if (const std::string_view cell = sheet.cell(row, column); !meansMissing(cell)) {
            ++seen;
            passed += test(cell) ? 1 : 0;
        }
    }
    return static_cast<double>(passed) / std::max(seen, 1);
}

bool suits(Role role, std::string_view value)
{
    switch (role) {
    case Role::Rating:
        return std::abs(parseRating(value).value_or(1000)) <= 100;
    case Role::Date:
        return DateReader::looksLikeDate(value) || DateReader::looksLikeSpreadsheetDay(value);
    case Role::Verified:
    case Role::Vine:
        return canonicalLabel(value) == "0" || canonicalLabel(value) == "1";
    default:
        return true;
    }
}

/// If no column of a usual name suits, the best named one is taken all the same, so that its rows are refused
/// with their reasons and not silently read without it.
void assignByName(const Sheet& sheet, Role role, ColumnRoles& roles)
{
    std::vector<std::tuple<bool, int, int>> candidates;
    for (int column = 0; column < countOf(sheet.header()); ++column)
        if (const auto preference = preferenceFor(role, sheet.header()[column]);
            preference && !isTaken(roles, column))
            candidates.emplace_back(sharePassing(sheet, column, std::bind_front(suits, role)) < 0.5,
                                    *preference, column);
    if (!candidates.empty())
        roles.try_emplace(role, std::get<2>(std::ranges::min(candidates)));
}

/// Gives the role to the one free column nearly all of whose values pass the test.
void assignByValues(const Sheet& sheet, Role role, bool (*test)(std::string_view), ColumnRoles& roles)
{
    const std::vector<int> passing = filtered(indicesUpTo(sheet.columns()), [&](int column) {
        return !isTaken(roles, column) && sharePassing(sheet, column, test) >= 0.9;
    });
    if (passing.size() == 1)
        roles.try_emplace(role, passing.front());
}

bool looksLikeRating(std::string_view text)
{
    const auto rating = parseRating(text);
    return rating && *rating >= -10 && *rating <= 10;
}

} // namespace

bool isLogHeader(const std::vector<std::string>& cells, std::span<const std::string> given)
{
    const auto isKnown = [&](const std::string& cell) {
        return roleOfName(cell) || std::ranges::any_of(given, [&](const std::string& name) {
                   return !simplified(cell).empty() && !positionIn(name) &&
                          simplified(name) == simplified(cell);
               });
    };
    return std::ranges::count_if(cells, isKnown) >= 2;
}

std::optional<int> columnNamed(const Sheet& sheet, const std::string& choice)
{
    if (const auto position = positionIn(choice))
        return *position >= 1 && *position <= sheet.columns() ? std::optional(*position - 1) : std::nullopt;
    const auto& header = sheet.header();
    auto found = std::ranges::find(header, choice);
    if (found == header.end() && !simplified(choice).empty())
        found = std::ranges::find(header, simplified(choice), simplified);
    return found == header.end() ? std::nullopt : std::optional(static_cast<int>(found - header.begin()));
}

int chosenColumn(const Sheet& sheet, const std::string& option, const std::string& choice)
{
    if (const std::optional<int> column = columnNamed(sheet, choice); column || positionIn(choice) == 0)
        return column.value_or(-1);
    if (positionIn(choice))
        throw InputError(std::format("{}{}: {} has only {}.", option, choice, sheet.name(),
                                     counted(sheet.columns(), "column")));
    throw InputError(std::format(
        "{} has no column named {}.{} {}", sheet.name(), inQuotes(choice), didYouMean(choice, sheet.header()),
        sheet.header().empty() ? "Check the name, or give its position from 1."
                               : "Its columns are " + describeColumns(sheet.header()) + "."));
}

std::string choiceOf(const Sheet& sheet, int column)
{
    const std::string name = sheet.header().empty() ? "" : sheet.header()[column];
    return !name.empty() && columnNamed(sheet, name) == column ? name : std::to_string(column + 1);
}

bool isTaken(const ColumnRoles& roles, int column)
{
    return std::ranges::any_of(roles, [&](const auto& entry) { return entry.second == column; });
}

ColumnRoles guessColumns(const Sheet& sheet, const ColumnChoices& choices)
{
    ColumnRoles roles;
    for (const auto& [role, choice] : choices) {
        const int column = chosenColumn(sheet, std::format("--column {}=", keyOf(role)), choice);
        if (column >= 0 && isTaken(roles, column))
            throw InputError(
                std::format("Column {} was given two roles. Give the {} another.", column + 1, keyOf(role)));
        roles[role] = column;
    }
    for (const Role role : allRoles)
        assignByName(sheet, role, roles);
    if (sheet.header().empty()) {
        assignByValues(sheet, Role::Rating, looksLikeRating, roles);
        assignByValues(sheet, Role::Date, DateReader::looksLikeDate, roles);
    }
    std::erase_if(roles, [](const auto& entry) { return entry.second < 0; });
    return roles;
}

ColumnRoles findColumns(const Sheet& sheet, const ColumnChoices& choices)
{
    ColumnRoles roles = guessColumns(sheet, choices);
    // Reviews of sellers themselves have no products. Only the user can say so: the column may just be
    // unrecognised.
    if (roles.contains(Role::Seller) && choices.contains(Role::Product))
        roles.try_emplace(Role::Product, roles[Role::Seller]);
    if (roles.contains(Role::Reviewer) && roles.contains(Role::Product))
        return roles;
    const std::string cause =
        sheet.header().empty()
            ? "has no header that says which column is the reviewer and which the product. Its first row "
              "is " +
                  describeColumns(sheet.cells(0))
            : std::format("has no column that is known to hold the {}. Its columns are {}",
                          keyOf(roles.contains(Role::Reviewer) ? Role::Product : Role::Reviewer),
                          describeColumns(sheet.header()));
    throw UnknownColumns(
        std::format("{} {}. Name them by header or position, as in --column reviewer=1 --column product=2.",
                    sheet.name(), cause));
}

} // namespace lockstep
