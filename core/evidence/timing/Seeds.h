#pragma once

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
