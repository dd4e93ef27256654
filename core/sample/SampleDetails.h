#pragma once

// This file adds the optional columns, such as texts and devices, to a made-up marketplace's log.

#include "core/sample/Marketplace.h"

namespace lockstep {

/// The marketplace with made-up review ids, texts, verified purchases, devices, addresses and IP addresses.
/// Its rings differ in how careless they are with each, and its testers write at length and unverified. No
/// review moves, and a few hundred are added for the frauds of QuietFrauds.h, which join its truth.
Marketplace withSampleDetails(Marketplace marketplace, std::uint64_t seed);

} // namespace lockstep
