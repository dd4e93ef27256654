#pragma once

// How a log was read, kept as its source's settings, so that next week's file is read in the same way.

#include "core/io/ImportOptions.h"

namespace lockstep {

/// The columns that a sheet is read by.
struct Mapping {
    struct Kept {
        std::string name;
        int column = 0;
        bool isMode = false;
    };

    ColumnChoices choices; ///< the user's, now or earlier
    ColumnRoles roles;
    std::vector<Kept> kept; ///< with the verified purchases first

    /// The options, then whatever of an earlier import fits the sheet, then the guesses. With `mayBeOpen`,
    /// the reviewer and the product may be missing. Throws InputError.
    Mapping(const Sheet& sheet, const ImportOptions& options, const ImportOptions& earlier,
            bool mayBeOpen = false);
};

using ImportSettings = std::map<std::string, std::string>;

ImportSettings settingsOf(const Sheet& sheet, const Mapping& mapping, const ImportOptions& options);
/// The options that would read a file as these settings say.
ImportOptions optionsFrom(const ImportSettings& settings);

} // namespace lockstep
