#pragma once

// The frauds of the sample in which no two accounts meet again and again.

#include "core/base/Random.h"
#include "core/sample/Marketplace.h"

namespace lockstep {

/// A review that is added to a made-up log. What is empty is filled in as for an honest one.
struct AddedReview {
    std::string reviewer;
    int like = 0; ///< a review of the log, whose product and seller it has
    int day = 0;
    std::string device;
    std::string address;
    std::string text;
};

struct QuietFrauds {
    std::vector<AddedReview> reviews;
    std::vector<PlantedRing> truth; ///< with the names below for tactics
};

namespace frauds {
inline constexpr const char* deviceFarm = "device farm";
inline constexpr const char* oneAddress = "one address";
inline constexpr const char* script = "script";
inline constexpr const char* selfDealing = "self-dealing";
inline constexpr const char* returning = "returning accounts";
inline constexpr const char* openMarket = "open market";
} // namespace frauds

/// One of each, at sellers that have no other part in the marketplace, as far as it has such sellers.
QuietFrauds plantQuietFrauds(const Marketplace& marketplace, RandomKey key);

} // namespace lockstep
