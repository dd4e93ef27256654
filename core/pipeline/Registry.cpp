#include "core/pipeline/Registry.h"

#include "core/base/Error.h"
#include "core/base/Text.h"

#include <format>

namespace lockstep {

// They are defined under models/.
Model lockstepModel();
std::vector<Model> sphereModels();
std::vector<Model> graphBaselines();
Model cpModel();
Model bptfModel();
Model bnbcpModel();
Model mZoomModel();
Model boostedModel();

std::span<const Model> allModels()
{
    static const std::vector<Model> models = [] {
        std::vector<Model> all = sphereModels();
        all.insert(all.end(),
                   {lockstepModel(), cpModel(), bptfModel(), bnbcpModel(), mZoomModel(), boostedModel()});
        append(all, graphBaselines());
        return all;
    }();
    return models;
}

const Model& findModel(std::string_view name)
{
    std::vector<std::string> names;
    for (const Model& model : allModels()) {
        if (model.name == name)
            return model;
        names.push_back(model.name);
    }
    throw InputError(std::format("There is no model {}. Use {}.", inQuotes(name), listInWords(names, "or")));
}

void Model::requireSuited(const Dataset& dataset) const
{
    if (dataset.log || takesGraphs)
        return;
    std::vector<std::string> names;
    for (const Model& model : allModels())
        if (model.takesGraphs)
            names.push_back(model.name);
    throw InputError(std::format("{} takes a review log, and {} is a graph. Use {}.", name,
                                 dataset.source.name, listInWords(names, "or")));
}

Settings Model::settings(const std::string& preset, SettingValues given) const
{
    if (const auto found = presets.find(preset); found != presets.end()) {
        given.insert(found->second.begin(), found->second.end());
    } else if (!preset.empty()) {
        std::vector<std::string> names;
        names.reserve(presets.size());
        for (const auto& entry : presets)
            names.push_back(entry.first);
        throw InputError(std::format("{} has no preset {}. It has {}.", name, inQuotes(preset),
                                     names.empty() ? "none" : listInWords(names)));
    }
    for (const auto& [key, value] : SettingValues(given))
        if (const auto found = implied.find(std::format("{}={}", key, value)); found != implied.end())
            given.insert(found->second.begin(), found->second.end());
    return {parameters, given};
}

} // namespace lockstep
