#pragma once

#include "core/data/Ring.h"
#include "core/rings/ChanceModel.h"

namespace lockstep {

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

    const Activity& m_activity;
    const ChanceModel& m_chance;
    int m_windowDays;
    double m_windowCost; ///< of naming one window among all, in nats
    /// Accounts with a second visit. Members are named among these, so a flood of one-off accounts hides no
    /// ring.
    int m_possibleMembers = 0;
};

} // namespace lockstep
