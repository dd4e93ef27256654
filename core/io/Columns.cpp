#include "core/io/Columns.h"

#include "core/base/Text.h"
#include "core/io/CellValues.h"
#include "core/io/DateReader.h"
#include "core/io/Ratings.h"

#include <format>

namespace lockstep {
namespace {

struct RoleNames {
    std::string_view key;
    std::string_view names; ///< simplified; where a file has several, the earliest wins
};

constexpr std::array<RoleNames, allRoles.size()> roleNames{{
    {"reviewer",
     "reviewerid userid customerid buyerid accountid authorid raterid reviewer user customer buyer account "
     "author rater username reviewername"},
    {"product",
     "productid asin itemid businessid listingid sku parentasin product item business listing productname"},
    {"seller",
     "sellerid shopid merchantid vendorid storeid seller shop merchant vendor store sellername shopname"},
    {"rating", "rating stars starrating ratingstar overall reviewrating reviewscore ratings star score"},
    {"date", "unixreviewtime timestamp reviewdate date datetime createdat reviewtime time created ctime "
             "mtime epoch day"},
    {"text", "reviewtext reviewbody text comment body content review"},
    {"review_id", "reviewid cmtid commentid"},
    {"verified", "verifiedpurchase verified isverified verifiedbuyer"},
}};

/// Lower case, without punctuation or a closing remark in brackets: "Rating (1-5)" is "rating".
std::string simplified(std::string_view name)
{
    std::string simple = lowerCase(name.substr(0, name.find('(', 1)));
    std::erase_if(simple, [](unsigned char byte) { return byte < 0x80 && std::isalnum(byte) == 0; });
    return simple;
}

const std::vector<std::string>& namesOf(Role role)
{
    static const auto lists = [] {
        std::array<std::vector<std::string>, allRoles.size()> result;
        std::ranges::transform(roleNames, result.begin(),
                               [](const RoleNames& entry) { return split(entry.names, ' '); });
        return result;
    }();
    return lists[static_cast<int>(role)];
}

std::optional<int> positionIn(std::string_view choice)
{
    if (choice.empty() || choice.size() > 6 ||
        choice.find_first_not_of("0123456789") != std::string_view::npos)
        return std::nullopt;
    return std::stoi(std::string(choice));
}

std::string describeColumns(std::span<const std::string> cells)
{
    constexpr int mostShown = 12;
    std::vector<std::string> items;
    for (int column = 0; column < std::min(countOf(cells), mostShown); ++column)
        items.push_back(std::format("{} {}", column + 1, inQuotes(cells[column])));
    return join(items, ", ") + (countOf(cells) > mostShown ? ", …" : "");
}

/// −1 where the user said that there is none.
int chosenColumn(const TextTable& table, const std::string& option, const std::string& choice)
{
    if (const auto position = positionIn(choice)) {
        if (*position > table.columns())
            throw InputError(std::format("{}{}: {} has only {}.", option, choice, table.file().name,
                                         counted(table.columns(), "column")));
        return *position - 1;
    }
    const auto& header = table.header();
    auto found = std::ranges::find(header, choice);
    if (found == header.end() && !simplified(choice).empty())
        found = std::ranges::find(header, simplified(choice), simplified);
    if (found == header.end())
        throw InputError(std::format("{} has no column named {}. {}", table.file().name, inQuotes(choice),
                                     header.empty() ? "Check the name, or give its position from 1."
                                                    : "Its columns are " + describeColumns(header) + "."));
    return static_cast<int>(found - header.begin());
}

bool isTaken(const ColumnRoles& roles, int column)
{
    return std::ranges::any_of(roles, [&](const auto& entry) { return entry.second == column; });
}

void assignByName(const TextTable& table, Role role, ColumnRoles& roles)
{
    for (const std::string& name : namesOf(role))
        for (int column = 0; column < countOf(table.header()); ++column)
            if (simplified(table.header()[column]) == name && !isTaken(roles, column))
                roles.try_emplace(role, column);
}

/// Gives the role to the one free column nearly all of whose first values pass the test.
void assignByValues(const TextTable& table, Role role, bool (*test)(std::string_view), ColumnRoles& roles)
{
    const int sampled = std::min(table.rows(), 1000);
    std::vector<int> passing = indicesUpTo(table.columns());
    std::erase_if(passing, [&](int column) {
        int passed = 0;
        int failed = 0;
        for (int row = 0; row < sampled; ++row)
            if (const std::string_view cell = table.cell(row, column); !meansMissing(cell))
                ++(test(cell) ? passed : failed);
        return isTaken(roles, column) || passed == 0 || passed < 9 * failed;
    });
    if (passing.size() == 1)
        roles.try_emplace(role, passing.front());
}

bool looksLikeRating(std::string_view text)
{
    const auto rating = parseRating(text);
    return rating && *rating >= -10 && *rating <= 10;
}

[[noreturn]] void askForColumns(const TextTable& table, ColumnRoles roles)
{
    UnknownColumns::Preview preview{
        .fileName = table.file().name, .header = table.header(), .roles = std::move(roles)};
    for (int row = 0; row < std::min(table.rows(), 8); ++row) {
        preview.rows.emplace_back();
        for (int column = 0; column < table.columns(); ++column)
            preview.rows.back().emplace_back(table.cell(row, column));
    }
    const Role missing = preview.roles.contains(Role::Reviewer) ? Role::Product : Role::Reviewer;
    preview.cause = table.header().empty()
                        ? "has no header that says which column is the reviewer and which the product"
                        : std::format("has no column that is known to hold the {}", keyOf(missing));
    throw UnknownColumns(std::move(preview));
}

} // namespace

std::string keyOf(Role role)
{
    return std::string(roleNames[static_cast<int>(role)].key);
}

Role roleFromKey(std::string_view key)
{
    std::vector<std::string> keys;
    for (const Role role : allRoles) {
        if (keyOf(role) == lowerCase(key))
            return role;
        keys.push_back(keyOf(role));
    }
    throw InputError(std::format("{} is not a role. Use {}.", inQuotes(key), listInWords(keys, "or")));
}

UnknownColumns::UnknownColumns(Preview preview)
    : InputError(std::format(
          "{} {}. Its {} {}. Name them by header or position, as in --column reviewer=1 --column product=2.",
          preview.fileName, preview.cause, preview.header.empty() ? "first row is" : "columns are",
          describeColumns(preview.header.empty() ? preview.rows.front() : preview.header))),
      m_preview(std::make_shared<Preview>(std::move(preview)))
{
}

std::optional<Role> roleOfName(std::string_view name)
{
    const std::string simple = simplified(name);
    for (const Role role : allRoles)
        if (std::ranges::count(namesOf(role), simple) > 0)
            return role;
    return std::nullopt;
}

bool isLogHeader(const std::vector<std::string>& cells, const ColumnChoices& choices)
{
    const auto isKnown = [&](const std::string& cell) {
        return roleOfName(cell) || std::ranges::any_of(choices, [&](const auto& choice) {
                   return !simplified(cell).empty() && !positionIn(choice.second) &&
                          simplified(choice.second) == simplified(cell);
               });
    };
    return std::ranges::count_if(cells, isKnown) >= 2;
}

ColumnRoles findColumns(const TextTable& table, const ColumnChoices& choices, bool alwaysAsk)
{
    ColumnRoles roles;
    for (const auto& [role, choice] : choices) {
        const int column = chosenColumn(table, std::format("--column {}=", keyOf(role)), choice);
        if (column >= 0 && isTaken(roles, column))
            throw InputError(
                std::format("Column {} was given two roles. Give the {} another.", column + 1, keyOf(role)));
        roles[role] = column;
    }
    for (const Role role : allRoles)
        assignByName(table, role, roles);
    if (table.header().empty()) {
        assignByValues(table, Role::Rating, looksLikeRating, roles);
        assignByValues(table, Role::Date, DateReader::looksLikeDate, roles);
    }
    std::erase_if(roles, [](const auto& entry) { return entry.second < 0; });

    // Reviews of sellers themselves have no products. Only the user can say so: the column may just be
    // unrecognised.
    if (roles.contains(Role::Seller) && choices.contains(Role::Product))
        roles.try_emplace(Role::Product, roles[Role::Seller]);
    if (alwaysAsk || !roles.contains(Role::Reviewer) || !roles.contains(Role::Product))
        askForColumns(table, std::move(roles));
    return roles;
}

std::vector<int> findKeptColumns(const TextTable& table, std::span<const std::string> choices,
                                 const ColumnRoles& roles)
{
    std::vector<int> columns;
    for (const std::string& choice : choices) {
        const int column = chosenColumn(table, "--keep ", choice);
        if (column < 0)
            throw InputError("--keep takes a column's name, or its position from 1.");
        if (!isTaken(roles, column))
            columns.push_back(column);
    }
    sortUnique(columns);
    return columns;
}

} // namespace lockstep
