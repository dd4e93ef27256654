#pragma once

#include "core/base/Progress.h"
#include "core/evidence/GroupTest.h"
#include "core/evidence/Patterns.h"
#include <memory>

namespace lockstep {

/// The one procedure between any detector's proposals and the reported rings: it grows each proposal, weighs
/// and tests the result, and keeps each group once however often that is found.
class RingSearch {
public:
    /// It learns the log's habits and how high chance reaches from the groups that it finds.
    RingSearch(const Activity& activity, const ChanceModel& chance);
    /// For a few proposals, which are held to what a whole search has learnt.
    RingSearch(const Habits& habits, const ChanceTail& tail);

    /// The proposals of one kind stand together, strongest first. Throws Stopped, and then still has the
    /// groups of the earlier calls.
    void consider(const std::string& proposer, const std::vector<Proposal>& proposals,
                  const Progress& progress);

    /// The rings, and then the groups that failed the tests, each strongest first.
    const std::vector<Ring>& groups() const { return m_groups; }
    /// The same apart, with the sources' own groups.
    Patterns patterns() const;

    /// The proposals that first led to each of the rings, in the same order.
    const std::vector<Proposal>& fruitfulProposals() const { return m_fruitful; }

private:
    struct Found {
        Candidate grown;
        Proposal origin;
        std::vector<std::string> proposers;
        std::shared_ptr<const ExaminedGroup> examined;
        TestedGroup tested;
        std::vector<int> hits; ///< indices into the activity's visits; none until it is tested
    };

    RingSearch(Habits habits, const ChanceTail& tail, bool learns);

    void growAll(const std::string& proposer, std::span<const Proposal> proposals, const Growth& growth,
                 const Progress& progress);
    std::vector<Found> findFrom(const Proposal& proposal, const Growth& growth) const;
    void test(Found& found, const Habits& habits, const ChanceTail& tail) const;
    /// With the clues of its last test.
    void weigh(Found& found, const ChanceTail& tail) const;
    /// Tests the groups again without the rings' accounts among the witnesses, and then against the tail that
    /// their scores show, which it returns.
    ChanceTail retest(std::vector<Found>& all, const Progress& progress) const;
    /// Makes the results from what has been found so far.
    void settle(const Progress& progress);
    void removeDuplicates(std::vector<Found>& all) const;

    const Activity& m_activity;
    Growth m_campaigns;
    Growth m_drips;
    // A group is first tested with these two, as soon as it is found.
    Habits m_firstHabits;
    ChanceTail m_firstTail;
    bool m_learns;
    std::vector<Found> m_found; ///< by that first test: the rings, then the rest

    ChanceTail m_tail;
    std::vector<Ring> m_groups;
    std::vector<Proposal> m_fruitful;
    std::optional<std::vector<Ring>> m_proposed; ///< by the sources, once a whole search has begun
};

} // namespace lockstep
