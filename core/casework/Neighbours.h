#pragma once

// A seller's neighbours in the market are those with which it shares more favourable reviewers than chance
// allows.

#include "core/casework/FindingsIndex.h"

namespace lockstep {

struct Neighbour {
    int seller = 0;
    int shared = 0;      ///< accounts that praised both
    double expected = 0; ///< if their other praise went to each seller in proportion to its size
};

/// The most surprising first. Each shares two accounts or more.
std::vector<Neighbour> neighboursOf(const FindingsIndex& findings, int seller, int most);

} // namespace lockstep
