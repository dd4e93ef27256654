// The letter that may be sent to a seller. It is made only from that seller's own reviews, the kinds of
// evidence on them, and the decision. So it holds nothing of other sellers, accounts, traces, notes,
// analysts, scores or thresholds.
#pragma once

#include "core/casework/FindingsIndex.h"
#include "core/wording/Message.h"

namespace lockstep {

struct Letter {
    std::string title;
    Sentences decision;
    Sentences facts;
    Sentences appeal;
    std::string reviewsTitle;
    std::vector<int> reviews; ///< in the log's order
};

Letter letterTo(const FindingsIndex& findings, int seller);

} // namespace lockstep
