#pragma once

// Each part of a project, to and from its tables. The readers throw Damaged. For this layer's sources only.

#include "core/data/Project.h"
#include "core/store/Database.h"

#include <cmath>

namespace lockstep {

void writeDataset(SQLite::Database& database, const Dataset& dataset);
/// With the fixed split.
void replaceLabels(SQLite::Database& database, const Dataset& dataset);
Dataset readDataset(SQLite::Database& database);
/// Whether the stored log came from the same bytes, read in the same way.
bool holdsLogOf(SQLite::Database& database, const Dataset& dataset);

void writeGraph(SQLite::Database& database, const ImportedGraph& graph);
/// Null for a log.
std::shared_ptr<const ImportedGraph> readImportedGraph(SQLite::Database& database);

/// Stores the run under the next free id, which it returns.
int appendRun(SQLite::Database& database, const Run& run);
std::vector<std::shared_ptr<const Run>> readRuns(SQLite::Database& database, const Dataset& dataset);
void renameRun(SQLite::Database& database, int id, const std::string& name);
void deleteRun(SQLite::Database& database, int id);

void replaceFindings(SQLite::Database& database, const Findings& findings);
/// Null if there are none.
std::shared_ptr<const Findings> readFindings(SQLite::Database& database, const ReviewLog& log);

void appendDecision(SQLite::Database& database, int index, const Decision& decision);
/// Adds those that the journal does not have yet.
void readNewDecisions(SQLite::Database& database, Journal& journal);

inline bool allBelow(std::span<const int> indices, int count)
{
    return std::ranges::all_of(indices, [&](int index) { return index >= 0 && index < count; });
}

inline bool allFinite(std::span<const float> values)
{
    return std::ranges::all_of(values, [](float value) { return std::isfinite(value); });
}

} // namespace lockstep
