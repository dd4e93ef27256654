// How a team's work stands, on one case and over a week.
#pragma once

#include "core/casework/Week.h"
#include "core/wording/Message.h"

namespace lockstep {

/// Who holds it, what a second analyst made of its verdict, and its appeal with the dates.
Sentences describeTeamwork(const FindingsIndex& findings, const Subject& subject);
/// A word or two on that for a list, or nothing.
std::string briefTeamwork(const FindingsIndex& findings, const Subject& subject);
/// Who decided what in which copy. It is empty unless they disagree.
Sentences describeDispute(const FindingsIndex& findings, const Subject& subject);
std::string describeDispute(const Journal& journal, const Teamwork::Standing& standing, const ReviewLog& log);
/// "3 decisions and no runs were added. 1 conflict …"
Sentences describeMerge(int decisions, int runs, int conflicts, std::span<const std::string> missingFiles);

/// "Timing", for the key of a clue that makes rings.
std::string nameOfEvidence(const std::string& key);
/// "3 to 7 days", for a place in a week's backlog.
std::string nameOfAge(int place);
/// A figure and what it counts, for each of a week's headlines.
std::vector<std::pair<int, std::string>> headlinesOf(const Week& week);

} // namespace lockstep
