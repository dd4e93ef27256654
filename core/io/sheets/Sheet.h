#pragma once

#include "core/base/Progress.h"
#include "core/project/Dataset.h"

namespace lockstep {

/// A table of texts, whatever kind of file it came from. A reader fills it a row at a time.
class Sheet {
public:
    /// Cells that lie within `text` are not copied.
    explicit Sheet(std::string name, std::string text = {});

    /// Of the file, for messages.
    const std::string& name() const { return m_name; }
    std::string_view text() const { return m_text; }
    /// Of delimited text, and otherwise 0.
    char delimiter() const { return m_delimiter; }
    /// Empty if there is none.
    const std::vector<std::string>& header() const { return m_header; }

    int rows() const { return countOf(m_lines); }
    int columns() const { return countOf(m_columns); }
    /// Without blanks at its ends.
    std::string_view cell(int row, int column) const
    {
        const std::vector<Span>& cells = m_columns[column];
        return row < countOf(cells) ? viewOf(cells[row]) : std::string_view();
    }
    std::vector<std::string> cells(int row) const;
    /// The cells of a column, less those that mean "missing".
    std::vector<std::string_view> values(int column) const;
    /// Where the row starts in its file or, in one that has no lines, its number from 1.
    int line(int row) const { return m_lines[row]; }

    RejectedRow rejection(int row, std::string reason) const;
    /// The records that are not among the rows, such as those with too few or too many fields.
    const std::vector<RejectedRow>& misshapen() const { return m_misshapen; }

    // For the readers. They throw InputError past the limits.
    void setDelimiter(char delimiter) { m_delimiter = delimiter; }
    void widen(int columns);
    void setHeader(std::vector<std::string> names);
    /// Makes room in the columns that are mostly filled so far.
    void expectRows(int count);
    /// A cell of the next row.
    void set(int column, std::string_view cell);
    /// `record` is the row as its file has it, if that is text.
    void endRow(int line, std::string_view record = {});
    /// In place of a row, before any of its cells is set.
    void reject(int line, std::string reason, std::string_view record);

private:
    struct Span {
        std::uint64_t start : 40 = 0; ///< in the text and then the copies, end to end
        std::uint64_t size : 24 = 0;
    };

    Span spanOf(std::string_view text, int line);
    std::string_view viewOf(Span span) const
    {
        const bool isCopy = span.start >= m_text.size();
        return {isCopy ? m_copies.data() + (span.start - m_text.size()) : m_text.data() + span.start,
                span.size};
    }
    void countBytes(std::size_t more);

    std::string m_name;
    std::string m_text;
    std::string m_copies;
    char m_delimiter = 0;
    std::vector<std::string> m_header;
    std::vector<std::vector<Span>> m_columns; ///< each ends after its last value
    std::vector<int> m_lines;
    std::vector<Span> m_records;
    std::vector<RejectedRow> m_misshapen;
    std::int64_t m_bytes = 0;
    std::int64_t m_nextCheck = 0;
};

/// Tells whether a row holds column names.
using HeaderTest = std::function<bool(const std::vector<std::string>& cells)>;

/// What a reader of sheets needs to know.
struct SheetRequest {
    HeaderTest isHeader;
    std::string encoding;
    std::string table; ///< of a workbook or a database that has several
    std::string query; ///< of a database
    Progress progress;
    std::function<void(std::string&)> prepare; ///< edits delimited text before it is read

    /// Call it for every row. Throws Stopped.
    void pace(int row, double fraction) const
    {
        if (row % 16'384 == 0)
            progress.checkpoint("Reading the file", fraction);
    }
};

} // namespace lockstep
