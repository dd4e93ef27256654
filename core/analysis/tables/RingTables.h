#pragma once

// The tables of rings and of explained patterns. Those of a project throw InputError if it has no findings.

#include "core/io/tables/Table.h"
#include "core/project/Project.h"
#include "core/sample/Marketplace.h"

namespace lockstep {

Table ringsTable(const Project& project);
Table ringMembersTable(const Project& project);
/// A row per slot, with the counts seen and expected.
Table ringEvidenceTable(const Project& project);
Table explainedTable(const Project& project);
Table explainedMembersTable(const Project& project);
/// A row per clue, of the rings and then of the explained patterns.
Table cluesTable(const Project& project);

/// In the layout of `ring-members`, with each ring's tactic.
Table truthTable(std::span<const PlantedRing> rings);

} // namespace lockstep
