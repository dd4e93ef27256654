#pragma once

// The window's long work, which runs on a worker queue and touches no widget. Each throws Error or Stopped.

#include "app/window/state/ProjectState.h"
#include "core/base/Progress.h"
#include "core/casework/RankChanges.h"
#include "core/store/ProjectFile.h"
#include "core/training/Experiment.h"

namespace lockstep {

struct WorkOptions {
    std::string device = "auto";
    std::uint64_t seed = 1;
};

/// What a job works on. `show` gets each state on the way, and results even if they cannot be saved.
struct OpenProject {
    std::shared_ptr<SharedState> state;
    std::function<void(const ProjectState&)> show;
};

/// Returns the log's or the graph's project, which it makes unless there is one. A log must be large enough
/// to analyse.
std::filesystem::path importLog(const Paths& files, const ImportOptions& options, const Progress& progress);

/// Appends the files, or attaches the options' catalogue.
void extendAndSave(const ProjectFile& file, const Paths& files, const ImportOptions& options,
                   const Progress& progress);

/// Attaches the labels, if the options name any, analyses and saves.
void analyseAndSave(const OpenProject& project, const ImportOptions& labels, const WorkOptions& options,
                    const Progress& progress);

/// Saves each run as it ends.
void trainAndSave(const OpenProject& project, const Experiment& experiment, const WorkOptions& options,
                  const Progress& progress);
/// Attaches the split, or adds the scores as a run, as the options name them.
void attachAndSave(const OpenProject& project, const ImportOptions& files, const WorkOptions& options,
                   const Progress& progress);
void renameAndSave(const OpenProject& project, std::span<const int> runs, const std::string& name);
void deleteAndSave(const OpenProject& project, std::span<const int> runs);

/// Learns from the verdicts, and saves.
RankChanges learnAndSave(const OpenProject& project, const Progress& progress);

/// Makes a decision from the newest journal.
using Decide = std::function<Decision(const Journal&)>;
/// The decision is shown only once it is stored. Returns the state that has it.
ProjectState decideAndSave(const OpenProject& project, const Decide& decide);

} // namespace lockstep
