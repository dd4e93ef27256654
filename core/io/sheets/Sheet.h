#pragma once

#include "core/base/Error.h"
#include "core/base/Progress.h"
#include "core/io/sheets/CellValues.h"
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
    /// Of delimited text, and otherwise empty.
    const std::string& delimiter() const { return m_delimiter; }
    /// The number that a spreadsheet which made it has for 1 January 1970.
    int dayOf1970() const { return m_dayOf1970; }
    /// Whether its path gave it a column, so that it is a part of a larger table.
    bool isPart() const { return m_isPart; }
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
    void setDelimiter(std::string delimiter) { m_delimiter = std::move(delimiter); }
    void setDayOf1970(int number) { m_dayOf1970 = number; }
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

    // These change a sheet that has been read.
    /// A last column with one value, which comes from the file's path.
    void addColumn(const std::string& name, std::string_view value);
    /// Adds the rows of a sheet with the same columns. Rejections still name its file.
    void addPart(const Sheet& part);
    /// Moves these rows, which are in order, to the misshapen ones.
    void setAside(std::span<const int> rows, std::string_view reason);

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
    std::string m_delimiter;
    int m_dayOf1970 = spreadsheetDayOf1970;
    bool m_isPart = false;
    std::map<int, std::string> m_partNames; ///< by their first rows
    std::vector<std::string> m_header;
    std::vector<std::vector<Span>> m_columns; ///< each ends after its last value
    std::vector<int> m_lines;
    std::vector<Span> m_records;
    std::vector<RejectedRow> m_misshapen;
    std::int64_t m_bytes = 0;
    std::int64_t m_nextCheck = 0;
};

/// A file that has nothing in it. Among others, it can be passed over.
class EmptyFile : public InputError {
public:
    explicit EmptyFile(const std::string& name)
        : InputError(name + " is empty. Export it again, with its rows.")
    {
    }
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
    std::string delimiter;                     ///< the user's
    std::string usualDelimiter;                ///< one more to try
    /// Whether a list of objects with these keys needs nothing from around it. If empty, none does.
    HeaderTest isComplete;

    /// Call it for every row. Throws Stopped.
    void pace(int row, double fraction) const
    {
        if (row % 16'384 == 0)
            progress.checkpoint("Reading the file", fraction);
    }
};

} // namespace lockstep
