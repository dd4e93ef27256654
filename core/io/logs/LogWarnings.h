#pragma once

// This file checks an imported log for signs of trouble that do not stop the import.

#include "core/io/logs/Columns.h"
#include "core/log/ReviewLog.h"

#include <set>

namespace lockstep {

/// The ids that an import did not use, because a spreadsheet had damaged them.
using SpoiltIds = std::map<Role, std::set<std::string>>;

/// What the user should know about a log as it was read: what it lacks, and what looks damaged.
std::vector<std::string> warningsAbout(const ReviewLog& log, SpoiltIds spoilt);

} // namespace lockstep
