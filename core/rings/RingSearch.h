#pragma once

#include "core/base/Progress.h"
#include "core/rings/Growth.h"
#include "core/rings/Innocence.h"

namespace lockstep {

/// The candidate with its reviews, and with an explanation if it fails the tests of a ring.
Ring tested(const Activity& activity, const Candidate& candidate);

/// The one procedure between any detector's proposals and the reported rings: it grows each proposal, tests
/// the result, and keeps each group once however often that is found.
class RingSearch {
public:
    RingSearch(const Activity& activity, const ChanceModel& chance);

    /// The proposals of one lead stand together, strongest first. Throws Stopped, and keeps what it had found
    /// by then.
    void consider(const std::string& proposer, const std::vector<Proposal>& proposals,
                  const Progress& progress);

    /// The rings, and then the groups that failed the tests, each strongest first.
    std::vector<Ring> groups() const;
    /// The same apart, with the twin listings after the groups that failed.
    Patterns patterns() const;

    /// The proposals that first led to each of the rings, in the same order.
    std::vector<Proposal> fruitfulProposals() const;

private:
    struct Found {
        Ring group;
        std::vector<int> hits; ///< indices into the activity's visits
        Proposal origin;
    };

    void growAll(const std::string& proposer, std::span<const Proposal> proposals, const Growth& growth,
                 const Progress& progress);

    void removeDuplicates();

    const Activity& m_activity;
    Growth m_campaigns;
    Growth m_drips;
    std::vector<Found> m_found; ///< the rings, then the explained groups
};

} // namespace lockstep
