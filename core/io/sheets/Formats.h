#pragma once

// A reader for each kind of file that holds a table. Each throws InputError and Stopped. For this layer's
// sources and their tests only.

#include "core/io/sheets/Sheet.h"

#include <filesystem>

namespace lockstep {

/// Unless the user or the file names it, the delimiter is the usual one that splits the first lines evenly
/// under a header or, failing that, most evenly.
Sheet readDelimited(const std::string& name, std::string text, const SheetRequest& request);

/// Lines of "key: value", with a blank line or a repeated key between two records.
bool looksLikeBlocks(std::string_view text, const HeaderTest& isHeader);
Sheet readBlocks(const std::string& name, std::string text, const SheetRequest& request);

/// A bracket alone is no proof: ids such as {3F2504E0-…} start with one too.
bool looksLikeJson(std::string_view text);
/// Objects, one after another, in a list or keyed by ids, which may themselves lie in an object. Nested keys
/// are joined by points. A list of objects stays JSON in its cell, and other lists are passed over.
Sheet readJson(const std::string& name, std::string text, const SheetRequest& request);

/// As whichever of those three it is.
Sheet readText(const std::string& name, std::string text, const SheetRequest& request);

Sheet readParquet(const std::string& name, std::string_view bytes, const SheetRequest& request);

bool isWorkbook(std::string_view zipBytes);
/// One sheet of an .xlsx file. Date cells are spelled in ISO 8601.
Sheet readWorkbook(const std::string& name, std::string_view bytes, const SheetRequest& request);

/// A table, a view or the result of a query. Nothing is written to the database.
Sheet readDatabase(const std::string& name, const std::filesystem::path& path, const SheetRequest& request);
/// The same for one that was unpacked.
Sheet readDatabaseBytes(const std::string& name, std::string bytes, const SheetRequest& request);

/// One of the tables of a workbook or a database.
struct NamedTable {
    std::string name;
    bool hasRows = false;
    bool hasKnownHeader = false;
};
/// The place of the one that the request names, or else of the only one with a known header or with rows.
/// Throws AmbiguousInput if there are several.
int chooseTable(const std::string& file, std::span<const NamedTable> tables, const SheetRequest& request);

} // namespace lockstep
