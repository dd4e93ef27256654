#include "core/io/sheets/InputTable.h"

#include "core/base/Text.h"
#include "core/io/sheets/Formats.h"
#include "core/io/sheets/SheetReader.h"

#include <format>

namespace lockstep {
namespace {

/// What pandas calls a first column that has no name.
constexpr std::string_view indexName = "Unnamed: 0";

std::string keyOfName(std::string_view name)
{
    std::string key = lowerCase(name);
    std::ranges::replace_if(key, [](char letter) { return letter == ' ' || letter == '-'; }, '_');
    return key;
}

int countWords(std::string line)
{
    std::ranges::replace_if(
        line, [](char letter) { return std::string_view(",;|\t\r").find(letter) != std::string_view::npos; },
        ' ');
    return countOf(filtered(split(line, ' '), std::not_fn(&std::string::empty)));
}

/// NumPy and the public collections of graphs start a file with comments, the last of which may be its
/// header. Their line breaks stay, for the count.
void dropComments(std::string& text)
{
    const auto lineAt = [&](std::size_t start) { return text.substr(start, text.find('\n', start) - start); };
    for (std::size_t start = 0; start < text.size() && text.compare(start, 2, "# ") == 0; ++start) {
        const std::string comment = lineAt(start);
        const std::string next = lineAt(std::min(start + comment.size() + 1, text.size()));
        const bool isHeader = !next.starts_with("# ") && countWords(comment) - 1 == countWords(next);
        text.erase(start, isHeader ? 2 : comment.size());
        if (isHeader)
            break;
    }
}

/// Pandas and R leave the first cell of the header blank, above the names of the rows.
void nameIndexColumn(std::string& text)
{
    const std::size_t blank = text.starts_with("\"\"") ? 2 : 0;
    if (text.find_first_of(",;\t") == blank && text.find_first_not_of(",;\t\r\n", blank) == blank + 1)
        text.replace(0, blank, indexName);
}

SheetRequest requestFor(const InputTable::Names& names, const std::string& encoding)
{
    // A lone letter, such as "y", may as well be a value.
    const auto isName = [&names](const std::string& cell) {
        return cell == indexName || (cell.size() > 1 && std::ranges::count(names, keyOfName(cell)) > 0);
    };
    return {.isHeader = [isName](const auto& cells) { return std::ranges::any_of(cells, isName); },
            .encoding = encoding,
            .prepare =
                [](std::string& text) {
                    dropComments(text);
                    nameIndexColumn(text);
                }};
}

} // namespace

InputTable::InputTable(const std::filesystem::path& path, const std::string& encoding, const Names& names)
    : InputTable(readSheet(path, requestFor(names, encoding)))
{
}

InputTable InputTable::ofText(const std::string& name, std::string text, const Names& names)
{
    return InputTable(readDelimited(name, std::move(text), requestFor(names, {})));
}

InputTable::InputTable(Sheet sheet)
    : m_sheet(std::move(sheet)),
      m_header(m_sheet.header()),
      m_decimalCommas(m_sheet.delimiter() == ";" && m_sheet.text().find(',') != std::string::npos)
{
    for (std::string& name : m_header)
        if (name.starts_with("Unnamed: "))
            name.clear();
    if (!m_sheet.misshapen().empty()) {
        const RejectedRow& row = m_sheet.misshapen().front();
        throw InputError(
            std::format("Line {} of {} cannot be read: {}. Mend it, or save the file again if it is cut off.",
                        row.line, name(), row.reason));
    }
}

std::optional<int> InputTable::find(const Names& names) const
{
    for (const std::string& name : names)
        if (const auto found = std::ranges::find(m_header, name, keyOfName); found != m_header.end())
            return static_cast<int>(found - m_header.begin());
    return std::nullopt;
}

std::vector<int> InputTable::namedColumns() const
{
    return filtered(indicesUpTo(columns()),
                    [&](int column) { return m_header.empty() || !m_header[column].empty(); });
}

void InputTable::takeHeaderAsRow()
{
    if (!m_sheet.delimiter().empty() && !m_header.empty())
        m_firstRow = std::exchange(m_header, {});
}

int InputTable::rows() const
{
    return m_sheet.rows() + (m_firstRow.empty() ? 0 : 1) - m_dropped;
}

int InputTable::columns() const
{
    return m_sheet.columns();
}

std::string_view InputTable::cell(int row, int column) const
{
    if (m_firstRow.empty())
        return m_sheet.cell(row, column);
    return row == 0 ? m_firstRow[column] : m_sheet.cell(row - 1, column);
}

std::string_view InputTable::id(int row, int column) const
{
    const std::string_view text = cell(row, column);
    if (text.empty())
        throw errorAt(row, "lacks an id. Fill it in, or remove the row.");
    requireDecoded(text, name(), line(row));
    return text;
}

void InputTable::requireClearNumbers(int column) const
{
    const char mark = m_decimalCommas ? '.' : ',';
    std::optional<int> unclear;
    for (int row = 0; row < rows(); ++row) {
        const std::string_view text = cell(row, column);
        if (const std::size_t place = text.find(mark); place != std::string_view::npos) {
            const std::size_t first = text.starts_with('-') ? 1 : 0;
            if (place + 4 != text.size() || place > first + 3 || text[first] == '0')
                return;
            unclear = unclear.value_or(row);
        }
    }
    if (unclear)
        throw errorAt(*unclear, std::format("has {}, which could be thousands or a fraction. Save the "
                                            "numbers with decimal points, and nothing between the thousands.",
                                            inQuotes(cell(*unclear, column))));
}

int InputTable::line(int row) const
{
    if (m_firstRow.empty())
        return m_sheet.line(row);
    return row == 0 ? 1 : m_sheet.line(row - 1);
}

InputError InputTable::errorAt(int row, const std::string& rest) const
{
    return InputError(
        std::format("{} {} of {} {}", m_sheet.text().empty() ? "Row" : "Line", line(row), name(), rest));
}

} // namespace lockstep
