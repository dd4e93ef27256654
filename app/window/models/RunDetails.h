#pragma once

#include "core/data/Run.h"
#include "core/rings/Casebook.h"

namespace lockstep {

/// Its measures, its cost, the command that repeats it on this project, and all its settings.
std::string detailsOf(const Run& run, const Dataset& dataset, const std::string& project);
/// The casebook may be null.
std::string detailsOfAnalysis(const Casebook* casebook);

} // namespace lockstep
