// What analysts decided, in words, for the history and for reports.
#pragma once

#include "core/casework/StandingVerdicts.h"
#include "core/casework/Teamwork.h"

namespace lockstep {

/// "seller S-0412", "seller Acme (S-0412)", "case C-20B7E4A1".
std::string nameOf(const Named& named, const ReviewLog& log);
/// "Abusive", "Needs more".
std::string nameOf(Status status);
/// The same within a sentence: "abusive".
std::string mentionOf(Status status);
/// "Marked seller S-0412 as abusive", "Undid: removed 2 accounts from ring G-3FA9C1".
std::string describeDecision(const Journal& journal, int index, const ReviewLog& log);
/// The same for a colleague's decision that has just arrived, and for one that a new decision would overrule.
std::string describeNews(const Journal& journal, int index, const ReviewLog& log);
std::string describeUnseen(const Journal& journal, int index, const ReviewLog& log);
/// Says why a verdict no longer stands.
std::string describeReopening(const Reopening& reopening);
/// "ana, 3 May 2024, 09:15 UTC".
std::string signatureOf(const Decision& decision);

/// "Note by ana, 3 May 2024, 09:15 UTC: Appealed".
std::string signedNoteOf(const Decision& decision);

} // namespace lockstep
