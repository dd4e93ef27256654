#pragma once

// What the command line and the window both say about projects and runs. Data and findings are worded in
// core/wording.

#include "core/casework/FindingsIndex.h"
#include "core/project/Project.h"
#include "core/wording/DataWords.h"
#include "core/wording/Summaries.h"

namespace lockstep {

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
