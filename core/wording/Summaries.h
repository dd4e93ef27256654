// Sentences about a whole project's findings, and about lists of them.
#pragma once

#include "core/casework/Queue.h"
#include "core/casework/RankChanges.h"
#include "core/casework/Takedowns.h"
#include "core/wording/Message.h"

namespace lockstep {

/// "60,000 reviews of 2,400 products from 500 sellers, by 21,000 reviewers".
std::string describeLog(const ReviewLog& log);
/// "600 of the 610 products, with the columns “title” (their name) and “genres”".
std::string describeSideTable(const SideTable& table, const ReviewLog& log);
/// "7 rings; 24 sellers and 310 reviewers flagged; 3 patterns explained".
std::string describeFindings(const FindingsIndex& findings);
/// "Abusive: 3 sellers and 1 ring. Cleared: 2 sellers."
std::string describeVerdicts(const FindingsIndex& findings);
/// Says what is new or has grown. It is empty unless reviews were appended after an analysis.
std::string describeChanges(const FindingsIndex& findings);
/// "3 sellers rose and 12 fell. No reviewer moved."
std::string describeRankChanges(const RankChanges& changes, const ReviewLog& log);
/// Gives the reason for each, in the same order.
Sentences describeTakedowns(const FindingsIndex& findings, std::span<const Takedown> takedowns);

/// The reminder that goes with any list of flags.
std::string flagIsNoProof();
/// The warning on findings that are not complete.
std::string outdatedFindings();

/// "12 of 500 sellers flagged", or how many of a queue pass its filters.
std::string describeQueue(const Queue& queue);
/// Says what a list of rank changes shows, or why it is empty.
std::string explainRankChanges(const RankChanges& changes);
/// For each kind whose labels are of one class or too few, says that it is ranked without them.
Sentences labelNotices(const Dataset& dataset);

} // namespace lockstep
