#pragma once

// Accounts that share a value, such as a device or a text, are evidence only if they also crowd on a few
// sellers. A kiosk, a carrier's IP address and a popular joke are shared by many, and crowd on nobody.
//
// By chance, a review goes to a seller with that seller's share p of the reviews of its three months, less
// those under suspicion. So a launch surprises nobody, and a fraud does not become its own baseline as it
// grows. If k of a value's n accounts are at a seller where chance would bring e, the evidence is
//
//     k ln(k/e) + (n − k) ln((n − k)/(n − e)) − ln(1/p),
//
// whose last term is the cost of naming that seller. An account counts at one seller only.

#include "core/log/Activity.h"
#include "core/project/Clue.h"

namespace lockstep {

/// Three or more accounts that have one value, and take one side on one target.
struct Knot {
    /// A seller or, in a log that is mostly one shop's, one of that shop's products.
    int target = 0;
    Polarity polarity = Polarity::Praise;
    int accounts = 0;
    int dissenting = 0;       ///< reviews of the target with the value that take another side, or none
    std::vector<int> reviews; ///< in the log's order
};

/// The reviews that have one value.
struct Sharing {
    std::vector<int> reviews; ///< in the log's order
    int accounts = 0;
    std::vector<Knot> knots; ///< largest first
};

/// How far a value's accounts crowd on a few targets, on one side.
struct Concentration {
    std::vector<const Knot*> knots;
    int accounts = 0;
    double expected = 0; ///< accounts that chance would bring to those targets
    double evidence = 0;

    std::vector<int> reviews() const;
};

class Crowding {
public:
    /// How anonymous reviews count. Each has an account of its own, but those with one trace may well be one
    /// customer's, and those with one text on one day may be of one order.
    enum class Guests : std::uint8_t { AsOne, OnceADay };

    Crowding(const Activity& activity, Guests guests);

    int targetCount() const { return m_ofTargets.size(); }
    int targetOf(int review) const { return m_targets[review]; }
    std::span<const int> reviewsOf(int target) const { return m_ofTargets[target]; }
    /// How many people wrote the reviews, at least.
    int countAuthors(std::span<const int> reviews) const;

    /// It leaves out testers' reviews. Any thread may call it.
    Sharing sharingOf(std::vector<int> reviews) const;
    /// Takes the knots that hold much of their value out of the baseline. Call it once, before weighing.
    void suspect(std::span<const Sharing> all);

    /// Of the side on which the value crowds most. It has no knots unless they hold half of the value's
    /// accounts.
    Concentration weigh(const Sharing& sharing) const;
    /// The target's reviews that are under no suspicion, in the log's order.
    std::span<const int> ordinaryReviewsOf(int target) const { return m_ordinaryOfTargets[target]; }

    /// Whether the knots' value also turns up in so many other ratings of their targets that it must be
    /// customers' own, as is a shop's tablet. Returns that decisive clue.
    std::optional<Clue> mixedRatingsIn(std::span<const Knot* const> knots) const;

private:
    std::int64_t authorOf(int review) const;
    double shareOf(int target, int review) const;

    const Activity& m_activity;
    const ReviewLog& m_log;
    Guests m_guests;
    std::vector<int> m_targets;
    Groups m_ofTargets;
    Groups m_ordinaryOfTargets;
    std::vector<int> m_ordinary;
    double m_praiseShare = 0;
};

} // namespace lockstep
