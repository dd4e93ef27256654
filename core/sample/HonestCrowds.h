#pragma once

// Honest people whom the sample marketplace moves in step, so that they look like rings at first sight.

#include "core/base/Random.h"

#include <string>

namespace lockstep {

/// Some accounts, with products and sellers of their own. All three are numbered from 0.
struct HonestCrowd {
    static constexpr std::string_view testers = "testers";

    struct Product {
        int seller = 0;
        int launchDay = 0;
    };
    struct Review {
        int account = 0;
        int product = 0;
        int day = 0;
    };

    std::string name;
    int accounts = 0;
    int reviewsElsewhere = 0; ///< the most that one of its accounts writes
    std::vector<Product> products;
    std::vector<Review> reviews;
};

/// One of each, for a log of so many days, which must be over 600:
///
/// - `fans` buy a niche's launches from four sellers, the keen ones nearly all;
/// - `series` is one seller's four instalments, which people go through until they tire;
/// - `baskets` are a kit of four products that is on sale for a month, and reviewed in one sitting;
/// - `testers` get sixteen sellers' new products first.
std::vector<HonestCrowd> makeHonestCrowds(int days, RandomStream& random);

} // namespace lockstep
