#pragma once

// Sentences that the command line and the window both say.

#include "core/casework/FindingsIndex.h"
#include "core/project/Project.h"

namespace lockstep {

inline constexpr std::string_view madeUpNotice =
    "This marketplace is made up: none of its sellers or reviewers exists.";
inline constexpr std::string_view outdatedFindings =
    "These findings are not final: the analysis was stopped, or labels came after it.";

/// "60,000 reviews of 2,400 products from 500 sellers, by 21,000 reviewers".
std::string describeLog(const ReviewLog& log);

/// That, or "2,708 nodes, 5,278 edges and 1,433 features".
std::string describeDataset(const Dataset& dataset);

/// Whatever the user should know about the data: that it is made up, rows and labels left out, missing
/// columns.
std::vector<std::string> dataNotices(const Dataset& dataset);

/// For each kind whose labels are of one class or too few, that it is ranked without them.
std::vector<std::string> labelNotices(const Dataset& dataset);

/// "7 rings; 24 sellers and 310 reviewers flagged; 3 patterns explained".
std::string describeFindings(const FindingsIndex& findingsIndex);

/// "Abusive: 3 sellers and 1 ring. Cleared: 2 sellers."
std::string describeVerdicts(const FindingsIndex& findingsIndex);
/// What is new or has grown, or nothing if no reviews were appended after an analysis.
std::string describeChanges(const FindingsIndex& findingsIndex);
/// Of interrupted work, and of verdicts whose ids are gone.
std::vector<std::string> projectNotices(const Project& project);

/// "Text A", for the first group of reviews that have nearly one text.
std::string textGroupName(int number);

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
