#pragma once

// The tables of a team's work, as it stands.

#include "core/io/tables/Table.h"
#include "core/project/Project.h"

namespace lockstep {

/// A row for each own case, and for all else that is assigned, judged, disputed or appealed.
Table casesTable(const Project& project);
Table caseMembersTable(const Project& project);
/// The files that are attached, without their contents.
Table attachmentsTable(const Project& project);
/// A row for each side of each conflict between copies.
Table conflictsTable(const Project& project);

} // namespace lockstep
