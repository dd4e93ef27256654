#pragma once

#include "core/base/Calendar.h"

#include <filesystem>
#include <string>
#include <variant>
#include <vector>

struct ArrowArrayStream;

namespace lockstep {

/// Named, typed columns of one length, on their way to a file.
struct Table {
    using Texts = std::vector<std::string>;
    using Counts = std::vector<int>;
    using Numbers = std::vector<float>; ///< NaN is an empty cell
    using Times = std::vector<std::optional<Time>>;

    struct Column {
        std::string name;
        std::variant<Texts, Counts, Numbers, Times> cells;
    };

    std::vector<Column> columns;

    int rows() const;
};

/// Throws InputError unless writeTable() could write there.
void requireTablePath(const std::filesystem::path& path);

/// Writes CSV or Parquet, by the file's ending, whole or not at all. In CSV, text that a spreadsheet would
/// run gets a leading apostrophe, and times are ISO 8601: dates alone if a column has nothing but midnights.
/// Throws InputError for another ending or a path that cannot be written.
void writeTable(const Table& table, const std::filesystem::path& path);
/// Hands it to another program, through Arrow's C interface, with the types that it has in Parquet.
void exportTable(const Table& table, ArrowArrayStream& stream);
/// Whether writing the table there would change nothing.
bool holdsTable(const std::filesystem::path& path, const Table& table);

} // namespace lockstep
