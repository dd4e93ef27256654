#pragma once

// Tables from any kind of file. The kind is told by the contents, never by the ending. Each function throws
// InputError and Stopped.

#include "core/io/sheets/Sheet.h"

#include <filesystem>

namespace lockstep {

/// Delimited text, blocks, JSON, Parquet, a workbook or a SQLite database, in gzip, zstd or zip or as it is.
/// A zip or a folder gives a sheet for each of its files. Where some of those have a known header, the others
/// are left out, and named in `passedOver`.
std::vector<Sheet> readSheets(const std::filesystem::path& path, const SheetRequest& request,
                              std::vector<std::string>& passedOver);

/// Whether it is a SQLite file that is not packed.
bool isDatabase(const std::filesystem::path& path);

/// As readSheets, where there must be only one.
Sheet readSheet(const std::filesystem::path& path, const SheetRequest& request);

} // namespace lockstep
