#pragma once

// These functions propose groups for the ring search where pairs of accounts meet too rarely, or too
// predictably, for Seeds.h to notice. They start from all the reviewers of a burst, or of a product. The
// method is Lockstep's own.

#include "core/base/Progress.h"
#include "core/evidence/timing/ChanceModel.h"
#include "core/log/Bursts.h"
#include "core/project/Ring.h"

namespace lockstep {

/// Seeds for a large pool of accounts, of which no two meet often: the accounts of a burst, with those of the
/// bursts that share the most unexpected reviewers with it. Strongest first. Throws Stopped.
std::vector<Proposal> findCrowdSeeds(const Activity& activity, const ChanceModel& chance,
                                     std::span<const Crowd> crowds, const Progress& progress);

/// Seeds for a log too short for bursts, in which a ring is so much of the traffic that no pair's meetings
/// surprise: the accounts of each product and polarity, busiest first.
std::vector<Proposal> findProductSeeds(const Activity& activity);

} // namespace lockstep
