#pragma once

// From a log's files and folders to sheets that have a row for each review, and for nothing else.

#include "core/io/logs/ColumnMapping.h"

namespace lockstep {

/// Why such a row is among a sheet's misshapen ones.
inline constexpr std::string_view isReply = "it is a reply, not a review";

/// The names that the user gave, now or earlier, help to find the header. Parts of one table become one
/// sheet. With `productFromName`, the last column is the product. Throws InputError and Stopped.
std::vector<Sheet> readLogSheets(const Paths& files, const ImportOptions& options,
                                 const ImportSettings& earlier, const Progress& progress,
                                 std::vector<std::string>& passedOver);

} // namespace lockstep
