// The words for a seller's place in the open market, and for known accounts that have turned up at it.
#pragma once

#include "core/casework/FindingsIndex.h"
#include "core/wording/Message.h"

namespace lockstep {

/// From this many nats, a sign of the open market is worth giving as a reason.
inline constexpr double notableMarketSign = 3;

/// Says, in counts, what speaks for or against the seller's having hired from an open pool.
Sentences describeMarketSign(const ReviewLog& log, const MarketSign& sign);
std::string describeReturn(const FindingsIndex& findings, const Return& sign);

} // namespace lockstep
