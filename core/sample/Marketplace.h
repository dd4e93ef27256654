#pragma once

// This file generates a made-up marketplace with planted rings, for the sample project and for benchmarks.

#include "core/project/Dataset.h"
#include "core/sample/Tactics.h"

#include <cstdint>

namespace lockstep {

struct PlantedRing {
    std::string tactic;
    bool attack = false;
    std::vector<std::string> reviewers;
    std::vector<std::string> products;
    std::vector<std::string> sellers;
};

/// A made-up marketplace. The dataset's labels cover some of its sellers; the truth is for judging detectors.
struct Marketplace {
    Dataset dataset;
    std::vector<PlantedRing> truth;
    std::vector<PlantedRing> innocent; ///< the honest crowds, each with its name for a tactic
};

struct MarketplaceOptions {
    int reviews = 60'000;
    std::uint64_t seed = 1;
    bool withRings = true;
    /// Each is planted once. Without any, the standard ones are planted in turn,
    /// more of them in a larger log.
    std::vector<Tactic> tactics;
    bool withDates = true;
};

/// Two years of exactly so many reviews, with heavy tails, seasons, tastes, launches and sales, and rings as
/// far as there is room for them. From 30,000 reviews it also has twin listings,
/// honest warnings and honest crowds.
Marketplace generateMarketplace(const MarketplaceOptions& options);

} // namespace lockstep
