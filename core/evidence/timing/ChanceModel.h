#pragma once

// This file is the null model that rings are measured against: it says how often accounts would meet if none
// worked together. A review of quarter q is by account a with the chance
//
//     Σ_t K(q − t) n_a(t) / Σ_t K(q − t) n(t),
//
// where n_a(t) and n(t) count that account's and everyone's visits in quarter t, and K is a Gaussian. The
// model is Lockstep's own.

#include "core/evidence/timing/Gaps.h"
#include "core/log/Activity.h"

namespace lockstep {

/// Who would have written a review by chance: any account, in proportion to how much it reviewed around then.
/// A slot's size is taken as given, so a launch or a sale surprises nobody; only the same accounts turning up
/// in slot after slot does.
///
/// "Around then" is a Gaussian of 15 months. Were it narrow, a large ring in a quiet log would
/// be its own baseline.
class ChanceModel {
public:
    /// A value for each quarter of the log.
    using Profile = std::vector<double>;

    static constexpr int daysPerQuarter = 91;

    explicit ChanceModel(const Activity& activity);

    int quarterOf(int day) const { return (day - m_firstDay) / daysPerQuarter; }
    Profile emptyProfile() const { return Profile(m_everyone.size()); }

    void addVisitsOf(int account, Profile& visits, double weight = 1) const;
    /// The chance that one of these accounts wrote a review of each quarter.
    Profile shareOf(std::span<const int> accounts) const;

    /// Given how many marked reviews each quarter has, the chance that a review of each quarter
    /// is a marked one.
    Profile chanceOfHitting(Profile marked) const;
    /// How many of an account's reviews would be marked ones, given chanceOfHitting().
    double expectedHits(int account, const Profile& chance) const;

    /// The gaps between one account's visits that this model implies.
    const Gaps& gaps() const { return m_gaps; }

private:
    struct Tally {
        int quarter = 0;
        int visits = 0;
    };

    std::span<const Tally> talliesOf(int account) const;

    int m_firstDay;
    Profile m_everyone; ///< smoothed
    Gaps m_gaps;
    std::vector<Tally> m_tallies;
    std::vector<int> m_tallyOffsets{0};
};

} // namespace lockstep
