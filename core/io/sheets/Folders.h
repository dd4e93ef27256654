#pragma once

// The files in a folder or a zip, and what their paths say of their rows.

#include "core/io/sheets/Sheet.h"

#include <filesystem>

namespace lockstep {

/// Leaves out folders, hidden files, what macOS and Spark add, projects, pictures, and notes for people.
bool mayHoldData(const std::string& relativePath);

/// Those in it and below it that may hold data, sorted; or the path itself, if it is no folder. Throws
/// InputError.
std::vector<std::filesystem::path> filesAt(const std::filesystem::path& path);

/// Gives the sheet a column for each folder such as "product=17" right above its file, as Spark and Hive
/// write them, unless it has that column, or no header.
void addPartitions(Sheet& sheet, const std::filesystem::path& file);

/// "com.example.app" for "export/com.example.app.csv.gz".
std::string nameLessEndings(const std::string& path);

} // namespace lockstep
