#include "core/training/Settings.h"

#include "core/base/Error.h"
#include "core/base/Spelling.h"
#include "core/base/Text.h"

#include <algorithm>
#include <cmath>
#include <format>

namespace lockstep {
namespace {

constexpr int mostLayers = 64;
constexpr int widestLayer = 4096;

double numberIn(std::string_view text)
{
    return parseNumber(text).value_or(NAN);
}

bool isWhole(std::string_view text, int low, int high)
{
    const double number = numberIn(text);
    return number >= low && number <= high && number == std::floor(number);
}

} // namespace

std::string Parameter::rangeInWords() const
{
    if (const auto* whole = std::get_if<Whole>(&range))
        return std::format("a whole number from {} to {}", withCommas(whole->low), withCommas(whole->high));
    if (const auto* real = std::get_if<Real>(&range))
        return std::format("a number from {} to {}", real->low, real->high);
    if (const auto* choice = std::get_if<Choice>(&range))
        return listInWords(choice->values, "or");
    return std::format("auto, or up to {} widths from 1 to {}, as in 64-64-32", mostLayers, widestLayer);
}

bool Parameter::accepts(const std::string& value) const
{
    if (const auto* whole = std::get_if<Whole>(&range))
        return isWhole(value, whole->low, whole->high);
    if (const auto* real = std::get_if<Real>(&range))
        return numberIn(value) >= real->low && numberIn(value) <= real->high;
    if (const auto* choice = std::get_if<Choice>(&range))
        return std::ranges::count(choice->values, value) > 0;
    const std::vector<std::string> layers = split(value, '-');
    return value == "auto" ||
           (!layers.empty() && layers.size() <= mostLayers &&
            std::ranges::all_of(layers, [](const auto& width) { return isWhole(width, 1, widestLayer); }));
}

Settings::Settings(std::span<const Parameter> parameters, const SettingValues& given)
{
    std::vector<std::string> names;
    for (const Parameter& parameter : parameters) {
        names.push_back(parameter.name);
        m_values[parameter.name] = parameter.defaultValue;
    }
    for (const auto& [name, value] : given) {
        const auto parameter = std::ranges::find(parameters, name, &Parameter::name);
        if (parameter == parameters.end())
            throw InputError(std::format("The model has no setting {}.{} It has {}.", inQuotes(name),
                                         didYouMean(name, names), listInWords(names)));
        const auto* choice = std::get_if<Parameter::Choice>(&parameter->range);
        if (!parameter->accepts(value))
            throw InputError(std::format("{} cannot be {}.{} Give {}.", name, inQuotes(value),
                                         choice != nullptr ? didYouMean(value, choice->values) : "",
                                         parameter->rangeInWords()));
        m_values[name] = value;
    }
    for (const Parameter& parameter : parameters)
        if (const auto* choice = std::get_if<Parameter::Choice>(&parameter.range))
            m_choices[parameter.name] = static_cast<int>(
                std::ranges::find(choice->values, text(parameter.name)) - choice->values.begin());
}

int Settings::whole(const std::string& name) const
{
    return static_cast<int>(numberIn(text(name)));
}

float Settings::real(const std::string& name) const
{
    return static_cast<float>(numberIn(text(name)));
}

std::vector<int> Settings::widths(const std::string& name) const
{
    std::vector<int> result;
    if (text(name) != "auto")
        for (const std::string& width : split(text(name), '-'))
            result.push_back(static_cast<int>(numberIn(width)));
    return result;
}

} // namespace lockstep
