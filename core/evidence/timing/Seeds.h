#pragma once

// The `lockstep` detector proposes the small groups of accounts, called seeds, that rings are grown from. Two
// accounts meet when they review a product with one polarity within some days. If they meet k times where the
// ChanceModel expects e, the surprise is k ln(k/e) − (k − e) nats, for k > e. A seed is an account with those
// whose meetings with it surprise most. The method is Lockstep's own.

#include "core/base/Progress.h"
#include "core/evidence/timing/ChanceModel.h"
#include "core/log/Bursts.h"
#include "core/project/Ring.h"

namespace lockstep {

struct SeedOptions {
    int meetingDays = 10;
    int slowMeetingDays = 180;
    int companions = 10;
};

struct Seeds {
    /// For each lead in turn, strongest first. A seed of meetings is an account, followed by the others that
    /// it meets most unexpectedly often.
    std::vector<Proposal> proposals;
    /// For every account, the surprise of its meetings within days, in nats.
    std::vector<float> strengths;
};

/// The `lockstep` detector. Throws Stopped.
Seeds findSeeds(const Activity& activity, const ChanceModel& chance, std::span<const Crowd> crowds,
                const SeedOptions& options, const Progress& progress);

} // namespace lockstep
