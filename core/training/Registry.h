#pragma once

// The registry lists every model that can be trained, with its settings, its presets and the function
// that trains it.

#include "core/compute/Backend.h"
#include "core/project/OneClassTask.h"
#include "core/training/Settings.h"
#include "core/training/Signals.h"

namespace lockstep {

/// What a model is given to train with.
struct TrainingContext {
    ModelInputs& inputs;
    const Labels& labels; ///< a log's, in the parts of the run's split
    const BlindRuns& blindRuns;
    Backend& backend;
    const Settings& settings;
    RandomKey key;
    const EpochObserver& observer;
    const Progress& progress;
    const Run* earlier = nullptr; ///< to go on from
};

/// Places the nodes of any graph with the features of the one that a run was trained on. The tasks say which
/// nodes go to which sphere.
using Embedder = std::function<Matrix(const AttributedGraph& graph, std::span<const OneClassTask> tasks)>;

/// A model as the rest of the program knows it.
struct Model {
    using Train = std::function<void(const TrainingContext& context, Run& run)>;

    std::string name;
    std::string summary;
    std::vector<Parameter> parameters;
    std::map<std::string, SettingValues> presets;
    /// Other defaults that go with a choice, by "name=value", or with any value of a setting, by "name".
    std::map<std::string, SettingValues> implied;
    /// Sets the run's summary and its results. One that calls the observer needs a setting "epochs".
    Train train;
    bool usesBackend = true; ///< otherwise it always runs on the CPU
    bool usesLabels = true;
    bool takesGraphs = false;    ///< and not only logs
    bool isNetwork = false;      ///< it has an embedding, and keeps a Network's weights to be continued from
    std::string componentWeight; ///< if it has components, what their weights are
    /// Of a one-class network, given the context's earlier run. A node's place depends on nodes up to `reach`
    /// steps away.
    std::function<Embedder(const TrainingContext& context, int& reach)> embedder;

    struct Circumstances {
        bool isLog = false;
        bool validates = false;
    };

    SettingValues impliedBy(const std::string& setting, const std::string& value) const;
    /// Whether the value is the default, or that of a preset or another choice.
    bool offers(const Parameter& parameter, const std::string& value) const;
    /// "depth is 0", or nothing if the parameter has an effect.
    std::string whyIdle(const Parameter& parameter, const SettingValues& values,
                        Circumstances circumstances) const;

    /// Throws InputError if it takes a log, and this is a graph.
    void requireSuited(const Dataset& dataset) const;
    /// The defaults, overlaid by the preset (if one is named), overlaid by `given`. Throws InputError.
    Settings settings(const std::string& preset, SettingValues given) const;
};

// The models that an analysis trains.
inline const std::string seedModel = "lockstep";
/// On a log without labels, it ranks far better than the plain encoders do.
inline const std::string defaultSphereModel = "oc-anchored";
inline const std::string tensorModel = "cp";
inline const std::string learningModel = "boosted";

inline const std::string contrastModel = "oc-contrast";
/// Stands for the model that suits the protocol.
inline const std::string autoModel = "auto";

std::span<const Model> allModels();
std::vector<std::string> modelNames();
/// "cp, bptf or m-zoom".
std::string modelsWithComponents();
/// Throws InputError if there is no such model.
const Model& findModel(std::string_view name);

} // namespace lockstep
