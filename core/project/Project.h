#pragma once

// This file defines a project in memory: its dataset, runs, findings and journal. core/store saves it.

#include "core/project/Dataset.h"
#include "core/project/Findings.h"
#include "core/project/Journal.h"
#include "core/project/Run.h"

namespace lockstep {

/// Work whose process ended before it could save.
struct Interruption {
    static constexpr const char* analysis = "analysis";

    std::string work; ///< that, or a model's name
    std::uint64_t seed = 0;
    Time started = 0;

    bool operator==(const Interruption&) const = default;
};

/// All that a project holds, as immutable parts: a copy is cheap, and safe to hand to another thread.
struct Project {
    std::shared_ptr<const Dataset> dataset;
    std::vector<std::shared_ptr<const Run>> runs;
    std::shared_ptr<const Findings> findings; ///< null until it is analysed
    Journal journal;
    std::vector<Interruption> interruptions; ///< as of when it was last read
    std::set<std::string> inputMarks; ///< by which session/Outputs.h knows the files that were imported

    std::map<std::string, Time> firstFlagged; ///< by a seller's id, for the age of the backlog

    /// Throws InputError for a graph.
    const ReviewLog& log() const { return dataset->requireLog(); }

    /// Null if there is no such run.
    const Run* findRun(int id) const;
    /// Throws InputError if there is no such run.
    const Run& run(int id) const;
    /// Throws InputError if the project has not been analysed.
    const Findings& requireFindings() const;
    std::vector<const Run*> allRuns() const;
    /// The runs behind the findings or, without findings, the newest of each model.
    std::vector<const Run*> currentRuns() const;
    /// The current run that has an embedding, or null.
    const Run* embeddingRun() const;
    int nextRunId() const { return runs.empty() ? 1 : runs.back()->id + 1; }
};

} // namespace lockstep
