// Words for the behaviours and signals that a ranking stores by key (see core/project/Findings.h). A key that
// has no words here is given as it is.
#pragma once

#include "core/casework/Peers.h"
#include "core/wording/Phrases.h"

namespace lockstep {

/// What standing out in a behaviour means: "a high share of top ratings".
std::string describeOddFeature(const std::string& feature, const ReviewLog& log);
/// A signal or a cause, as an entity of this kind has it: "its reviewers' share of top ratings".
std::string describeSignal(const std::string& key, const ReviewLog& log, Kind kind);
/// "Mean rating", "In its busiest week".
std::string nameOf(PeerComparison::Trait trait);

} // namespace lockstep
