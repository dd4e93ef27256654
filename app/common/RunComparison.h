#pragma once

// This file builds the table that compares training runs, for the command line and the window alike.

#include "core/project/Run.h"

namespace lockstep {

/// A header, and then a row for the repeats of each setting, in the order of groupedRepeats(): only the
/// settings that differ, the validation AUC, the test's measures with what chance gets, the times and the
/// parameters. Without room, more than three settings are left out.
std::vector<std::vector<std::string>> comparisonOf(const Dataset& dataset, std::span<const Run* const> runs,
                                                   bool hasRoom = true);

} // namespace lockstep
