#pragma once

#include "core/base/Progress.h"
#include "core/data/ReviewLog.h"

namespace lockstep {

/// A log arranged for asking who reviewed what, and when. Twin listings are merged, and an account's reviews
/// of one listing with one polarity count once, as a visit. It refers to the log, which must outlive it.
class Activity {
public:
    struct Visit {
        int account = 0;
        int track = 0; ///< a listing and a polarity
        int day = 0;
        int review = 0;
    };

    /// Throws Stopped.
    explicit Activity(const ReviewLog& log, const Progress& progress = {});

    const ReviewLog& log() const { return m_log; }
    int accountCount() const { return m_byAccount.size(); }
    int trackCount() const { return countOf(m_trackOffsets) - 1; }

    /// In the order of track, then day.
    const std::vector<Visit>& visits() const { return m_visits; }
    /// Indices into visits().
    std::span<const int> visitsBy(int account) const { return m_byAccount[account]; }
    std::span<const Visit> visitsOn(int track) const;
    /// Both days are included.
    std::span<const Visit> visitsOn(int track, int firstDay, int lastDay) const;
    std::span<const int> reviewsBy(int account) const { return m_reviewsByAccount[account]; }

    int trackOfReview(int review) const;
    static int trackOf(int listing, Polarity polarity) { return 3 * listing + static_cast<int>(polarity); }
    static int listingOf(int track) { return track / 3; }
    static Polarity polarityOf(int track) { return static_cast<Polarity>(track % 3); }

private:
    const ReviewLog& m_log;
    std::vector<int> m_listings;
    std::vector<Visit> m_visits;
    std::vector<int> m_trackOffsets;
    Groups m_byAccount;
    Groups m_reviewsByAccount;
};

/// Counts how often an account meets each other one: on the same listing, with the same polarity, within
/// some days. The work per account is bounded, whatever best-sellers it reviewed. Use one per thread.
class MeetingCounter {
public:
    struct Meeting {
        int account = 0;
        int times = 0;
    };
    struct Result {
        std::vector<Meeting> repeated;           ///< the accounts that it met more than once
        std::vector<std::pair<int, int>> crowds; ///< for each visit looked at, its day and how many were met
    };

    MeetingCounter(const Activity& activity, int days);
    const Result& count(int account);

private:
    const Activity& m_activity;
    int m_days;
    std::vector<int> m_met;
    Result m_result;
};

} // namespace lockstep
