#pragma once

// Opening a project's database, trusting nothing in it. For this layer's sources and their tests only.

#include "core/base/Error.h"
#include "core/base/Progress.h"
#include "core/store/Database.h"

#include <filesystem>
#include <functional>

namespace lockstep {

using Work = std::function<void(SQLite::Database&)>;
enum class Access { Read, Write };

/// Runs the work in one transaction on a project of the current format, which an older one is first brought
/// to. Throws InputError if the file is foreign, newer, damaged or read-only, Busy after 15 seconds,
/// and Error if a write fails.
void transact(const std::filesystem::path& path, Access access, const Work& work);
/// The same for the results of long work. It waits for other programs until the user stops it.
void transactPatiently(const std::filesystem::path& path, Access access, const Progress& progress,
                       const Work& work);

/// Runs the work on a project of any format, as it is. With Access::Write, nobody else can change the project
/// meanwhile, but the work itself must not either.
void inspect(const std::filesystem::path& path, Access access, const Work& work);

/// The same on an empty file, which it gives the tables. The user knows it as `name`.
void initialise(const std::filesystem::path& file, const std::filesystem::path& name, const Work& work);

/// The bytes of a project's database in memory, after the work has filled it. Throws InputError at about 2
/// GB.
std::string bytesOfDatabase(const Work& work);
/// Runs the work on what that returned.
void openBytes(std::string_view bytes, const Work& work);

/// Whether its header says that it is a project, if that can be told. It changes nothing, and takes no lock.
std::optional<bool> hasProjectHeader(const std::filesystem::path& path);

/// Whether the file, and the folder in which its journal goes, may be written to.
bool isWritable(const std::filesystem::path& path);
[[noreturn]] void refuseReadOnly(const std::filesystem::path& path);
Error wasReplaced(const std::filesystem::path& path);

} // namespace lockstep
