// Names for whatever a case can be about, and the findings on products and shortlists.
#pragma once

#include "core/casework/CaseScope.h"
#include "core/casework/RingTrial.h"
#include "core/wording/Message.h"

namespace lockstep {

/// "Ring 3" or "Pattern 2".
std::string nameOf(RingIndex place);
/// The same within a sentence: "ring 3".
std::string mentionOf(RingIndex place);
/// "Seller S-0412", "Ring 3".
std::string nameOf(const Subject& subject, const ReviewLog& log);
/// "Text A", for the first group of reviews that have nearly one text.
std::string textGroupName(int number);

/// Says what each ring did to the product, and who sells it.
Sentences describeProduct(const FindingsIndex& findings, ProductIndex product);
/// "2 sellers (1 flagged) and 14 accounts (none flagged)."
std::string describeList(const FindingsIndex& findings, const Shortlist& list);
/// Says what is on the list, and what came of testing it as a ring.
Sentences describeTrial(const FindingsIndex& findings, const Shortlist& list, const RingTrial& trial);

} // namespace lockstep
