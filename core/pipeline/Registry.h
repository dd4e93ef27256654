#pragma once

#include "core/compute/Backend.h"
#include "core/pipeline/Settings.h"
#include "core/pipeline/Signals.h"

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

/// A model as the rest of the program knows it.
struct Model {
    std::string name;
    std::string summary;
    std::vector<Parameter> parameters;
    std::map<std::string, SettingValues> presets;
    /// Other defaults that go with a choice, by "name=value".
    std::map<std::string, SettingValues> implied;
    /// Sets the run's summary and its results.
    void (*train)(const TrainingContext& context, Run& run) = nullptr;
    bool usesBackend = true; ///< otherwise it always runs on the CPU
    bool usesLabels = true;
    bool takesGraphs = false; ///< and not only logs
    bool isNetwork = false;   ///< it has an embedding, and a run can be continued

    /// Throws InputError if it takes a log, and this is a graph.
    void requireSuited(const Dataset& dataset) const;
    /// The defaults, overlaid by the preset (if one is named), overlaid by `given`. Throws InputError.
    Settings settings(const std::string& preset, SettingValues given) const;
};

/// The OCGNN that an analysis trains. Without labels, it ranks far better than the plain encoders do.
inline const std::string defaultSphereModel = "oc-anchored";

std::span<const Model> allModels();
/// Throws InputError if there is no such model.
const Model& findModel(std::string_view name);

} // namespace lockstep
