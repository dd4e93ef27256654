#pragma once

#include "core/casework/CaseScope.h"

namespace lockstep {

/// A case's timeline draws these counts of reviews, in at most about 200 days, weeks, months or quarters.
struct ReviewVolume {
    struct Bin {
        Period days;
        std::array<int, 6> byStars{}; ///< the first are those without a rating
        int suspect = 0;
        double usual = 0; ///< at the pace of the other reviews in the half-years either side

        int total() const { return std::reduce(byStars.begin(), byStars.end()); }
    };

    std::string unit; ///< "day", "week", "month" or "quarter"
    int products = 0;
    std::vector<Bin> bins; ///< none without dates
};

/// Of the scope's context: around its suspect reviews or, without any or on request, from first to last.
ReviewVolume volumeOf(const ReviewLog& log, const CaseScope& scope, bool wholeHistory);

} // namespace lockstep
