#include "core/io/logs/ColumnMapping.h"

#include "core/base/Text.h"

#include <format>

namespace lockstep {
namespace {

/// Calls `visit(key, field)` on the options that are kept as they are.
template <typename Options, typename Visit>
void forEachAnswer(Options& options, Visit visit)
{
    visit("date format", options.dateFormat);
    visit("encoding", options.encoding);
    visit("query", options.query);
    visit("table", options.table);
}

void addList(ImportSettings& settings, const std::string& key, const std::vector<std::string>& values)
{
    for (int number = 1; const std::string& value : values)
        settings[std::format("{} {}", key, number++)] = value;
}

std::vector<std::string> listIn(const ImportSettings& settings, const std::string& key)
{
    std::vector<std::string> values;
    for (auto entry = settings.end();
         (entry = settings.find(std::format("{} {}", key, values.size() + 1))) != settings.end();)
        values.push_back(entry->second);
    return values;
}

/// A position counts only where the column has no name to contradict it.
std::optional<int> stillFitting(const Sheet& sheet, const std::string& choice)
{
    const std::optional<int> column = columnNamed(sheet, choice);
    return column && simplified(choiceOf(sheet, *column)) == simplified(choice) ? column : std::nullopt;
}

ColumnChoices withEarlier(const Sheet& sheet, ColumnChoices choices, const ColumnChoices& earlier)
{
    const auto fits = [&](Role role) {
        return earlier.contains(role) && stillFitting(sheet, earlier.at(role));
    };
    for (const auto& [role, choice] : earlier) {
        const std::optional<int> column = stillFitting(sheet, choice);
        const auto isSame = [&](const auto& given) { return columnNamed(sheet, given.second) == column; };
        if (choice == "0" ? fits(Role::Reviewer) : column && std::ranges::none_of(choices, isSame))
            choices.try_emplace(role, choice);
    }
    return choices;
}

/// Each column that is to be kept, and whether it is a mode.
std::map<int, bool> keptColumns(const Sheet& sheet, const ImportOptions& options,
                                const ImportOptions& earlier)
{
    std::map<int, bool> columns;
    for (const bool isMode : {false, true})
        for (const std::string& choice : isMode ? earlier.modes : earlier.keep)
            if (const std::optional<int> column = stillFitting(sheet, choice))
                columns[*column] = isMode;
    for (const bool isMode : {false, true}) {
        const std::string option = isMode ? "--mode " : "--keep ";
        for (const std::string& choice : isMode ? options.modes : options.keep) {
            const int column = chosenColumn(sheet, option, choice);
            if (column < 0)
                throw InputError(option + "takes a column's name, or its position from 1.");
            columns[column] = isMode;
        }
    }
    return columns;
}

} // namespace

int ColumnMapping::Kept::placeAmong(std::span<const KeptColumn> columns) const
{
    auto found = std::ranges::find(columns, role, &KeptColumn::role);
    if (role == KeptColumn::Role::None || found == columns.end())
        found = std::ranges::find(columns, name, &KeptColumn::name);
    return static_cast<int>(found - columns.begin());
}

ColumnMapping::ColumnMapping(const Sheet& sheet, const ImportOptions& options, const ImportOptions& earlier,
                             bool mayBeOpen)
    : choices(withEarlier(sheet, options.columns, earlier.columns)),
      roles((mayBeOpen ? guessColumns : findColumns)(sheet, choices))
{
    const std::map<int, bool> columns = keptColumns(sheet, options, earlier);
    if (const auto verified = roles.find(Role::Verified); verified != roles.end())
        kept.push_back({std::string(KeptColumn::verified), verified->second,
                        columns.contains(verified->second) && columns.at(verified->second)});
    std::map<int, KeptColumn::Role> read; // by detection
    for (const auto& [role, keptRole] :
         {std::pair{Role::Order, KeptColumn::Role::Order}, {Role::Vine, KeptColumn::Role::Vine}})
        if (roles.contains(role))
            read[roles.at(role)] = keptRole;
    const auto keep = [&](int column, bool isMode) {
        const std::string name = sheet.header().empty() ? "" : sheet.header()[column];
        const bool isFree = !name.empty() && std::ranges::count(kept, name, &Kept::name) == 0;
        kept.push_back({isFree ? name : std::format("column {}", column + 1), column, isMode,
                        read.contains(column) ? read.at(column) : KeptColumn::Role::None});
    };
    for (const auto& [column, isMode] : columns) {
        if (!isTaken(roles, column) || read.contains(column))
            keep(column, isMode);
        else if (isMode && std::ranges::count(kept, column, &Kept::column) == 0)
            throw InputError(std::format(
                "Column {} of {} has a role, so it cannot be an extra mode. Leave it out of --mode.",
                column + 1, sheet.name()));
    }
    for (const auto& [column, role] : read)
        if (!columns.contains(column))
            keep(column, false);
}

ImportSettings settingsOf(const Sheet& sheet, const ColumnMapping& mapping, const ImportOptions& options)
{
    ImportSettings settings;
    for (const auto& [role, column] : mapping.roles)
        settings["column " + keyOf(role)] = choiceOf(sheet, column);
    // A role that was left out stays so. One that the file would not have had anyway needs no mention.
    const ColumnRoles guessed = guessColumns(sheet, {});
    for (const auto& [role, choice] : mapping.choices)
        if (!columnNamed(sheet, choice) && (guessed.contains(role) || role == Role::Product))
            settings["column " + keyOf(role)] = "0";
    for (const bool isMode : {false, true}) {
        std::vector<std::string> choices;
        for (const ColumnMapping::Kept& kept : mapping.kept)
            if (kept.isMode == isMode && (isMode || !isTaken(mapping.roles, kept.column)))
                choices.push_back(choiceOf(sheet, kept.column));
        addList(settings, isMode ? "mode" : "kept", choices);
    }
    addList(settings, "anonymous", options.anonymous);
    forEachAnswer(options, [&](const char* key, const std::string& value) { settings[key] = value; });
    if (sheet.delimiter() != 0)
        settings["delimiter"] = sheet.delimiter();
    std::erase_if(settings, [](const auto& setting) { return setting.second.empty(); });
    return settings;
}

ImportOptions optionsFrom(const ImportSettings& settings)
{
    ImportOptions options{.keep = listIn(settings, "kept"),
                          .modes = listIn(settings, "mode"),
                          .anonymous = listIn(settings, "anonymous")};
    for (const Role role : allRoles)
        if (const auto choice = settings.find("column " + keyOf(role)); choice != settings.end())
            options.columns[role] = choice->second;
    forEachAnswer(options, [&](const char* key, std::string& value) {
        value = settings.contains(key) ? settings.at(key) : "";
    });
    return options;
}

} // namespace lockstep
