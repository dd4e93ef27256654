#pragma once

#include "core/casework/FindingsIndex.h"
#include "core/project/Run.h"

namespace lockstep {

/// Its measures, its cost, the command that repeats it on this project, and all its settings.
std::string detailsOf(const Run& run, const Dataset& dataset, const std::string& project);
/// The findings index may be null.
std::string detailsOfAnalysis(const FindingsIndex* findings);

} // namespace lockstep
