#pragma once

// This file finds values, such as a device or an address, that a case's accounts share suspiciously often.

#include "core/casework/FindingsIndex.h"

namespace lockstep {

/// A value of a kept column that far more of some reviews have than chance allows.
struct SharedValue {
    int column = 0;
    int value = 0;
    double usualShare = 0; ///< among the other reviews of the same products, or of all if that is higher
    double evidence = 0;   ///< in nats
};

/// Strongest first. Each account counts once, however many of the reviews it wrote, and it takes three. The
/// reviews are in the log's order.
std::vector<SharedValue> sharedValues(const FindingsIndex& findings, std::span<const int> reviews);

} // namespace lockstep
