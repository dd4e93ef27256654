#pragma once

#include "core/base/Progress.h"
#include "core/log/ReviewLog.h"

namespace lockstep {

/// A log arranged for asking who reviewed what, and when. A sitting (see Sittings.h) counts once, as a visit,
/// and so do all of an account's reviews of one product with one polarity. It refers to the log, which must
/// outlive it.
class Activity {
public:
    struct Visit {
        int account = 0;
        int track = 0; ///< a product and a polarity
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
    /// With any polarity.
    std::span<const Visit> visitsTo(int product) const;
    std::span<const int> reviewsBy(int account) const { return m_reviewsByAccount[account]; }

    /// That of its last review, if it has several.
    int sellerOf(int product) const { return m_sellers[product]; }
    /// The first of the product's twins, which is usually the product itself.
    int listingOf(int product) const { return m_listings[product]; }
    /// The review that stands for this one's sitting, which is usually the review itself.
    int sittingOf(int review) const { return m_sittings[review]; }

    /// Whether the log marks the review as written for a tester programme. Such a review is no visit.
    bool isByTester(int review) const { return marksTesters() && m_byTesters[review]; }
    bool marksTesters() const { return !m_byTesters.empty(); }

    int trackOfReview(int review) const { return trackOf(m_log.product[review], m_log.polarity(review)); }
    static int trackOf(int product, Polarity polarity) { return 3 * product + static_cast<int>(polarity); }
    static int productOf(int track) { return track / 3; }
    static Polarity polarityOf(int track) { return static_cast<Polarity>(track % 3); }

private:
    const ReviewLog& m_log;
    std::vector<int> m_listings;
    std::vector<int> m_sellers;
    std::vector<Visit> m_visits;
    std::vector<int> m_trackOffsets;
    Groups m_byAccount;
    Groups m_reviewsByAccount;
    std::vector<int> m_sittings;
    std::vector<bool> m_byTesters; ///< empty if no review is marked
};

/// Counts how often an account meets each other one: on the same product, with the same polarity, within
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
