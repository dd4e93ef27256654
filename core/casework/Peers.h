#pragma once

#include "core/casework/FindingsIndex.h"

namespace lockstep {

/// One seller or reviewer beside the hundred unflagged ones that have the most nearly as many reviews.
struct PeerComparison {
    /// All but the mean rating are shares of its reviews.
    enum class Trait { MeanRating, TopRatings, BusiestWeek, OneOffAccounts, InRings };

    struct Measure {
        Trait trait = Trait::MeanRating;
        double own = 0;
        double low = 0; ///< the peers' 10th percentile
        double median = 0;
        double high = 0; ///< their 90th
    };

    int peers = 0;
    int fewestReviews = 0;
    int mostReviews = 0;
    std::vector<Measure> measures; ///< those that the log has the columns for; none without peers
};

PeerComparison compareWithPeers(const FindingsIndex& findings, Entity entity);

/// NaN if none of the reviews has a rating.
double meanRating(const ReviewLog& log, std::span<const int> reviews);

} // namespace lockstep
