#include "core/io/logs/ColumnMapping.h"

#include "core/base/Text.h"

#include <format>
#include <set>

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

ColumnChoices givenColumns(const Sheet& sheet, const ImportOptions& options)
{
    ColumnChoices choices = options.columns;
    if (options.productFromName)
        choices[Role::Product] = std::to_string(sheet.columns());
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

/// The columns that are asked for as traces, now or earlier, and those without a role that are named like
/// one.
std::map<int, Trace> traceColumns(const Sheet& sheet, const ColumnRoles& roles, const ImportOptions& options,
                                  const ImportOptions& earlier)
{
    const auto kindOf = [&](int column) {
        return sheet.header().empty() ? Trace::None : traceOfName(sheet.header()[column]);
    };
    std::vector<int> asked;
    for (const std::string& choice : options.traces) {
        const int column = asked.emplace_back(chosenColumn(sheet, "--trace ", choice));
        if (column < 0 || isTaken(roles, column))
            throw InputError(std::format("--trace takes a column that has no other role, by its name or its "
                                         "position from 1, and not {}.",
                                         inQuotes(choice)));
    }
    for (const std::string& choice : options.ignoresTraceNames ? std::vector<std::string>() : earlier.traces)
        if (const std::optional<int> column = stillFitting(sheet, choice); column && !isTaken(roles, *column))
            asked.push_back(*column);

    std::map<int, Trace> traces;
    for (int column = 0; column < sheet.columns() && !options.ignoresTraceNames && !earlier.ignoresTraceNames;
         ++column)
        if (kindOf(column) != Trace::None && !isTaken(roles, column))
            traces[column] = kindOf(column);
    for (const int column : asked)
        traces[column] = kindOf(column) == Trace::None ? Trace::Other : kindOf(column);
    return traces;
}

/// The settings of every layout but the newest have keys that start so.
std::string prefixOfLayout(std::size_t number)
{
    return std::format("layout {}: ", number);
}

/// Whether the sheet has all of the layout's columns, and how many it has.
std::pair<bool, int> fitOfLayout(const Sheet& sheet, const ImportOptions& layout)
{
    std::vector<std::string> choices = layout.keep;
    append(choices, layout.modes);
    append(choices, layout.traces);
    for (const auto& column : layout.columns)
        choices.push_back(column.second);
    const int fitting = countOf(filtered(
        choices, [&](const std::string& choice) { return choice == "0" || stillFitting(sheet, choice); }));
    return {fitting == countOf(choices), fitting};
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
    : choices(withEarlier(sheet, givenColumns(sheet, options), earlier.columns)),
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

    for (const auto& [column, trace] : traceColumns(sheet, roles, options, earlier)) {
        if (std::ranges::count(kept, column, &Kept::column) == 0) {
            keep(column, false);
            kept.back().isAsked = false;
        }
        std::ranges::find(kept, column, &Kept::column)->trace = trace;
    }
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
            if (kept.isAsked && kept.isMode == isMode && (isMode || !isTaken(mapping.roles, kept.column)))
                choices.push_back(choiceOf(sheet, kept.column));
        addList(settings, isMode ? "mode" : "kept", choices);
    }
    std::vector<std::string> traces;
    for (const ColumnMapping::Kept& kept : mapping.kept)
        if (kept.trace == Trace::Other || (kept.trace != Trace::None && options.ignoresTraceNames))
            traces.push_back(choiceOf(sheet, kept.column));
    addList(settings, "trace", traces);
    settings["traces by name"] = options.ignoresTraceNames ? "no" : "";
    addList(settings, "anonymous", options.anonymous);
    forEachAnswer(options, [&](const char* key, const std::string& value) { settings[key] = value; });
    if (!sheet.delimiter().empty())
        settings["delimiter"] = sheet.delimiter();
    std::erase_if(settings, [](const auto& setting) { return setting.second.empty(); });
    return settings;
}

ImportOptions optionsFrom(const ImportSettings& settings)
{
    ImportOptions options{.keep = listIn(settings, "kept"),
                          .modes = listIn(settings, "mode"),
                          .anonymous = listIn(settings, "anonymous"),
                          .traces = listIn(settings, "trace"),
                          .ignoresTraceNames = settings.contains("traces by name")};
    for (const Role role : allRoles)
        if (const auto choice = settings.find("column " + keyOf(role)); choice != settings.end())
            options.columns[role] = choice->second;
    forEachAnswer(options, [&](const char* key, std::string& value) {
        value = settings.contains(key) ? settings.at(key) : "";
    });
    return options;
}

std::vector<ImportSettings> layoutsIn(const ImportSettings& settings)
{
    std::vector<ImportSettings> layouts{settings};
    std::erase_if(layouts.front(), [](const auto& setting) { return setting.first.starts_with("layout "); });
    while (!layouts.back().empty()) {
        const std::string prefix = prefixOfLayout(layouts.size() + 1);
        layouts.emplace_back();
        for (auto entry = settings.lower_bound(prefix);
             entry != settings.end() && entry->first.starts_with(prefix); ++entry)
            layouts.back().emplace(entry->first.substr(prefix.size()), entry->second);
    }
    layouts.pop_back();
    return layouts;
}

ImportSettings withLayouts(std::span<const ImportSettings> layouts)
{
    ImportSettings settings;
    std::set<std::tuple<ColumnChoices, std::vector<std::string>, std::vector<std::string>,
                        std::vector<std::string>>>
        known;
    for (const ImportSettings& layout : layouts) {
        const ImportOptions options = optionsFrom(layout);
        if (options.columns.empty() ||
            !known.emplace(options.columns, options.keep, options.modes, options.traces).second)
            continue;
        for (const auto& [key, value] : layout)
            if (known.size() == 1)
                settings[key] = value;
            else if (key.starts_with("column ") || key.starts_with("kept ") || key.starts_with("mode ") ||
                     key.starts_with("trace ") || key == "date format")
                settings[prefixOfLayout(known.size()) + key] = value;
    }
    return settings;
}

ImportOptions optionsFor(const Sheet& sheet, const ImportSettings& settings)
{
    std::vector<ImportOptions> layouts;
    std::ranges::transform(layoutsIn(settings), std::back_inserter(layouts), optionsFrom);
    if (layouts.empty())
        return {};
    // Columns that go by their positions fit any sheet without names, so there the newest layout wins.
    ImportOptions best = *std::ranges::max_element(layouts, {}, [&](const ImportOptions& layout) {
        const auto [fitsWholly, fitting] = fitOfLayout(sheet, layout);
        return sheet.header().empty() ? std::pair(0, fitsWholly) : std::pair(fitting, fitsWholly);
    });
    for (const ImportOptions& layout : layouts)
        for (const auto list : {&ImportOptions::keep, &ImportOptions::modes})
            for (const std::string& name : layout.*list)
                if (!sheet.header().empty() &&
                    std::ranges::count(best.keep, name) + std::ranges::count(best.modes, name) == 0)
                    (best.*list).push_back(name);
    for (const ImportOptions& layout : layouts)
        if (!sheet.header().empty())
            append(best.traces, layout.traces);
    best.ignoresTraceNames = layouts.front().ignoresTraceNames;
    return best;
}

void chooseTraces(const ImportOptions& options, std::span<KeptColumn> columns, ImportSettings& settings)
{
    for (const std::string& choice : options.traces)
        if (std::ranges::count(columns, simplified(choice),
                               [](const KeptColumn& column) { return simplified(column.name); }) == 0)
            throw InputError(
                std::format("The project has not kept a column {}. Import its log again with --trace.",
                            inQuotes(choice)));
    std::vector<std::string> names;
    for (KeptColumn& column : columns) {
        const Trace named = traceOfName(column.name);
        if (std::ranges::count(options.traces, simplified(column.name), simplified) > 0)
            column.trace = named == Trace::None ? Trace::Other : named;
        else if (options.ignoresTraceNames)
            column.trace = Trace::None;
        if (column.trace != Trace::None)
            names.push_back(column.name);
    }
    std::erase_if(settings, [](const auto& setting) {
        return setting.first.starts_with("trace ") || setting.first.find(": trace ") != std::string::npos;
    });
    addList(settings, "trace", names);
    if (options.ignoresTraceNames)
        settings["traces by name"] = "no";
}

} // namespace lockstep
