#pragma once

// Opening a project's database, trusting nothing in it. For this layer's sources and their tests only.

#include "core/store/Database.h"

#include <filesystem>
#include <functional>

namespace lockstep {

using Work = std::function<void(SQLite::Database&)>;
enum class Access { Read, Write };

/// Runs the work in one transaction on a project of the current format, which an older one is first brought
/// to. Throws InputError if the file is foreign, newer, damaged or read-only, and Error if it is busy or a
/// write fails.
void transact(const std::filesystem::path& path, Access access, const Work& work);

/// The same on an empty file, which it gives the tables. The user knows it as `name`.
void initialise(const std::filesystem::path& file, const std::filesystem::path& name, const Work& work);

/// Whether its header says that it is a project, if that can be told. It changes nothing, and takes no lock.
std::optional<bool> hasProjectHeader(const std::filesystem::path& path);

/// Whether the file, and the folder in which its journal goes, may be written to.
bool isWritable(const std::filesystem::path& path);
[[noreturn]] void refuseReadOnly(const std::filesystem::path& path);

} // namespace lockstep
