#pragma once

// The Trainer trains a model on a project's data and adds the run to the project. It reports its progress,
// and can fall back to the CPU if the GPU fails.

#include "core/project/Project.h"
#include "core/training/Registry.h"

namespace lockstep {

/// Hears of each epoch, once the run's history has it.
using EpochListener = std::function<void(const Run& run, const EpochRecord& record)>;

/// How the caller follows long work.
struct Monitor {
    Progress progress;
    /// Gets the project as it stands, a few times a second: with a run under way, or with first findings.
    std::function<void(const Project&)> onUpdate;

    /// Told of each run of an experiment before it starts.
    std::function<void(const std::string& model, std::uint64_t seed)> onStart;
    EpochListener onEpoch;

    void publish(const Project& project) const
    {
        if (onUpdate)
            onUpdate(project);
    }
};

/// Where models train. With a fallback, a DeviceError is reported to `onFallback`, and that piece of work and
/// all after it start again there.
struct Backends {
    Backend* current;
    Backend* fallback;
    std::function<void(const std::string& failure)> onFallback;

    Backends(Backend& first, Backend* second = nullptr, std::function<void(const std::string&)> report = {})
        : current(&first), fallback(second), onFallback(std::move(report))
    {
    }
};

struct RunOptions {
    std::string split;           ///< as splitMethodOf() names it; the dataset's default if it is empty
    std::uint64_t splitSeed = 0; ///< 0 takes the run's own
    int continues = 0;           ///< the run to go on from
    /// A sweep's settings. Its runs keep their scores and history, but no weights, embedding or snapshots.
    std::vector<std::string> swept;
    std::string place; ///< follows the stage's name

    std::uint64_t seedOfSplit(std::uint64_t seed) const { return splitSeed > 0 ? splitSeed : seed; }
};

/// Trains models on one project's data, adding the runs to it.
class Trainer {
public:
    /// Throws InputError if the log is too small to learn from.
    Trainer(Project project, Backends backends, Monitor monitor);

    Project& project() { return m_project; }
    ModelInputs& inputs() { return m_inputs; }
    const Monitor& monitor() const { return m_monitor; }

    /// Adds a run. A stop during its epochs is a normal ending; before them,
    /// it throws Stopped and adds nothing.
    const Run& train(const Model& model, const Settings& settings, std::uint64_t seed,
                     const RunOptions& options = {});

    /// The model's run without labels, under the settings that it last had here, or else its defaults. It is
    /// not added, and lasts until the model trains again or the seed changes. Throws Stopped.
    const Run& blindRun(const std::string& name, std::uint64_t seed);
    /// The same under these settings. Where there are no labels, train() then adds that very run.
    const Run& blindRun(const std::string& name, std::uint64_t seed, const Settings& settings);
    BlindRuns blindRuns(std::uint64_t seed);

    /// Adds the t-SNE map to a run, if it has an embedding. Throws Stopped.
    void drawMap(int runId);

private:
    template <typename Work>
    auto withFallback(Work work);
    /// Without options, it is blind to the labels.
    Run trainOn(Backend& backend, const Model& model, const Settings& settings, std::uint64_t seed,
                const RunOptions* options);
    Run begin(const Model& model, const Settings& settings, std::uint64_t seed, const RunOptions& options);

    Project m_project;
    Backends m_backends;
    Monitor m_monitor;
    ModelInputs m_inputs;
    std::map<std::string, SettingValues> m_lastSettings; ///< by model, as is the next
    std::map<std::string, std::shared_ptr<const Run>> m_blindRuns;
};

/// Returns the dataset, or throws InputError if it is too small to learn from.
std::shared_ptr<const Dataset> largeEnough(std::shared_ptr<const Dataset> dataset);

/// Whether it has a network's weights, and they are sound.
bool canContinue(const Run& run);

} // namespace lockstep
