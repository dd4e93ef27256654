#include "core/training/Registry.h"

#include "core/base/Error.h"
#include "core/base/Spelling.h"
#include "core/base/Text.h"

#include <format>
#include <utility>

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

SettingValues Model::impliedBy(const std::string& setting, const std::string& value) const
{
    SettingValues values;
    for (const std::string& key : {std::format("{}={}", setting, value), setting})
        if (const auto found = implied.find(key); found != implied.end())
            values.insert(found->second.begin(), found->second.end());
    return values;
}

bool Model::offers(const Parameter& parameter, const std::string& value) const
{
    const auto hasIt = [&](const auto& named) {
        return named.second.contains(parameter.name) && named.second.at(parameter.name) == value;
    };
    return value == parameter.defaultValue || std::ranges::any_of(presets, hasIt) ||
           std::ranges::any_of(implied, hasIt);
}

std::string Model::whyIdle(const Parameter& parameter, const SettingValues& values,
                           Circumstances circumstances) const
{
    for (const Parameter* own = &parameter; !own->needs.empty();) {
        const std::string& needs = own->needs;
        if (needs == Parameter::log)
            return circumstances.isLog ? "" : "this is a graph";
        if (needs == Parameter::validation)
            return circumstances.validates ? "" : "there are no validation labels of both classes";
        const std::string other = needs.substr(0, needs.find_first_of("!="));
        const auto value = values.find(other);
        if (value == values.end())
            break;
        if ((value->second == needs.substr(needs.find('=') + 1)) == (needs[other.size()] == '!'))
            return std::format("{} is {}", other, value->second);
        own = &*std::ranges::find(parameters, other, &Parameter::name);
    }
    return {};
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
    for (std::size_t before = 0; std::exchange(before, given.size()) < given.size();) // one may imply another
        for (const auto& [key, value] : SettingValues(given))
            given.merge(impliedBy(key, value));
    return {parameters, given};
}

} // namespace lockstep
