#pragma once

// The tables of what analysts decided.

#include "core/io/tables/Table.h"
#include "core/project/Project.h"

namespace lockstep {

/// A row per verdict in force, and per account on the allow-list.
Table verdictsTable(const Project& project);
/// The whole history: a row for each decision and each thing that it is about.
Table decisionsTable(const Project& project);
/// The reviews that were frozen with each decision.
Table decisionReviewsTable(const Project& project);
/// The clues that were frozen with each decision.
Table decisionCluesTable(const Project& project);

} // namespace lockstep
