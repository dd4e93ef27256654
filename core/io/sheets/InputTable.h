#pragma once

#include "core/base/Error.h"
#include "core/io/sheets/Sheet.h"
#include "core/io/sheets/TextFile.h"

#include <filesystem>

namespace lockstep {

/// An InputTable reads one of the tables that make up a graph, in which no row may be skipped. Everything
/// here throws InputError.
class InputTable {
public:
    /// Names in lower case, with an underscore between words. The earliest wins.
    using Names = std::vector<std::string>;

    /// In text, a row with one of the names is the header.
    InputTable(const std::filesystem::path& path, const std::string& encoding, const Names& names);
    static InputTable ofText(const std::string& name, std::string text, const Names& names);

    const std::string& name() const { return m_sheet.name(); }
    /// Empty if there is none.
    const std::vector<std::string>& header() const { return m_header; }
    std::optional<int> find(const Names& names) const;
    /// Less those without a name in the header, such as the row numbers that pandas and R write.
    std::vector<int> namedColumns() const;
    /// For a text whose first row only looked like a header.
    void takeHeaderAsRow();
    void dropLastRow() { ++m_dropped; }

    int rows() const;
    int columns() const;
    std::string_view cell(int row, int column) const;
    /// A cell that must hold an id.
    std::string_view id(int row, int column) const;
    /// Refuses a column in which a mark, as in "2,653", may part the thousands as well as the decimals.
    void requireClearNumbers(int column) const;

    /// "Line 5 of nodes.csv " and the rest.
    InputError errorAt(int row, const std::string& rest) const;

private:
    explicit InputTable(Sheet sheet);
    int line(int row) const;

    Sheet m_sheet;
    std::vector<std::string> m_header;
    std::vector<std::string> m_firstRow; ///< the header, once it is taken as a row
    bool m_decimalCommas = false;
    int m_dropped = 0;
};

} // namespace lockstep
