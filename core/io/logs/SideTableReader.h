#pragma once

// Reads a table of accounts, products, sellers, reviews or orders, to be attached to a log by their ids.

#include "core/base/Progress.h"
#include "core/io/ImportOptions.h"
#include "core/log/ReviewLog.h"

namespace lockstep {

/// The file that `options.attach` names. Its ids are in the column that fits the log's best. Throws
/// InputError if none fits, and AmbiguousInput if they fit several kinds and `options.about` names none.
SideTable readSideTable(const ImportOptions& options, const ReviewLog& log, const Progress& progress = {});

/// Whether the file has the shape of a side table rather than of reviews: it does not name both reviewers and
/// products, and has ids of the log.
bool looksLikeSideTable(const std::filesystem::path& file, const ReviewLog& log,
                        const Progress& progress = {});

} // namespace lockstep
