#include "core/io/logs/NestedReviews.h"

#include "core/io/logs/RoleNames.h"
#include "core/io/sheets/Formats.h"

#include <unordered_map>

namespace lockstep {
namespace {

bool hasRole(const std::vector<std::string>& names, Role role)
{
    return std::ranges::count(names, role, roleOfName) > 0;
}

/// The records of a cell, or nothing if they cannot be read.
std::optional<Sheet> recordsIn(const Sheet& sheet, int row, int column, const SheetRequest& request)
{
    try {
        if (const std::string_view cell = sheet.cell(row, column); isListOfObjects(cell)) {
            Sheet records = readJson(sheet.name(), std::string(cell), {.isHeader = request.isHeader});
            // Within a review, a name is its author's.
            std::vector<std::string> names = records.header();
            for (std::string& name : names)
                if (simplified(name) == "name" && !hasRole(names, Role::Reviewer) &&
                    hasRole(names, Role::Rating))
                    name.insert(0, "author.");
            records.setHeader(std::move(names));
            return records;
        }
    } catch (const InputError&) { // NOLINT(bugprone-empty-catch): its row is rejected
    }
    return std::nullopt;
}

/// A review's own lists, such as its comments, are not reviews.
bool holdsReviews(const Sheet& sheet, int column, const std::vector<std::string>& inner,
                  const SheetRequest& request)
{
    const std::vector<std::string> words = wordsOfName(sheet.header()[column]);
    const bool isNamedSo = !words.empty() && (std::ranges::count(words, "reviews") > 0 ||
                                              words.back() == "review" || words.back() == "ratings");
    const auto brings = [&](Role role) { return hasRole(inner, role) && !hasRole(sheet.header(), role); };
    return request.isHeader(inner) &&
           (isNamedSo || brings(Role::Reviewer) || (brings(Role::Product) && brings(Role::Rating)));
}

/// The column, and the keys of its first list. Of several, that which holds the most.
std::optional<std::pair<int, std::vector<std::string>>> findReviews(const Sheet& sheet,
                                                                    const SheetRequest& request)
{
    constexpr int mostTried = 1000;
    std::optional<std::pair<int, std::vector<std::string>>> best;
    std::size_t most = 0;
    for (int column = 0; column < countOf(sheet.header()); ++column) {
        std::optional<Sheet> first;
        std::size_t bytes = 0;
        for (int row = 0; row < std::min(sheet.rows(), mostTried); ++row) {
            bytes += sheet.cell(row, column).size();
            if (!first)
                first = recordsIn(sheet, row, column, request);
        }
        if (first && bytes > most && holdsReviews(sheet, column, first->header(), request)) {
            best = {column, first->header()};
            most = bytes;
        }
    }
    return best;
}

/// A product's mean rating must not pass for a review's, nor a book's author for its reviewer.
std::string outerName(const std::string& name, const std::vector<std::string>& inner)
{
    const std::optional<Role> role = roleOfName(name);
    const std::string simple = simplified(name);
    const bool isBare = simple == "id" || simple == "name" || simple == "title" || simple == "url";
    const bool misleads = std::ranges::count(inner, name) > 0 || isBare ||
                          (role && (*role > Role::Seller || hasRole(inner, *role)));
    return !misleads ? name : (hasRole(inner, Role::Reviewer) ? "product." : "reviewer.") + name;
}

} // namespace

Sheet withReviewsUnnested(Sheet sheet, const SheetRequest& request)
{
    constexpr int mostKeys = 500;
    const auto found = findReviews(sheet, request);
    if (!found)
        return sheet;
    const auto& [list, firstKeys] = *found;
    const std::vector<int> outer =
        filtered(indicesUpTo(sheet.columns()), [&](int column) { return column != found->first; });
    std::vector<std::string> names(outer.size());
    for (int place = 0; place < countOf(outer); ++place)
        names[place] = outerName(sheet.header()[outer[place]], firstKeys);
    std::unordered_map<std::string, int> columns;
    Sheet flat(sheet.name());
    flat.widen(countOf(names));
    for (const RejectedRow& row : sheet.misshapen())
        flat.reject(row.line, row.reason, row.text);
    for (int row = 0; row < sheet.rows(); ++row) {
        request.progress.checkpoint("Reading the file", 1.0 * row / sheet.rows());
        const std::optional<Sheet> records = recordsIn(sheet, row, list, request);
        if (!records) {
            if (const std::string_view cell = sheet.cell(row, list);
                !meansMissing(cell) && cell.find_first_not_of("[] ") != std::string_view::npos)
                flat.reject(sheet.line(row), "its list of reviews cannot be read", cell);
            continue;
        }
        std::vector<int> places;
        for (const std::string& key : records->header()) {
            if (countOf(columns) < mostKeys && columns.try_emplace(key, countOf(names)).second)
                names.push_back(key);
            places.push_back(columns.contains(key) ? columns.at(key) : -1);
        }
        flat.widen(countOf(names));
        for (int record = 0; record < records->rows(); ++record) {
            for (int column = 0; column < countOf(outer); ++column)
                if (const std::string_view cell = sheet.cell(row, outer[column]);
                    cell.size() <= 200 || roleOfName(names[column]))
                    flat.set(column, cell); // a description is not worth a copy for each review
            for (int column = 0; column < countOf(places); ++column)
                if (places[column] >= 0)
                    flat.set(places[column], records->cell(record, column));
            flat.endRow(sheet.line(row));
        }
        for (const RejectedRow& record : records->misshapen())
            flat.reject(sheet.line(row), record.reason, record.text);
    }
    flat.setHeader(std::move(names));
    return flat;
}

} // namespace lockstep
