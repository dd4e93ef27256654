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

        /// That of the log's column with its role, which may go by another name in each file, or else with
        /// its name. Their number if there is neither.
        int placeAmong(std::span<const KeptColumn> columns) const;
    };

    ColumnChoices choices; ///< the user's, now or earlier
    ColumnRoles roles;
    std::vector<Kept>
        kept; ///< the verified purchases, those that were asked for, then an order and testers' marks

    /// The options, then whatever of an earlier import fits the sheet, then the guesses. With `mayBeOpen`,
    /// the reviewer and the product may be missing. Throws InputError.
    ColumnMapping(const Sheet& sheet, const ImportOptions& options, const ImportOptions& earlier,
                  bool mayBeOpen = false);
};

using ImportSettings = std::map<std::string, std::string>;

ImportSettings settingsOf(const Sheet& sheet, const ColumnMapping& mapping, const ImportOptions& options);
/// The options that would read a file as these settings say.
ImportOptions optionsFrom(const ImportSettings& settings);

} // namespace lockstep
