// What analysts decided, in words, for the history and for reports.
#pragma once

#include "core/log/ReviewLog.h"
#include "core/project/Journal.h"

namespace lockstep {

/// "Abusive", "Needs more".
std::string nameOf(Status status);
/// The same within a sentence: "abusive".
std::string mentionOf(Status status);
/// "Marked seller S-0412 as abusive", "Undid: removed 2 accounts from ring G-3FA9C1". Without ids, sellers
/// and accounts are only counted.
std::string describeDecision(const Journal& journal, int index, const ReviewLog& log, bool withIds = true);
/// "ana, 3 May 2024, 09:15 UTC".
std::string signatureOf(const Decision& decision);

} // namespace lockstep
