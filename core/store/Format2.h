// What project format 2 adds to format 1, and the migration between them.
#pragma once

#include "core/store/Database.h"

namespace lockstep {

void addTablesOfFormat2(SQLite::Database& database);

/// Keeps the findings as they were scored, without tastes, and restates them as clues and keys. It gives the
/// decisions ids that depend on their history alone, so that copies of a project agree on
/// those that they share.
void toFormat2(SQLite::Database& database);

} // namespace lockstep
