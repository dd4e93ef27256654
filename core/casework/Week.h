#pragma once

// This file sums up a team's work since some day, and what is left of it.

#include "core/casework/Subject.h"
#include "core/casework/Workbench.h"

namespace lockstep {

struct Week {
    /// An analyst's decisions that are in force. One on a list counts once.
    struct Output {
        int abusive = 0;
        int cleared = 0;
        int needsMore = 0;
        int reviewed = 0; ///< colleagues' verdicts, confirmed or returned
        int other = 0;

        int total() const { return abusive + cleared + needsMore + reviewed + other; }
    };
    /// The verdicts on flagged sellers and on rings that had one kind of evidence.
    struct Outcome {
        int abusive = 0;
        int cleared = 0;
    };
    /// The backlog is counted up to each of these ages, in days. Two more counts follow: the older ones, and
    /// those whose age is not known.
    static constexpr std::array ages{2, 7, 30};

    Period days;

    /// Own cases that were started in these days, and the rings and sellers that the last appended reviews
    /// brought or added to.
    std::vector<Subject> newCases;
    std::vector<Subject> grownCases;
    std::map<std::string, Output> analysts;
    std::map<std::string, Outcome> outcomes; ///< by the clue's key
    std::map<int, int> removedByDay;         ///< reviews whose removal a verdict confirmed
    int restored = 0;

    // These are of the whole project, as it stands.
    std::array<int, ages.size() + 2>
        backlog{};             ///< flagged sellers and own cases that have no verdict, or need more
    std::optional<int> oldest; ///< in days
    int awaitingReview = 0;
    int openAppeals = 0;
    int disputes = 0;

    int removed() const;
    int backlogSize() const { return std::reduce(backlog.begin(), backlog.end()); }
};

/// From the day `since`, or else for the last seven days. Throws InputError if the project has not been
/// analysed.
Week weekOf(const Workbench& bench, Time now, std::optional<int> since = {});

} // namespace lockstep
