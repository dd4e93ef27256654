// The sentences that only reports have: the method, its limits, and a case's standing now and at its verdict.
#pragma once

#include "core/casework/FindingsIndex.h"
#include "core/project/Run.h"
#include "core/wording/Message.h"

namespace lockstep {

/// Paragraphs on how these findings were made.
Sentences describeMethod(const Findings& findings);
/// Paragraphs on what no finding in this log can show.
Sentences describeLimits(const ReviewLog& log);

/// "It is flagged. It has rank 3 of 500 sellers, with a score of 91 out of 100."
std::string describeStanding(const FindingsIndex& findings, Entity entity);
/// "ring 2 wrote 40 of its 95 reviews", or "not flagged".
std::string briefReason(const FindingsIndex& findings, Entity seller);
/// Says that the group's number may change, and gives its id.
std::string describeLastingId(const Ring& group);

/// "Abusive. Decided by ana, 3 May 2024, 09:15 UTC."
std::string describeVerdict(const Decision& decision);
/// Gives the rank, the score and the number of suspect reviews at the time of a decision.
std::string describeFrozenStanding(const Decision::Entry& entry, bool areReviewsTheSame);
/// Quotes the words that the analyst saw, unless they must be withheld from a report with pseudonyms.
std::string quoteFrozenWords(const Decision::Entry& entry, bool areWithheld);

/// Says what a report on one run shows, how long the run took and how well it ranks.
std::string describeRunsFindings(const Run& run, const std::string& ending);

} // namespace lockstep
