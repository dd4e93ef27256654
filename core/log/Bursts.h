#pragma once

// This file finds bursts, which are short periods in which a product drew far more reviews of one
// polarity than usual.

#include "core/base/Progress.h"

#include <span>
#include <vector>

namespace lockstep {

class Activity;

/// Three weeks in which a product drew far more praise, or far more attacks, than in the half-years around
/// them. Launches and sales do this too, so a burst may raise a seller in the queue but accuses nobody.
struct Burst {
    int seller = 0;
    int product = 0;
    int firstDay = 0;
    int lastDay = 0;
    int reviews = 0;
    double expected = 0;
    int oneOffs = 0; ///< reviews by accounts that wrote no other
    double expectedOneOffs = 0;
    double evidence = 0; ///< log-likelihood ratio of both counts, in nats

    /// From 0 to 1, and a half at 30 nats.
    double strength() const { return evidence / (evidence + 30); }
    bool operator==(const Burst&) const = default;
};

/// A burst, and where its visits lie in the activity.
struct Crowd {
    Burst burst;
    int track = 0;
    int firstVisit = 0;
};

/// Every burst, in the order of the visits; no two overlap. None without dates. Throws Stopped.
std::vector<Crowd> findCrowds(const Activity& activity, const Progress& progress = {});

/// The strongest burst of praise of each seller that has one, in the order of the sellers.
std::vector<Burst> strongestBursts(std::span<const Crowd> crowds);

} // namespace lockstep
