#pragma once

// How a log was read, kept as its source's settings, so that next week's file is read in the same way.

#include "core/io/ImportOptions.h"
#include "core/log/ReviewLog.h"

namespace lockstep {

/// The columns that a sheet is read by.
struct ColumnMapping {
    struct Kept {
        std::string name;
        int column = 0;
        bool isMode = false;
        KeptColumn::Role role = KeptColumn::Role::None;
        Trace trace = Trace::None;
        bool isAsked = true; ///< and not only kept for its name

        /// That of the log's column with its role, which may go by another name in each file, or else with
        /// its name. Their number if there is neither.
        int placeAmong(std::span<const KeptColumn> columns) const;
    };

    ColumnChoices choices; ///< the user's, now or earlier
    ColumnRoles roles;
    std::vector<Kept>
        kept; ///< the verified purchases, those that were asked for, then an order, testers' marks and traces

    /// The options, then whatever of an earlier import fits the sheet, then the guesses. With `mayBeOpen`,
    /// the reviewer and the product may be missing. Throws InputError.
    ColumnMapping(const Sheet& sheet, const ImportOptions& options, const ImportOptions& earlier,
                  bool mayBeOpen = false);
};

using ImportSettings = std::map<std::string, std::string>;

ImportSettings settingsOf(const Sheet& sheet, const ColumnMapping& mapping, const ImportOptions& options);
/// A project may get files of several layouts, and remembers each. These two go between its settings and
/// those of each layout, newest first. Of layouts with the same columns, only the first is kept.
std::vector<ImportSettings> layoutsIn(const ImportSettings& settings);
ImportSettings withLayouts(std::span<const ImportSettings> layouts);

/// The options that would read a file as the newest layout was read.
ImportOptions optionsFrom(const ImportSettings& settings);
/// The same for the layout that fits the sheet best, with any columns that the others keep under a name that
/// it has.
ImportOptions optionsFor(const Sheet& sheet, const ImportSettings& settings);

/// Applies the options' choice of traces to the columns that a project has kept, and to its settings. Throws
/// InputError.
void chooseTraces(const ImportOptions& options, std::span<KeptColumn> columns, ImportSettings& settings);

} // namespace lockstep
