#include "core/io/logs/Columns.h"

#include "core/base/Spelling.h"
#include "core/base/Text.h"
#include "core/io/logs/Candidates.h"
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
    constexpr int mostShown = 500; // more are no table of reviews
    std::vector<std::string> items;
    for (int column = 0; column < std::min(countOf(cells), mostShown); ++column)
        items.push_back(std::format("{} {}", column + 1, inQuotes(cells[column])));
    return join(items, ", ") + (countOf(cells) > mostShown ? ", …" : "");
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
    return rating && *rating >= -10 && *rating <= 10 && (numberInCell(text) || isDigits(text.substr(0, 1)));
}

/// `doubt` gets the first question that comes up.
ColumnRoles rolesIn(const Sheet& sheet, const ColumnChoices& choices, std::string& doubt)
{
    ColumnRoles roles;
    for (const auto& [role, choice] : choices) {
        const int column = chosenColumn(sheet, std::format("--column {}=", keyOf(role)), choice);
        if (column >= 0 && isTaken(roles, column))
            throw InputError(
                std::format("Column {} was given two roles. Give the {} another.", column + 1, keyOf(role)));
        roles[role] = column;
    }
    for (const Role role : allRoles) {
        const std::vector<int> best =
            roles.contains(role) ? std::vector<int>() : bestColumnsFor(sheet, role, roles);
        if (!best.empty())
            roles[role] = best.front();
        if (best.size() > 1 && doubt.empty())
            doubt = std::format("{} and {} may both be the {}, and they differ. Which is it?",
                                inQuotes(sheet.header()[best[0]]), inQuotes(sheet.header()[best[1]]),
                                keyOf(role));
    }
    if (sheet.header().empty()) {
        assignByValues(sheet, Role::Rating, looksLikeRating, roles);
        assignByValues(sheet, Role::Date, DateReader::looksLikeDate, roles);
    }
    std::erase_if(roles, [](const auto& entry) { return entry.second < 0; });
    return roles;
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
    const auto has = [&](const char* name) { return std::ranges::count(cells, name, simplified) > 0; };
    // A row for each product may have little but its list of reviews.
    const auto known = std::ranges::count_if(cells, isKnown);
    return known >= 2 || (has("reviews") && (known == 1 || has("id") || has("name")));
}

bool namesBothIds(const std::vector<std::string>& cells)
{
    return std::ranges::count(cells, Role::Reviewer, roleOfName) > 0 &&
           std::ranges::count(cells, Role::Product, roleOfName) > 0;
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
    std::string doubt;
    return rolesIn(sheet, choices, doubt);
}

std::string doubtAbout(const Sheet& sheet, const ColumnChoices& choices)
{
    std::string doubt;
    rolesIn(sheet, choices, doubt);
    return doubt;
}

ColumnRoles findColumns(const Sheet& sheet, const ColumnChoices& choices)
{
    std::string doubt;
    ColumnRoles roles = rolesIn(sheet, choices, doubt);
    // Reviews of sellers themselves have no products. Only the user can say so: the column may just be
    // unrecognised.
    if (roles.contains(Role::Seller) && choices.contains(Role::Product))
        roles.try_emplace(Role::Product, roles[Role::Seller]);
    if (roles.contains(Role::Reviewer) && roles.contains(Role::Product)) {
        if (doubt.empty())
            return roles;
        throw UnknownColumns(std::format("In {}, {} Say so with --column ROLE=NAME.", sheet.name(), doubt));
    }
    if (sheet.header().empty())
        throw UnknownColumns(std::format(
            "{} has no header that says which column is the reviewer and which the product. Its first row is "
            "{}. Name them by header or position, as in --column reviewer=1 --column product=2.",
            sheet.name(), describeColumns(sheet.cells(0))));
    const bool lacksProduct = roles.contains(Role::Reviewer);
    throw UnknownColumns(std::format(
        "{0} has no column that is known to hold the {1}. Its columns are {2}. Name it by header or "
        "position, with --column {1}=NAME.{3}",
        sheet.name(), keyOf(lacksProduct ? Role::Product : Role::Reviewer), describeColumns(sheet.header()),
        lacksProduct ? " Or, if all of a file's reviews are of one product, add --product-from-name." : ""));
}

} // namespace lockstep
