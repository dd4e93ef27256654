#pragma once

// What the command line and the window both say about data and runs. Findings are worded in core/wording.

#include "core/casework/FindingsIndex.h"
#include "core/project/Project.h"
#include "core/wording/Summaries.h"

namespace lockstep {

inline constexpr std::string_view madeUpNotice =
    "This marketplace is made up: none of its sellers or reviewers exists.";

/// A log as describeLog() has it, or "2,708 nodes, 5,278 edges and 1,433 features".
std::string describeDataset(const Dataset& dataset);

/// Whatever the user should know about the data: that it is made up, rows and labels left out,
/// missing columns.
std::vector<std::string> dataNotices(const Dataset& dataset);

/// Of interrupted work, and of verdicts whose ids are gone.
std::vector<std::string> projectNotices(const Project& project);

/// The name that the user gave it, or "oc-gcn", or "cp (gibbs)" for an unusual inference or input.
std::string modelName(const Run& run);

/// Of a run that has lost its embedding and components to a change in the data.
inline constexpr const char* trainedOnOldData =
    "This run was trained before the data last changed. Train it again.";

/// An import's setting, with a delimiter by its name.
std::string settingInWords(const std::string& value);

/// "levelled off at epoch 140, kept 40".
std::string describeEnding(const Run& run);

} // namespace lockstep
