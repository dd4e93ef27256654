#pragma once

#include "core/compute/Backend.h"

namespace lockstep {

/// Trains each kind of model twice on small made-up data, and prints a line for each. A training passes if it
/// finds what was planted, and repeats exactly. Unlike `lockstep selftest`, this needs no CPU back end.
bool trainsWell(Backend& backend);

} // namespace lockstep
