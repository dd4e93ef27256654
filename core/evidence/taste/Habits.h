#pragma once

// This file learns how honest accounts behave across a whole log, so that the same behaviour in a group is
// not taken for collusion. TasteDiscount.h has the formula that uses it. The method is Lockstep's own.

#include "core/evidence/timing/ChanceModel.h"

namespace lockstep {

/// What honest accounts do all over a log: how often they go back to a seller, how soon one review follows
/// another, and whether those who come early to one launch come early to the next. All that is learnt from
/// the witnesses, who are all accounts but the suspects, so that no ring vouches for itself or for another.
class Habits {
public:
    /// The suspects are accounts, in any order.
    Habits(const Activity& activity, const ChanceModel& chance, std::span<const int> suspects = {});

    const Activity& activity() const { return m_activity; }
    const ChanceModel& chance() const { return m_chance; }

    /// An account with very many visits is none: it meets every product, and would drown what the rest like.
    bool isWitness(int account) const { return m_isWitness[account]; }

    /// How many times as often as chance a seller's reviewers may be expected to review its other products.
    double loyaltyLift(int seller) const;
    /// Whether the day is in the product's first month. No product is launched in the log's own first month.
    bool isEarly(int product, int day) const;
    /// Whether the day is in the log's own first month, as every day of an undated log is. The log cannot
    /// show whether a product was new then.
    bool hidesLaunches(int day) const;
    /// How many times as often as others an account comes early, if it came early to another product.
    double earlyLift() const { return m_earlyLift; }
    /// The share of a product's fans that comes within some early days, given everyone's. Fans come early,
    /// and a log may have too few to show it, so their odds are taken as five times everyone's.
    static double earlyShareOfFans(double share) { return 5 * share / (1 + 4 * share); }
    /// Between one account's visits. Most people review in spurts, and many only for a while.
    const Gaps& gaps() const { return m_gaps; }

private:
    void learn();
    void learnGaps();

    const Activity& m_activity;
    const ChanceModel& m_chance;
    std::vector<bool> m_isWitness;
    std::vector<int> m_launchDays;   ///< by product
    std::vector<int> m_sellerVisits; ///< by seller
    double m_loyalty =
        0; ///< the share of an account's other visits that go to the same seller, beyond chance
    double m_earlyLift = 1;
    Gaps m_gaps;
};

} // namespace lockstep
