#include "core/io/sheets/Sheet.h"

#include "core/base/Error.h"
#include "core/base/Memory.h"
#include "core/base/Text.h"
#include "core/io/Limits.h"
#include "core/io/sheets/CellValues.h"

#include <format>
#include <utility>

namespace lockstep {
namespace {

constexpr std::size_t longestRejectedText = 10'000;

} // namespace

Sheet::Sheet(std::string name, std::string text)
    : m_name(std::move(name)), m_text(std::move(text)), m_bytes(std::ssize(m_text))
{
}

std::vector<std::string> Sheet::cells(int row) const
{
    std::vector<std::string> all(columns());
    for (int column = 0; column < columns(); ++column)
        all[column] = cell(row, column);
    return all;
}

std::vector<std::string_view> Sheet::values(int column) const
{
    std::vector<std::string_view> result;
    result.reserve(rows());
    for (int row = 0; row < rows(); ++row)
        if (const std::string_view value = cell(row, column); !meansMissing(value))
            result.push_back(value);
    return result;
}

RejectedRow Sheet::rejection(int row, std::string reason) const
{
    const std::string_view record = viewOf(m_records[row]);
    const auto part = m_partNames.upper_bound(row);
    return {part == m_partNames.begin() ? m_name : std::prev(part)->second, line(row), std::move(reason),
            shortened(record.empty() ? join(cells(row), ",") : record, longestRejectedText)};
}

void Sheet::widen(int columns)
{
    if (columns > mostColumns)
        throw InputError(std::format("{} has more than the limit of {}. Check that it has its line breaks.",
                                     m_name, counted(mostColumns, "column")));
    m_columns.resize(std::max(columns, this->columns()));
}

void Sheet::setHeader(std::vector<std::string> names)
{
    widen(countOf(names));
    m_header = std::move(names);
    m_header.resize(m_header.empty() ? 0 : columns());
}

void Sheet::expectRows(int count)
{
    m_lines.reserve(count);
    m_records.reserve(count);
    for (std::vector<Span>& cells : m_columns)
        if (2 * countOf(cells) > rows())
            cells.reserve(count);
}

void Sheet::countBytes(std::size_t more)
{
    constexpr std::int64_t step = 1 << 25;
    m_bytes += static_cast<std::int64_t>(more);
    if (m_bytes < m_nextCheck)
        return;
    m_nextCheck = m_bytes + step;
    // Its vectors double as they grow, and whatever is made of it needs room beside it.
    requireMemoryFor(3 * m_bytes - std::ssize(m_text) * 3 / 2, "Reading " + m_name,
                     "Export fewer rows or columns.");
}

Sheet::Span Sheet::spanOf(std::string_view text, int line)
{
    if (text.size() > mostRowBytes)
        refuseLongRow(m_name, line);
    const std::less<> isBefore;
    const bool isWithin =
        !isBefore(text.data(), m_text.data()) && isBefore(text.data(), m_text.data() + m_text.size());
    const std::size_t start = isWithin ? text.data() - m_text.data() : m_text.size() + m_copies.size();
    if (!isWithin) {
        countBytes(text.size());
        m_copies += text;
    }
    return {start & 0xFF'FFFF'FFFFU, text.size() & 0xFF'FFFFU};
}

void Sheet::set(int column, std::string_view cell)
{
    cell = trimmed(cell);
    if (cell.empty())
        return;
    std::vector<Span>& cells = m_columns[column];
    countBytes((m_lines.size() + 1 - cells.size()) * sizeof(Span));
    cells.resize(m_lines.size());
    cells.push_back(spanOf(cell, m_lines.empty() ? 1 : m_lines.back() + 1));
}

void Sheet::endRow(int line, std::string_view record)
{
    if (rows() >= mostRows)
        throw InputError(std::format("{} has more than the limit of {}. Export a shorter period.", m_name,
                                     counted(mostRows, "row")));
    countBytes(sizeof(Span) + sizeof(line));
    m_records.push_back(spanOf(record, line));
    m_lines.push_back(line);
}

void Sheet::reject(int line, std::string reason, std::string_view record)
{
    m_misshapen.push_back({m_name, line, std::move(reason), shortened(record, longestRejectedText)});
    const RejectedRow& row = m_misshapen.back();
    countBytes(sizeof(row) + row.file.size() + row.reason.size() + row.text.size());
}

void Sheet::addColumn(const std::string& name, std::string_view value)
{
    widen(columns() + 1);
    countBytes(rows() * sizeof(Span));
    m_columns.back().assign(rows(), spanOf(trimmed(value), 1));
    if (!m_header.empty())
        m_header.push_back(name);
    m_isPart = true;
}

void Sheet::addPart(const Sheet& part)
{
    m_partNames[rows()] = part.name();
    for (int row = 0; row < part.rows(); ++row) {
        for (int column = 0; column < columns(); ++column)
            set(column, part.cell(row, column));
        endRow(part.line(row));
    }
    append(m_misshapen, part.misshapen());
}

void Sheet::setAside(std::span<const int> rows, std::string_view reason)
{
    std::vector<bool> goes(this->rows());
    for (const int row : rows) {
        goes[row] = true;
        m_misshapen.push_back(rejection(row, std::string(reason)));
    }
    const auto dropFrom = [&](auto& values) {
        std::size_t kept = 0;
        for (std::size_t row = 0; row < values.size(); ++row)
            if (!goes[row])
                values[kept++] = values[row];
        values.resize(kept);
    };
    std::ranges::for_each(m_columns, dropFrom);
    dropFrom(m_lines);
    dropFrom(m_records);
    for (const auto& [first, name] : std::exchange(m_partNames, {}))
        m_partNames[first - static_cast<int>(std::ranges::lower_bound(rows, first) - rows.begin())] = name;
}

} // namespace lockstep
