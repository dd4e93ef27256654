#pragma once

// This file estimates which of a group's products appeal to the same people, so that fans are not taken for a
// ring. Its measure is the lift of two products: the outsiders who reviewed both, over the number that chance
// would give. TasteDiscount.h takes the lifts off the group's score. The method is Lockstep's own.

#include "core/base/Matrix.h"
#include "core/evidence/taste/Habits.h"
#include "core/evidence/timing/Growth.h"

namespace lockstep {

/// What outsiders show about a group's products: which of them belong together, and how soon after one of
/// them people review another. The outsiders are the witnesses, less the group's members.
///
/// The lift of two products is the number of outsiders who reviewed both, over the number that the chance
/// model expects. Three things stand between that ratio and the truth:
///
/// - Most pairs have few such reviewers. So each is drawn towards the pooled lift of the group's pairs, as a
///   Gamma prior does for a Poisson rate, but never below what its own count clearly shows. Pairs of one
///   seller are pooled apart, and start from the log's loyalty to sellers.
/// - Growth made a member of every fan who came within the slots. Where those hold a share π of all pairs of
///   reviews, the outsiders show only 1 − π of a taste, so a lift that they clearly show is scaled up.
/// - A few outsiders cannot vouch for a crowd. Where they wrote under a third of two products' reviews, the
///   lift is scaled down in proportion.
class Tastes {
public:
    /// The outsiders who reviewed both products of a pair, and how many the chance model expects.
    struct Tally {
        double seen = 0;
        double expected = 0;
        /// The count's variance over its mean. One account that reviewed five products makes ten pairs, and
        /// is still one witness.
        double dispersion = 1;

        /// The ratio that is left if the count was so many standard deviations too high.
        double atLeast(double deviations) const;
        double drawnTowards(double prior) const;
    };

    Tastes(const Habits& habits, const Candidate& candidate);

    /// Sorted. The functions below name a product by its place here.
    const std::vector<int>& products() const { return m_products; }

    const Tally& pair(int one, int other) const { return m_pairs[indexOf(one, other)]; }
    double lift(int one, int other) const { return m_lifts[indexOf(one, other)]; }
    /// Between the two reviews of those who review both products, or two like them.
    const Gaps& gaps(int one, int other) const { return m_gaps[poolOf(one, other)]; }
    /// The outsiders who reviewed at least so many of the products, from 1.
    int withAtLeast(int products) const;

private:
    struct Sighting;
    struct Audience {
        int seller = 0;
        double outsiders = 0; ///< their share of the product's visits
        double inSlot = 0;    ///< the share of its fans that would come within the slot
    };

    std::vector<Sighting> findOutsiders(const Habits& habits, const Candidate& candidate);
    void countPairs(const std::vector<Sighting>& sightings);
    void expectPairs(const ChanceModel& chance, const std::vector<Sighting>& sightings, bool bySay);
    void estimateLifts(const Habits& habits);

    /// 1 for two products of one seller, and otherwise 0.
    int poolOf(int one, int other) const
    {
        return m_audiences[one].seller == m_audiences[other].seller ? 1 : 0;
    }
    std::size_t indexOf(int one, int other) const
    {
        return area(std::max(one, other), countOf(m_products)) + std::min(one, other);
    }

    std::vector<int> m_products;
    std::vector<Audience> m_audiences;
    std::vector<Tally> m_pairs;
    std::vector<Tally> m_votes; ///< the same, with each visit counted by its say
    std::vector<double> m_lifts;
    // By pool.
    std::array<Gaps, 2> m_gaps;
    std::array<double, 2> m_dispersions{};
    std::vector<int> m_withAtLeast;
};

} // namespace lockstep
