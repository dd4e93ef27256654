#include "core/base/Error.h"
#include "core/base/Text.h"
#include "core/io/sheets/Formats.h"

#include <format>

namespace lockstep {

int chooseTable(const std::string& file, std::span<const NamedTable> tables, const SheetRequest& request)
{
    constexpr int mostListed = 12;
    const auto placesWhere = [&](const std::function<bool(const NamedTable&)>& test) {
        return filtered(indicesUpTo(countOf(tables)), [&](int place) { return test(tables[place]); });
    };
    if (!request.table.empty()) {
        const std::vector<int> named = placesWhere(
            [&](const NamedTable& table) { return lowerCase(table.name) == lowerCase(request.table); });
        if (!named.empty())
            return named.front();
        std::vector<std::string> names;
        for (const NamedTable& table : tables.first(std::min(mostListed, countOf(tables))))
            names.push_back(inQuotes(table.name));
        throw InputError(std::format("{} has no table or sheet named {}. Give --table one of these: {}.",
                                     file, inQuotes(request.table), join(names, ", ")));
    }
    std::vector<int> likely =
        placesWhere([](const NamedTable& table) { return table.hasRows && table.hasKnownHeader; });
    if (likely.empty())
        likely = placesWhere(&NamedTable::hasRows);
    if (likely.empty())
        throw EmptyFile(file);
    if (likely.size() == 1)
        return likely.front();
    std::vector<AmbiguousInput::Answer> answers;
    for (const int place : std::span(likely).first(std::min(mostListed, countOf(likely))))
        answers.push_back({printable(tables[place].name), "the one named " + inQuotes(tables[place].name)});
    throw AmbiguousInput(file + " has several tables. Which is to be read?", "--table", std::move(answers));
}

} // namespace lockstep
