#pragma once

// What an output may replace: never a project, a file that was imported, or one that is write-protected.

#include "core/io/tables/Table.h"

#include <set>

namespace lockstep {

/// What a project remembers of an imported file, to know it again where it was, after it was moved or
/// renamed, or as a copy of the same name. They are digests, since a project gets mailed around.
std::set<std::string> marksOfInput(const std::filesystem::path& file);

/// Throws InputError if the output is a file that was imported by this project, or by one in the output's
/// folder or the current one.
void requireNotImported(const std::filesystem::path& output, const std::filesystem::path& project = {});
/// The same, and if it is itself a project. PendingFile refuses what is write-protected.
void requireReplaceable(const std::filesystem::path& output, const std::filesystem::path& project = {});

/// Made-up data belongs to no project, so nothing says which files are dear. A made-up table therefore
/// replaces only another with the same columns and ids of the same look, and only one that no project has
/// imported.
void requireReplaceableByMadeUp(const std::filesystem::path& output, const Table& table);

} // namespace lockstep
