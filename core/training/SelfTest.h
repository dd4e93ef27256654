#pragma once

// This is the part of `lockstep selftest` that checks whole trainings: a back end must learn, repeat itself
// under one seed, and agree with a reference back end.

#include "core/compute/conformance/Conformance.h"

namespace lockstep {

/// Trains the one-class networks and cp for 20 epochs on a small made-up log, twice on `backend` and once on
/// `reference`. A row's error is the largest relative gap between the two back ends' losses. It is infinite
/// if the seed did not repeat exactly, or if the loss never fell by a tenth.
std::vector<ConformanceRow> checkTraining(Backend& backend, Backend& reference);

} // namespace lockstep
