#pragma once

#include "core/log/ReviewLog.h"

namespace lockstep {

/// The ones of a binary tensor: a cell per distinct review, in the order of time. The modes are reviewer,
/// product, seller, rating and week, less those that the log lacks, and then any kept columns that are modes.
struct ReviewTensor {
    struct Mode {
        std::string name;
        int size = 0;
        std::vector<int> rows; ///< each cell's index in this mode
    };

    static constexpr int mostModes = 5 + mostExtraModes;
    static constexpr int reviewerMode = 0;
    static constexpr int productMode = 1;
    static constexpr int ratingRows = 6; ///< whole stars, and 0 for none

    std::vector<Mode> modes;
    int sellerMode = productMode; ///< the product mode, where products stand in for sellers
    std::vector<int> days;        ///< of each cell
    std::vector<int> reviews;     ///< each cell's first

    explicit ReviewTensor(const ReviewLog& log);

    int cellCount() const { return countOf(days); }
    int modeOf(Kind kind) const { return kind == Kind::Seller ? sellerMode : reviewerMode; }
};

} // namespace lockstep
