// Sentences about a project's data, and about what became of it on the way in.
#pragma once

#include "core/project/Dataset.h"

namespace lockstep {

inline constexpr std::string_view madeUpNotice =
    "This marketplace is made up: none of its sellers or reviewers exists.";

/// A log as describeLog() has it, or "2,708 nodes, 5,278 edges and 1,433 features".
std::string describeDataset(const Dataset& dataset);

/// Whatever the user should know about the data: that it is made up, rows and labels left out,
/// missing columns.
std::vector<std::string> dataNotices(const Dataset& dataset);

} // namespace lockstep
