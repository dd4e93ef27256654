#pragma once

// This file defines a ring of accounts, with its members and the products and days that it worked on, and the
// proposals that rings are grown from.

#include "core/log/ReviewLog.h"
#include "core/project/Clue.h"

#include <functional>

namespace lockstep {

/// A product and a window of days in which a ring reviewed it.
struct Slot {
    int product = 0;
    int firstDay = 0;
    int lastDay = 0;
    int hits = 0;        ///< reviews by the ring's members
    int reviews = 0;     ///< reviews of the ring's polarity by anyone
    double expected = 0; ///< hits that chance would give if nobody had tastes
    double evidence = 0; ///< log-likelihood ratio of the hits, in nats

    bool operator==(const Slot&) const = default;
};

struct Member {
    int reviewer = 0;
    int hits = 0;    ///< slots that it reviewed
    int reviews = 0; ///< anywhere
    double expected = 0;
    double evidence = 0;

    bool operator==(const Member&) const = default;
};

/// Accounts that act together far more than chance allows, by their timing, their traces or their texts: a
/// ring or, with an explanation, an innocent pattern.
struct Ring {
    Polarity polarity = Polarity::Praise;
    double score = 0;            ///< the evidence less the cost of naming the members and the slots, in nats
    double lift = 0;             ///< how many times busier than usual its median slot is; 0 without dates
    std::string explanation;     ///< the key of the clue that shows it to be innocent; empty for a ring
    std::vector<Member> members; ///< in the order of the reviewers
    std::vector<Slot> campaign;
    std::vector<int> reviews; ///< the members' reviews in the slots, in the log's order
    std::vector<std::string> proposers;
    std::string id; ///< the same in every analysis of a project
    std::vector<Clue> clues;
    /// How many groups as strong chance would give in the log. Twin listings and marked testers have no such
    /// figure, and nor have findings of project format 1.
    std::optional<double> falseRings;
    // These come from analysts' decisions, and are not stored with the findings.
    bool isCorrected = false;
    bool isCleared = false;
    bool isClearedWithSellers = false; ///< all that it praises are cleared, which clears its accounts too

    bool operator==(const Ring&) const = default;

    bool isRing() const { return explanation.empty(); }

    /// Whether its accounts meet in slots. A group that only traces or texts tie together does not.
    bool isTimed() const { return findClue(clues, clues::sameWindow) != nullptr; }

    /// Whether the product only hosts its text. Nothing but a text ties the accounts, and that is too small a
    /// part of the product's reviews to be worth buying.
    bool isBystander(int product) const
    {
        return !isTimed() && findClue(clues, clues::sameText) != nullptr &&
               std::ranges::all_of(clues, [&](const Clue& clue) {
                   return clue.weight <= 0 || clue.key == clues::upheld ||
                          (clue.key == clues::sameText && placeIn(clue.products, product));
               });
    }
    /// Whether its reviews of the product speak against that one's seller.
    bool blamesSellerOf(int product) const { return polarity != Polarity::Attack && !isBystander(product); }

    /// "praise" or "attack"; twin listings and marked testers are "mixed".
    std::string kindName() const
    {
        return std::array{"praise", "attack", "mixed"}.at(static_cast<std::size_t>(polarity));
    }

    /// The sum of a figure over the members, or over the slots.
    template <typename T>
    T total(T Member::* figure) const
    {
        return std::transform_reduce(members.begin(), members.end(), T(), std::plus(), std::mem_fn(figure));
    }
    template <typename T>
    T total(T Slot::* figure) const
    {
        return std::transform_reduce(campaign.begin(), campaign.end(), T(), std::plus(), std::mem_fn(figure));
    }

    /// The distinct values that a column of the log takes in this ring's reviews.
    std::vector<int> distinct(const std::vector<int>& column) const
    {
        return distinctValues(column, reviews);
    }
};

/// What a ring or a pattern is recognised by, in the user's own ids, each list sorted.
struct RingOutline {
    std::string id;
    Polarity polarity = Polarity::Praise;
    std::vector<std::string> reviewers;
    std::vector<std::string> products;

    bool operator==(const RingOutline&) const = default;
};

/// What led a detector to some accounts, which says how to grow them.
enum class SeedKind {
    Meetings,     ///< they meet within days
    Crowds,       ///< they wrote bursts that share reviewers
    SlowMeetings, ///< they review the same products within months
    Block,        ///< they are a dense block of a tensor, at any pace
};

/// Reviewers that a detector suspects of working together.
struct Proposal {
    std::vector<int> reviewers;
    SeedKind kind = SeedKind::Block;

    bool operator==(const Proposal&) const = default;
};

} // namespace lockstep
