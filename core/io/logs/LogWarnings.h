#pragma once

// This file checks an imported log for signs of trouble that do not stop the import.

#include "core/log/ReviewLog.h"

namespace lockstep {

/// What the user should know about a log as it was read: what it lacks, and what looks damaged.
std::vector<std::string> warningsAbout(const ReviewLog& log);

} // namespace lockstep
