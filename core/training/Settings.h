#pragma once

// This file declares a model's parameters, and checks the values that the user gives them.

#include <map>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace lockstep {

/// One setting of a model, declared once for flags, help, validation and stored runs.
struct Parameter {
    struct Whole {
        int low = 0;
        int high = 0;
    };
    struct Real {
        double low = 0;
        double high = 0;
    };
    struct Choice {
        std::vector<std::string> values;
    };
    /// "auto", or layer widths such as "64-64-32".
    struct Widths {};

    std::string name;
    std::string defaultValue;
    std::variant<Whole, Real, Choice, Widths> range;
    std::string help;
    /// What it has no effect without: "inference=sgd", "depth!=0", or one of the two below.
    std::string needs;
    bool keepsOrder = false; ///< it shifts all scores alike

    static constexpr const char* log = "a log";
    static constexpr const char* validation = "validation labels";

    /// "a whole number from 1 to 256".
    std::string rangeInWords() const;
    bool accepts(const std::string& value) const;
};

using SettingValues = std::map<std::string, std::string>;

/// A valid value for each of a model's parameters.
class Settings {
public:
    /// Throws InputError for a name that is not a parameter, or a value outside its range.
    Settings(std::span<const Parameter> parameters, const SettingValues& given);

    const SettingValues& values() const { return m_values; }
    const std::string& text(const std::string& name) const { return m_values.at(name); }
    int whole(const std::string& name) const;
    float real(const std::string& name) const;
    /// The place of its value among the parameter's choices.
    int choice(const std::string& name) const { return m_choices.at(name); }
    /// Empty for "auto".
    std::vector<int> widths(const std::string& name) const;

private:
    SettingValues m_values;
    std::map<std::string, int> m_choices;
};

} // namespace lockstep
