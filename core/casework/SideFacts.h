#pragma once

// This file finds what side tables say of the accounts and products behind some reviews: that the accounts
// signed up together or just before they wrote, and that the products are of one brand. None of it flags
// anyone, since a launch also brings new customers, and a brand has fans.

#include "core/casework/FindingsIndex.h"

namespace lockstep {

/// So many of so many accounts or products, against their share among others.
struct Proportion {
    int count = 0;
    int total = 0;
    double usualShare = 0;
};

struct SideFacts {
    static constexpr int signUpDays = 14;

    /// Each is there only if it is beyond chance. The usual share is that among the same products' other
    /// reviewers.
    std::optional<Proportion> signedUpTogether;
    Period signUps;
    std::optional<Proportion> signedUpJustBefore; ///< their first of these reviews

    /// Of the products, if they have several sellers and most are of one brand. The usual share is the log's.
    std::optional<Proportion> ofOneBrand;
    std::string brandColumn;
    std::string brand;
};

/// The reviews are in the log's order.
SideFacts sideFactsOn(const FindingsIndex& findings, std::span<const int> reviews);

} // namespace lockstep
