#pragma once

// An experiment is the set of runs that one `train` or `sweep` asks for. This file plans those runs and
// carries them out.

#include "core/io/ImportOptions.h"
#include "core/training/Training.h"

namespace lockstep {

/// The runs that one `train` or `sweep` asks for.
struct Experiment {
    static constexpr std::int64_t highestSeed = 1'000'000'000'000'000;
    static constexpr int mostSeeds = 10'000;

    struct Axis {
        std::string name;
        std::vector<std::string> values;
    };

    std::string model;
    std::string preset;
    SettingValues settings;
    std::vector<Axis> grid; ///< makes it a sweep
    std::uint64_t seed = 1;
    int seeds = 1;
    RunOptions options;
};

/// Those of "1, 2, 3", each once.
std::vector<std::string> valuesIn(std::string_view list);

/// What repeats a run, with as few settings named as its model's presets allow. Throws InputError for
/// imported scores.
Experiment experimentOf(const Run& run);
/// What takes a network's run further: to its cap if it was stopped, and otherwise to twice as many epochs
/// without stopping early.
Experiment continuationOf(const Run& run);
/// Not if its scores were imported, or another version trained it with a model or a setting that is gone.
bool canRepeat(const Run& run);
/// As a shell takes it.
std::string commandLineOf(const Experiment& experiment, const std::string& project);

struct PlannedRun {
    Settings settings;
    std::uint64_t seed = 0;
    int done = 0; ///< the id of the run that an earlier try of this sweep finished for it
};

/// The id of the run with these settings and this seed that a sweep like this one has finished, or 0.
int finishedRun(const Experiment& experiment, const SettingValues& settings, std::uint64_t seed,
                const Project& project);
RunOptions runOptionsOf(const Experiment& experiment);

/// Each seed in turn, so that an unfinished sweep has its whole grid.
/// Throws InputError if any run could not start.
std::vector<PlannedRun> plan(const Experiment& experiment, const Project& project);

/// Trains what is left of the plan, and calls `save` after each run. That returns the run's id in the file. A
/// stop ends it, and the run under way is kept unless it is a sweep's. Returns the ids of all the plan's runs
/// that there are.
///
/// Programs that run one sweep at once share its runs. `claim` says whether the run with that key is this
/// one's to train, and then has brought the trainer's project up to date.
std::vector<int> carryOut(const Experiment& experiment, Trainer& trainer,
                          const std::function<int(const Project& after)>& save,
                          const std::function<bool(const std::string& key)>& claim = {});

/// The model that `auto` stands for, under the protocol of this split. Without labels, `paper` is
/// `unsupervised`.
std::string defaultModelFor(const Dataset& dataset, const std::string& split = {});

} // namespace lockstep
