#pragma once

// This file grows a few suspected accounts into a candidate ring. A slot is a product, a polarity and a
// window of days, and a hit is a member's visit in a slot. Growth alternately chooses the slots and the
// members, by log-likelihood ratios against the ChanceModel. In nats,
//
//     score = Σ evidence of each member + evidence that others stayed away − ln C(N, m) − s ln V,
//
// for m members among N accounts with a second visit, and s slots in a log of V visits. A member's evidence
// is the binomial ratio of its hits (see LikelihoodRatio.h). The method is Lockstep's own.

#include "core/evidence/timing/ChanceModel.h"
#include "core/project/Ring.h"

namespace lockstep {

/// No slot of a campaign is longer. Longer ones make a drip.
inline constexpr int campaignDays = 45;

/// A possible ring while it is grown and tested.
struct Candidate {
    struct Window {
        int track = 0;
        Slot slot; ///< its product is not set yet
    };

    std::vector<Member> members;
    std::vector<Window> windows;
    double score = 0;

    std::vector<int> accounts() const;
    /// Whether most windows are longer than a campaign's.
    bool isDrip() const;
    /// Whether three in four members have four hits or more, and not far fewer than the median one. The
    /// busiest of a crowd are not like that: most of them have only just enough hits to be members.
    bool isDeep() const;
    /// The score counts an account's hits whichever slots they are in, though a hit on a little-known product
    /// says more than one on a best-seller. This is the evidence that it leaves out: the multinomial
    /// likelihood ratio of how the hits are spread, less half the logarithm of each slot's hits for fitting
    /// its share.
    double evidenceOfSpread() const;
    Polarity polarity() const { return Activity::polarityOf(windows.front().track); }
};

/// Turns a few suspected accounts into the group that best explains their meetings.
class Growth {
public:
    /// No slot is longer than `windowDays`.
    Growth(const Activity& activity, const ChanceModel& chance, int windowDays);

    /// Alternately chooses the slots that the members over-hit and the accounts that over-hit the slots. The
    /// slots have this polarity, or else whichever has more evidence.
    Candidate grow(std::vector<int> accounts, std::optional<Polarity> polarity = {}) const;

    /// The candidate itself or, where that scores higher, the separate groups that it is made of.
    std::vector<Candidate> split(Candidate candidate) const;

    /// The figures of just these accounts, which are sorted, in windows that do not overlap. It drops the
    /// windows that fewer than two of them hit, and then the accounts that hit none.
    Candidate recount(std::span<const int> accounts, std::vector<Candidate::Window> windows) const;
    /// Indices into the activity's visits, in order: those of the members inside the windows.
    std::vector<int> hitsOf(const Candidate& candidate) const;

    /// The cost in nats of naming one window among all, and one more account for a group of this size.
    double windowCost() const { return m_windowCost; }
    double accountCost(int members) const;
    /// How much less it costs to name the members among the accounts that are about as busy, than among all.
    double savingByBusyness(const Candidate& candidate) const;

private:
    using Windows = std::vector<Candidate::Window>;

    Windows chooseWindows(std::span<const int> accounts, int fewestHits, double leastEvidence,
                          std::optional<Polarity> wanted) const;
    Candidate::Window bestWindow(std::span<const int> hits, const ChanceModel::Profile& share) const;
    Candidate chooseMembers(Windows windows, int expectedCount) const;
    double costOfNaming(const Candidate& candidate) const;
    void countHits(std::span<const int> accounts, Windows& windows) const;
    /// Chooses the members for fixed windows, and recounts the windows' hits for them.
    Candidate settle(Windows windows, int expectedCount) const;
    std::vector<bool> bisect(const Candidate& candidate) const;
    /// One part of a split, with those of the other's windows that its own accounts over-hit too.
    Candidate withSharedWindows(const Candidate& part, const Candidate& other) const;
    /// The evidence that two parts of a split have together.
    double worthApart(const Candidate& first, const Candidate& second) const;

    const Activity& m_activity;
    const ChanceModel& m_chance;
    int m_windowDays;
    double m_windowCost;
    /// Accounts with a second visit. Members are named among these,
    /// so a flood of one-off accounts hides no ring.
    int m_possibleMembers = 0;
    /// All accounts, by the power of two that their number of visits reaches.
    std::array<int, 32> m_byBusyness{};
};

} // namespace lockstep
