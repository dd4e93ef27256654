#pragma once

// The bytes of a table in each kind of file that users bring.

#include <string>
#include <vector>

namespace lockstep {

/// The first row is the header.
using Grid = std::vector<std::vector<std::string>>;

std::string delimitedOf(const Grid& grid, char delimiter = ',');
/// An object per row, less its blank cells, with `between` between them.
std::string jsonOf(const Grid& grid, const std::string& between = "\n", int indent = -1);
std::string parquetOf(const Grid& grid);
/// One product, with a long whole number as a double for its id and a decimal for its seller, and a list of
/// one review with a UUID for its author.
std::string typedParquet();
/// With the table "t", and then whatever the statements do.
std::string databaseOf(const Grid& grid, const std::string& statements = {});

/// The rows of a worksheet, with texts in their cells.
std::string worksheetOf(const Grid& grid);
struct WorkbookParts {
    std::vector<std::pair<std::string, std::string>> sheets; ///< the attributes and the rows of each
    std::string sharedTexts;
    std::string styles;
    std::string properties;
};
std::string workbookOf(const WorkbookParts& parts);

std::string gzipOf(const std::string& bytes);
std::string zstdOf(const std::string& bytes);

} // namespace lockstep
