#pragma once

// These functions make the exported tables about training runs and the graph that they train on. Where one
// takes a run, null means the current runs.

#include "core/io/tables/Table.h"
#include "core/project/Project.h"

namespace lockstep {

Table nodesTable(const Project& project, const Run* run);
Table embeddingTable(const Project& project, const Run* chosen);
/// A row per epoch of each run. A metric that a run lacks is empty.
Table historyTable(const Project& project, const Run* chosen);
Table splitTable(const Project& project, const Run* run);
/// A row for each number of the run's matrices, but for its factors.
Table weightsTable(const Project& project, const Run* chosen);
Table factorsTable(const Project& project, const Run* chosen);
Table runsTable(const Project& project);
/// These two can be imported again, as a graph.
Table featuresTable(const Project& project);
Table edgesTable(const Project& project);

} // namespace lockstep
