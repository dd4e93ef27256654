#include "core/training/Registry.h"

#include "core/base/Error.h"
#include "core/base/Spelling.h"
#include "core/base/Text.h"

#include <format>

namespace lockstep {

#define MODELS_IN(file) std::vector<Model> declare##file();
#include "core/training/models/Models.def"
#undef MODELS_IN

std::span<const Model> allModels()
{
    static const std::vector<Model> models = [] {
        std::vector<Model> all;
#define MODELS_IN(file) append(all, declare##file());
#include "core/training/models/Models.def"
#undef MODELS_IN
        return all;
    }();
    return models;
}

std::vector<std::string> modelNames()
{
    std::vector<std::string> names(allModels().size());
    std::ranges::transform(allModels(), names.begin(), &Model::name);
    return names;
}

std::string modelsWithComponents()
{
    return listInWords(
        filtered(modelNames(),
                 [](const std::string& name) { return !findModel(name).componentWeight.empty(); }),
        "or");
}

const Model& findModel(std::string_view name)
{
    const auto found = std::ranges::find(allModels(), name, &Model::name);
    if (found == allModels().end())
        throw unknownName("model", name, modelNames());
    return *found;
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
        throw InputError(std::format("{} has no preset {}.{} It has {}.", name, inQuotes(preset),
                                     didYouMean(preset, names), names.empty() ? "none" : listInWords(names)));
    }
    for (const auto& [key, value] : SettingValues(given))
        if (const auto found = implied.find(std::format("{}={}", key, value)); found != implied.end())
            given.insert(found->second.begin(), found->second.end());
    return {parameters, given};
}

} // namespace lockstep
