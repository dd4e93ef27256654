#pragma once

// From older formats to the current one. For this layer's sources and their tests only.

#include "core/store/Connection.h"

namespace lockstep {

/// The first takes format 1 to 2, and so on, so the current format is one more than their number.
std::span<const Work> migrations();

/// Takes an older project through its steps in one transaction, after copying it to "NAME.vN.lockstep" beside
/// it. One that is read-only stays as it is, and `database` becomes a migrated copy in memory that refuses
/// changes. `verify` sees the result before it is committed. If that or a step throws, the file stays as it
/// was, with no copy. Throws InputError for a newer project.
void bringUpToDate(SQLite::Database& database, const std::filesystem::path& path, std::span<const Work> steps,
                   const Work& verify = {},
                   const std::function<bool(const std::filesystem::path&)>& mayWrite = isWritable);

} // namespace lockstep
