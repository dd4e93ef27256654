#pragma once

// Each part of a project, to and from its tables. The readers throw Damaged. For this layer's sources only.

#include "core/project/Project.h"
#include "core/store/Database.h"

#include <cmath>

namespace lockstep {

Project readProject(SQLite::Database& database);

/// In place of any that is there.
void writeDataset(SQLite::Database& database, const Dataset& dataset);
/// With the fixed split.
void replaceLabels(SQLite::Database& database, const Dataset& dataset);
Dataset readDataset(SQLite::Database& database);
/// Whether the stored log came from the same bytes, read in the same way, and has changed as often.
bool holdsLogOf(SQLite::Database& database, const Dataset& dataset);
/// Whether the stored log is this one, or what this one became by later additions.
bool descendsFrom(SQLite::Database& database, const Dataset& dataset);
/// Whether its first import came from the same bytes, read in the same way, whatever was added since.
bool beganAs(SQLite::Database& database, const Dataset& dataset);
/// With the fixed split. The stored log must be the dataset's.
bool holdsLabelsOf(SQLite::Database& database, const Dataset& dataset);

/// In place of any that are there.
void writeSideTables(SQLite::Database& database, const SideTables& sides);
SideTables readSideTables(SQLite::Database& database);

void writeOutlines(Arrays arrays, std::span<const RingOutline> outlines);
std::vector<RingOutline> readOutlines(Arrays arrays);
void writePreviousFindings(SQLite::Database& database, const PreviousFindings& previous);
/// Null if there is none.
std::shared_ptr<const PreviousFindings> readPreviousFindings(SQLite::Database& database);

void writeGraph(SQLite::Database& database, const ImportedGraph& graph);
/// Null for a log.
std::shared_ptr<const ImportedGraph> readImportedGraph(SQLite::Database& database);

/// Stores the run under this id or else the next free one, which it returns.
int appendRun(SQLite::Database& database, const Run& run, std::optional<int> wanted = {});
/// A run that is among the known ones is not read again.
std::vector<std::shared_ptr<const Run>> readRuns(SQLite::Database& database, const Dataset& dataset,
                                                 std::span<const std::shared_ptr<const Run>> known = {});
/// Of a stored run that was carried over to a changed log.
void replaceResults(SQLite::Database& database, const Run& run);
void renameRun(SQLite::Database& database, int id, const std::string& name);
void deleteRun(SQLite::Database& database, int id);

/// Removes the marks of the work that these runs complete, whoever began it.
void unmarkFinished(SQLite::Database& database, std::span<const std::shared_ptr<const Run>> runs,
                    bool endsAnalysis);
std::vector<Interruption> readInterruptions(SQLite::Database& database);

/// Whether the stored findings are these, which may be null, given that the runs are the same.
bool holdsFindings(SQLite::Database& database, const Findings* findings);
void deleteFindings(SQLite::Database& database);
void replaceFindings(SQLite::Database& database, const Findings& findings);
/// Null if there are none.
std::shared_ptr<const Findings> readFindings(SQLite::Database& database, const ReviewLog& log);

/// Returns the decision's id, which is a new one unless it had one.
std::string appendDecision(SQLite::Database& database, int index, const Decision& decision);
/// Whether the stored decisions begin with the journal's.
bool holdsDecisionsOf(SQLite::Database& database, const Journal& journal);
/// Adds those that the journal does not have yet.
void readNewDecisions(SQLite::Database& database, Journal& journal);

/// The value whose word in `keys` this is.
template <typename Enum, std::size_t Count>
Enum fromKey(const std::array<const char*, Count>& keys, const std::string& key)
{
    const auto* found = std::ranges::find(keys, key);
    expect(found != keys.end(), "it has an unknown word");
    return static_cast<Enum>(found - keys.begin());
}

inline bool allBelow(std::span<const int> indices, int count)
{
    return std::ranges::all_of(indices, [&](int index) { return index >= 0 && index < count; });
}

template <typename T>
bool rises(const std::vector<T>& values)
{
    return std::ranges::adjacent_find(values, std::greater_equal()) == values.end();
}

inline bool allFinite(std::span<const float> values)
{
    return std::ranges::all_of(values, [](float value) { return std::isfinite(value); });
}

} // namespace lockstep
