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
    char delimiter = ',';
    int width = 1;
    bool startsWithHeader = false;
    double share = 0; ///< of the first records that have this width
};

/// The commonest width, other than 1, that this delimiter gives.
Layout layoutWith(char delimiter, const Sheet& sheet, const HeaderTest& isHeader)
{
    std::map<int, Layout> byWidth;
    RecordScanner scanner(sheet.name(), sheet.text(), delimiter);
    int seen = 0;
    for (const Record* record = nullptr; seen < sampledRecords && (record = scanner.next()); ++seen) {
        const int width = countOf(record->fields);
        if (!byWidth.contains(width))
            byWidth[width] = {delimiter, width, width > 1 && isHeader(cellsOf(*record))};
        ++byWidth[width].share;
    }
    Layout best;
    for (auto& [width, layout] : byWidth) {
        // A share and not a count, as the wrong delimiter cuts quoted line breaks into more records.
        layout.share /= seen;
        if (width > 1 && layout.share >= best.share)
            best = layout;
    }
    return best;
}

Layout findLayout(const Sheet& sheet, const HeaderTest& isHeader)
{
    const auto merit = [](const Layout& layout) {
        // Spaces split any text, so without a header they count only where nothing else splits half the
        // lines.
        const bool convincing = layout.share >= 0.5;
        return std::tuple(convincing && layout.startsWithHeader, convincing && layout.delimiter != ' ',
                          layout.share);
    };
    Layout best;
    for (const char delimiter : {'\t', ';', ',', '|', ' '})
        if (const Layout layout = layoutWith(delimiter, sheet, isHeader); merit(layout) > merit(best))
            best = layout;
    return best;
}

/// Gives the sheet its header or its width, and returns the header's line, or 0.
int shape(Sheet& sheet, int width, const HeaderTest& isHeader)
{
    std::vector<std::vector<std::string>> top;
    std::vector<int> lines;
    RecordScanner scanner(sheet.name(), sheet.text(), sheet.delimiter());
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
    if (request.prepare)
        request.prepare(text);
    Sheet sheet(name, std::move(text));
    const Layout layout = findLayout(sheet, request.isHeader);
    sheet.setDelimiter(layout.delimiter);
    const int headerLine = shape(sheet, layout.width, request.isHeader);
    const int width = sheet.columns();

    RecordScanner scanner(name, sheet.text(), layout.delimiter);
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
