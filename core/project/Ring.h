#pragma once

#include "core/log/ReviewLog.h"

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

/// How a group compares with the other reviewers of its products. The two parts' evidence, in nats, adds up
/// to its score. All counts are of visits, so a sitting counts once.
struct Weighing {
    /// Two products, and the outsiders who reviewed both.
    struct Pair {
        int product = 0;
        int otherProduct = 0;
        int seen = 0;
        double expected = 0;

        bool operator==(const Pair&) const = default;
    };
    /// Whether it is surprising that these accounts chose these products.
    struct Who {
        double evidence = 0;
        int outsiders = 0; ///< the accounts that reviewed any of them, but for its own and the rings'
        int pairs = 0;     ///< how often an outsider reviewed two
        double expectedPairs = 0;
        Pair closest; ///< the two that most clearly belong together; nobody saw them if none do

        bool operator==(const Who&) const = default;
    };
    /// Whether, given that, it is surprising that they came within the slots.
    struct When {
        double evidence = 0;
        int byMembers = 0; ///< reviews of these products with the group's polarity, at any time
        int byOthers = 0;

        bool operator==(const When&) const = default;
    };

    Who who;
    When when;
    double falseRings = 0; ///< how many groups as strong chance would give in the log

    bool operator==(const Weighing&) const = default;
};

/// Why a group that acts in step is not called a ring.
enum class Explanation { None, TwinListings, Regulars, SharedTaste, FewAccounts, Warning, Testers };

/// The word for an explanation in tables and in project files.
inline constexpr std::array explanationKeys{
    "", "twin-listings", "regulars", "shared-taste", "few-accounts", "warning", "testers"};

inline std::string keyOf(Explanation explanation)
{
    return explanationKeys.at(static_cast<std::size_t>(explanation));
}

/// Accounts that reviewed the same products at the same times far more often than chance allows: a ring or,
/// with an explanation, an innocent pattern.
struct Ring {
    Polarity polarity = Polarity::Praise;
    double score = 0; ///< the evidence less the cost of naming the members and the slots, in nats
    double lift = 0;  ///< how many times busier than usual its median slot is; 0 without dates
    Explanation explanation = Explanation::None;
    std::vector<Member> members; ///< in the order of the reviewers
    std::vector<Slot> campaign;
    std::vector<int> reviews; ///< the members' reviews in the slots, in the log's order
    std::vector<std::string> proposers;
    std::string id; ///< the same in every analysis of a project
    /// None for twin listings and marked testers, nor in findings of project format 1.
    std::optional<Weighing> weighing;
    // These two come from analysts' decisions, and are not stored with the findings.
    bool isCorrected = false;
    bool isCleared = false;

    bool operator==(const Ring&) const = default;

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
