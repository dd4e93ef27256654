#pragma once

// This file adds the optional columns, such as texts and devices, to a made-up marketplace's log.

#include "core/sample/Marketplace.h"

namespace lockstep {

/// The marketplace's log with made-up review ids, texts, devices and verified purchases. Its rings differ in
/// how careless they are with each, its testers write at length and unverified, and no review moves.
ReviewLog withSampleDetails(const Marketplace& marketplace, std::uint64_t seed);

} // namespace lockstep
