#include "core/base/Text.h"
#include "core/io/Limits.h"
#include "core/io/sheets/CellValues.h"
#include "core/io/sheets/Formats.h"
#include "core/io/sheets/HeaderSearch.h"
#include "core/io/sheets/RecordScanner.h"
#include "core/io/sheets/TextFile.h"

#include <format>

namespace lockstep {
namespace {

using Record = RecordScanner::Record;

constexpr int sampledRecords = 200;

std::vector<std::string> cellsOf(const Record& record)
{
    std::vector<std::string> cells(std::min(countOf(record.fields), mostColumns + 1));
    for (std::size_t column = 0; column < cells.size(); ++column)
        cells[column] = withoutFormulaGuard(record.fields[column].unescaped());
    return cells;
}

struct Layout {
    Dialect dialect;
    int width = 1;
    bool startsWithHeader = false;
    double share = 0; ///< of the first records that have this width
};

/// The commonest width, other than 1, that this dialect gives.
Layout layoutWith(const Dialect& dialect, const Sheet& sheet, const HeaderTest& isHeader)
{
    std::map<int, Layout> byWidth;
    RecordScanner scanner(sheet.name(), sheet.text(), dialect);
    int seen = 0;
    for (const Record* record = nullptr; seen < sampledRecords && (record = scanner.next()); ++seen) {
        const int width = countOf(record->fields);
        if (!byWidth.contains(width))
            byWidth[width] = {dialect, width, width > 1 && isHeader(cellsOf(*record))};
        ++byWidth[width].share;
    }
    Layout best{dialect};
    for (auto& [width, layout] : byWidth) {
        // A share and not a count, as the wrong delimiter cuts quoted line breaks into more records.
        layout.share /= seen;
        if (width > 1 && layout.share >= best.share)
            best = layout;
    }
    return best;
}

/// Whether the first lines that have a backslash before a quote or a delimiter make more sense if it escapes
/// that. They may lie anywhere in the file.
bool escapesByBackslash(const Sheet& sheet, const Layout& layout)
{
    constexpr int mostTried = 50;
    const std::string_view text = sheet.text();
    int gain = 0;
    std::size_t place = text.find('\\');
    for (int tried = 0; tried < mostTried && place < text.size(); place = text.find('\\', place + 1)) {
        const std::string_view rest = text.substr(place + 1);
        if (!rest.starts_with('"') && !rest.starts_with(layout.dialect.delimiter))
            continue;
        const std::string_view lines = text.substr(text.find_last_of("\r\n", place) + 1);
        for (const bool hasBackslashes : {false, true}) {
            RecordScanner scanner(sheet.name(), lines, {layout.dialect.delimiter, hasBackslashes});
            const Record* record = scanner.next();
            const bool isSound = record != nullptr && record->fits(layout.width) &&
                                 std::ranges::none_of(record->fields, [](const Record::Field& field) {
                                     return !field.quoted && field.text.starts_with('"');
                                 });
            gain += static_cast<int>(isSound) * (hasBackslashes ? 1 : -1);
        }
        ++tried;
        place = std::min(text.find_first_of("\r\n", place), text.size());
    }
    return gain > 0;
}

/// As the user may spell it.
std::string delimiterFrom(const std::string& option)
{
    if (option.find_first_of("\"\r\n") != std::string::npos)
        throw InputError("A delimiter cannot hold a quote or a line break. Give --delimiter what stands "
                         "between the fields.");
    return option == "\\t" || lowerCase(option) == "tab" ? "\t" : option;
}

/// Takes out Excel's first line, as in "sep=;", and returns the delimiter that it names. Lines keep their
/// numbers.
std::string takeStatedDelimiter(std::string& text)
{
    const std::size_t length = std::min(text.find_first_of("\r\n"), text.size());
    const std::size_t start = text.starts_with('"') ? 1 : 0;
    const std::string line = text.substr(start, std::min<std::size_t>(length - start, 5));
    if (line.size() < 5 || !lowerCase(line).starts_with("sep=") || line.back() == '"' ||
        text.find_first_not_of({line.back(), '"', ' '}, start + 4) < length)
        return {};
    text.erase(0, length);
    return line.substr(4);
}

Layout findLayout(const Sheet& sheet, std::span<const std::string> delimiters, const HeaderTest& isHeader)
{
    const auto merit = [](const Layout& layout) {
        // Spaces split any text, so without a header they count only where nothing else splits half the
        // lines.
        const bool convincing = layout.share >= 0.5;
        return std::tuple(convincing && layout.startsWithHeader,
                          convincing && layout.dialect.delimiter != " ", layout.share);
    };
    Layout best{{delimiters.size() == 1 ? delimiters.front() : ","}};
    for (const std::string& delimiter : delimiters)
        if (const Layout layout = layoutWith({delimiter}, sheet, isHeader); merit(layout) > merit(best))
            best = layout;
    Layout escaped = layoutWith({best.dialect.delimiter, true}, sheet, isHeader);
    if (escaped.width > 1 && escapesByBackslash(sheet, escaped))
        return escaped;
    return best;
}

/// Gives the sheet its header or its width, and returns the header's line, or 0.
int shape(Sheet& sheet, const Layout& layout, const HeaderTest& isHeader)
{
    const int width = layout.width;
    std::vector<std::vector<std::string>> top;
    std::vector<int> lines;
    RecordScanner scanner(sheet.name(), sheet.text(), layout.dialect);
    for (const Record* record = nullptr; countOf(top) < mostTitleRows && (record = scanner.next(width));) {
        if (record->countValues() >= std::min(2, width)) {
            lines.push_back(record->line);
            top.push_back(cellsOf(*record));
        }
    }
    const std::optional<int> place = findHeader(top, width, isHeader);
    if (!place) {
        sheet.widen(width);
        return 0;
    }
    std::vector<std::string>& header = top[*place];
    while (countOf(header) > width && header.back().empty())
        header.pop_back();
    for (const std::string& name : header)
        requireDecoded(name, sheet.name(), lines[*place]);
    sheet.setHeader(std::move(header));
    return lines[*place];
}

} // namespace

Sheet readDelimited(const std::string& name, std::string text, const SheetRequest& request)
{
    const std::string stated = takeStatedDelimiter(text);
    std::vector<std::string> delimiters{"\t", ";", ",", "|", "::", " "};
    if (!request.delimiter.empty() || !stated.empty())
        delimiters = {request.delimiter.empty() ? stated : delimiterFrom(request.delimiter)};
    else if (!request.usualDelimiter.empty())
        delimiters.push_back(request.usualDelimiter);
    if (request.prepare)
        request.prepare(text);
    Sheet sheet(name, std::move(text));
    const Layout layout = findLayout(sheet, delimiters, request.isHeader);
    sheet.setDelimiter(layout.dialect.delimiter);
    const int headerLine = shape(sheet, layout, request.isHeader);
    const int width = sheet.columns();

    RecordScanner scanner(name, sheet.text(), layout.dialect);
    for (int count = 0; const Record* record = scanner.next(width); ++count) {
        request.pace(count, scanner.fraction());
        if (count == 100'000) // within a limit, since the first rows may be unlike the rest
            sheet.expectRows(static_cast<int>(std::min(1.05 / scanner.fraction(), 128.0) * sheet.rows()));
        if (record->line <= headerLine) {
            if (record->line < headerLine && record->fits(width) &&
                isFilledLikeData(record->countValues(), width))
                sheet.reject(record->line, aboveHeader, record->text);
        } else if (record->fits(width)) {
            for (int column = 0; column < width; ++column) {
                if (const Record::Field& field = record->fields[column]; field.hasEscapes())
                    sheet.set(column, withoutFormulaGuard(field.unescaped()));
                else
                    sheet.set(column, withoutFormulaGuard(field.value()));
            }
            sheet.endRow(record->line, record->text);
        } else {
            sheet.reject(record->line,
                         std::format("it has {}, not {}", counted(countOf(record->fields), "field"), width),
                         record->text);
        }
    }
    return sheet;
}

} // namespace lockstep
