#pragma once

// This file runs a whole analysis, as `lockstep analyze` does: it trains the models, searches for rings, and
// ranks the sellers and the reviewers.

#include "core/training/Training.h"

namespace lockstep {

struct AnalysisOptions {
    std::uint64_t seed = 1;
    std::map<std::string, SettingValues> settings; ///< by model; one that is not a default proposes rings too
    std::string protocol;                          ///< of a graph; `paper` if it is empty
};

/// Runs the default models, and returns the project with their runs and new findings. Rings from the
/// `lockstep` seeds are published first, while the slower models still train. Rings keep their ids, and the
/// final findings have learnt from the verdicts.
///
/// A stop before that throws Stopped. A later one returns what there is, marked incomplete, unless the
/// project had complete findings: it then keeps those. Throws InputError for bad settings or too small a log.
Project analyze(Project project, const Backends& backends, const AnalysisOptions& options,
                const Monitor& monitor = {});

/// Adds a run of the graph's default model, or of the one that has settings, with its map. Throws InputError
/// and Stopped.
Project analyzeGraph(Project project, const Backends& backends, const AnalysisOptions& options,
                     const Monitor& monitor = {});

/// The project with one run's findings: the rings that grow from its proposals alone, and its scores, with no
/// decisions. Throws InputError if there is no such run.
Project asSeenBy(Project project, int runId);

} // namespace lockstep
