#include "core/base/Text.h"
#include "core/io/sheets/Formats.h"
#include "core/io/sheets/TextFile.h"

#include <unordered_map>
#include <utility>

namespace lockstep {
namespace {

/// Takes the first line off the text.
std::string_view takeLine(std::string_view& text)
{
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
    return line;
}

/// What stands before the colon of "key: value", or nothing if the line is of another kind.
std::string_view keyOfLine(std::string_view line)
{
    constexpr std::size_t longest = 60;
    const std::size_t colon = line.substr(0, longest).find_first_of(":,;|\"\t!?");
    const bool isKey = colon != std::string_view::npos && line[colon] == ':' && !line.starts_with(' ') &&
                       !line.substr(colon).starts_with("::") && !line.substr(colon).starts_with("://");
    return isKey ? trimmed(line.substr(0, colon)) : std::string_view();
}

} // namespace

bool looksLikeBlocks(std::string_view text, const HeaderTest& isHeader)
{
    constexpr int mostLines = 100;
    text.remove_prefix(std::min(text.find_first_not_of("\r\n"), text.size()));
    std::vector<std::string> keys;
    for (std::string_view line; countOf(keys) < mostLines && !(line = takeLine(text)).empty();)
        keys.emplace_back(keyOfLine(line));
    std::string_view next = text.substr(std::min(text.find_first_not_of("\r\n -"), text.size()));
    const bool isLong = countOf(keys) == mostLines;
    const std::size_t others = std::erase(keys, "");
    // A table may have a few such lines as its title, and then goes on with others.
    return keys.size() >= 2 && others < keys.size() && isHeader(keys) &&
           (next.empty() || std::ranges::count(keys, keyOfLine(takeLine(next))) > 0 || isLong);
}

Sheet readBlocks(const std::string& name, std::string text, const SheetRequest& request)
{
    constexpr int mostKeys = 200; // any more are words of a text
    Sheet sheet(name, std::move(text));
    std::vector<std::string> names;
    std::unordered_map<std::string_view, int> columns;
    std::map<int, std::string_view> values; // of the open record
    int last = -1;
    int firstLine = 0;
    const auto endRecord = [&] {
        for (const auto& [column, value] : std::exchange(values, {}))
            sheet.set(column, value);
        sheet.endRow(firstLine);
    };
    bool followsBlank = false;
    std::string_view rest = sheet.text();
    for (int number = 1; !rest.empty(); ++number) {
        request.pace(number, 1 - static_cast<double>(rest.size()) / static_cast<double>(sheet.text().size()));
        const std::string_view line = takeLine(rest);
        const bool wasBlank = std::exchange(followsBlank, trimmed(line).empty() || line == "---");
        if (followsBlank)
            continue;
        const std::string_view key = keyOfLine(line);
        // Past the first record, a new key is one word. "My advice: wait" goes on with a text.
        if (!key.empty() && countOf(names) < mostKeys && (!wasBlank || last < 0) &&
            (sheet.rows() == 0 || key.find(' ') == std::string_view::npos) &&
            columns.try_emplace(key, countOf(names)).second) {
            names.emplace_back(key);
            sheet.widen(countOf(names));
        }
        const auto column = columns.find(key);
        if (column == columns.end()) {
            if (last >= 0)
                values[last] = std::string_view(values[last].begin(), line.end());
            continue;
        }
        if (!values.empty() && (wasBlank || values.contains(column->second)))
            endRecord();
        firstLine = values.empty() ? number : firstLine;
        values[last = column->second] = line.substr(line.find(':') + 1);
    }
    if (!values.empty())
        endRecord();
    for (const std::string& key : names)
        requireDecoded(key, name, 1);
    sheet.setHeader(std::move(names));
    return sheet;
}

} // namespace lockstep
