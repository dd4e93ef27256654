#pragma once

// These functions write the text that the Models workspace shows about a run or the whole analysis.

#include "core/casework/FindingsIndex.h"
#include "core/project/Run.h"

namespace lockstep {

/// Its measures, its cost, the command that repeats it on this project, and all its settings.
std::string detailsOf(const Run& run, const Dataset& dataset, const std::string& project);
/// `findings` may be null.
std::string detailsOfAnalysis(const FindingsIndex* findings);

} // namespace lockstep
