#include "core/log/Activity.h"

#include "core/base/Parallel.h"
#include "core/base/Sorting.h"
#include "core/base/Text.h"
#include "core/log/Sittings.h"
#include "core/log/Twins.h"

#include <functional>

namespace lockstep {
namespace {

constexpr int mostVisitsPerAccount = 400;
constexpr int mostMetEitherSide = 150;

constexpr int nobody = -1;

/// Sorts one track's visits by day and account. Each account keeps its first, and the rest are nobody's.
void putInOrder(std::span<Activity::Visit> visits)
{
    using Visit = Activity::Visit;
    std::ranges::sort(visits, {}, [](const Visit& visit) { return keyed(visit.account, visit.review); });
    const auto repeats = std::ranges::unique(visits, {}, &Visit::account);
    std::ranges::fill(repeats, Visit{nobody});
    std::ranges::sort(visits.begin(), repeats.begin(), {},
                      [](const Visit& visit) { return keyed(visit.day, visit.account); });
}

/// By a `vine` column, or by that word in place of a verified purchase. Empty if none is.
std::vector<bool> markedAsByTesters(const ReviewLog& log)
{
    std::vector<bool> marked;
    for (const KeptColumn& column : log.keptColumns) {
        const bool isVine = column.role == KeptColumn::Role::Vine;
        if (!isVine && column.name != KeptColumn::verified)
            continue;
        std::vector<bool> isMark;
        isMark.reserve(column.values.size());
        for (const std::string& value : column.values)
            isMark.push_back(lowerCase(value) == "vine" || (isVine && meansYes(value)));
        for (int review = 0; review < log.size(); ++review) {
            if (isMark[column.codes[review]]) {
                marked.resize(log.size());
                marked[review] = true;
            }
        }
    }
    return marked;
}

} // namespace

Activity::Activity(const ReviewLog& log, const Progress& progress)
    : m_log(log), m_sellers(log.productIds.size()), m_byTesters(markedAsByTesters(log))
{
    Groups byTrack;
    inParallel({[&] { m_listings = findListings(log, progress); },
                [&] { m_reviewsByAccount = Groups(log.reviewer, log.count(Kind::Reviewer)); },
                [&] {
                    std::vector<int> tracks(log.size());
                    for (int review = 0; review < log.size(); ++review) {
                        tracks[review] = trackOfReview(review);
                        m_sellers[log.product[review]] = log.seller[review];
                    }
                    byTrack = Groups(tracks, 3 * countOf(m_sellers));
                }});
    m_sittings = findSittings(log, m_reviewsByAccount, m_listings, progress);
    m_visits.resize(log.size());
    progress.throwIfStopped();
    parallelFor(byTrack.size(), 1024, [&](int begin, int end) {
        for (int track = begin; track < end; ++track) {
            const std::span visits =
                std::span(m_visits).subspan(byTrack.offsets[track], byTrack[track].size());
            std::ranges::transform(byTrack[track], visits.begin(), [&](int review) {
                const bool counts = m_sittings[review] == review && !isByTester(review);
                return Visit{counts ? log.reviewer[review] : nobody, track, log.day(review), review};
            });
            putInOrder(visits);
        }
    });
    std::erase_if(m_visits, [](const Visit& visit) { return visit.account == nobody; });
    progress.throwIfStopped();

    std::vector<int> accounts;
    accounts.reserve(m_visits.size());
    m_trackOffsets.assign(3 * m_listings.size() + 1, 0);
    for (const Visit& visit : m_visits) {
        accounts.push_back(visit.account);
        ++m_trackOffsets[visit.track + 1];
    }
    std::partial_sum(m_trackOffsets.begin(), m_trackOffsets.end(), m_trackOffsets.begin());
    m_byAccount = Groups(accounts, log.count(Kind::Reviewer));
}

std::span<const Activity::Visit> Activity::visitsOn(int track) const
{
    return {m_visits.begin() + m_trackOffsets[track], m_visits.begin() + m_trackOffsets[track + 1]};
}

std::span<const Activity::Visit> Activity::visitsOn(int track, int firstDay, int lastDay) const
{
    const auto all = visitsOn(track);
    return {std::ranges::lower_bound(all, firstDay, {}, &Visit::day),
            std::ranges::upper_bound(all, lastDay, {}, &Visit::day)};
}

std::span<const Activity::Visit> Activity::visitsTo(int product) const
{
    return {m_visits.begin() + m_trackOffsets[trackOf(product, Polarity::Praise)],
            m_visits.begin() + m_trackOffsets[trackOf(product + 1, Polarity::Praise)]};
}

MeetingCounter::MeetingCounter(const Activity& activity, int days) : m_activity(activity), m_days(days) {}

const MeetingCounter::Result& MeetingCounter::count(int account)
{
    m_result.repeated.clear();
    m_result.crowds.clear();
    m_met.clear();
    const auto own = m_activity.visitsBy(account);
    if (own.size() < 2)
        return m_result;

    const std::span<const Activity::Visit> visits = m_activity.visits();
    const int step = blockCount(countOf(own), mostVisitsPerAccount);
    for (int i = 0; i < countOf(own); i += step)
        __builtin_prefetch(&visits[own[i]]);
    for (int i = 0; i < countOf(own); i += step) {
        const Activity::Visit& visit = visits[own[i]];
        if (Activity::polarityOf(visit.track) == Polarity::Neutral)
            continue;
        int crowd = 1;
        for (const int way : {-1, 1}) {
            const int last = std::clamp(own[i] + way * mostMetEitherSide, 0, countOf(visits) - 1);
            for (int place = own[i]; place != last; ++crowd) {
                const Activity::Visit& other = visits[place += way];
                if (other.track != visit.track || std::abs(other.day - visit.day) > m_days)
                    break;
                m_met.push_back(other.account);
            }
        }
        m_result.crowds.emplace_back(visit.day, crowd);
    }

    sortNumbers(m_met);
    forEachRun(m_met, std::identity(), [&](std::span<const int> run) {
        if (run.size() > 1)
            m_result.repeated.push_back({run.front(), countOf(run)});
    });
    return m_result;
}

} // namespace lockstep
