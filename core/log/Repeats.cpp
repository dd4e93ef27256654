#include "core/log/Repeats.h"

#include "core/base/Parallel.h"
#include "core/base/Sorting.h"
#include "core/log/ImplicitSeller.h"
#include "core/log/RoughDates.h"

#include <cmath>
#include <map>
#include <tuple>

namespace lockstep {
namespace {

std::string_view textOf(const std::vector<std::string>& column, int review)
{
    return column.empty() ? std::string_view() : std::string_view(column[review]);
}

Time timeOf(const ReviewLog& log, int review)
{
    return log.hasDates() ? log.time[review] : 0;
}

/// An export without the time of day has midnight.
bool mayBeAtOnce(const ReviewLog& log, int first, int second)
{
    const Time one = timeOf(log, first);
    const Time other = timeOf(log, second);
    return one == other ||
           (std::abs(dayOf(one) - dayOf(other)) <= daysOfDoubt(roughestOf(log, std::array{first, second})) &&
            (std::min(one, other) % secondsPerDay == 0 || dayOf(one) != dayOf(other)));
}

auto contentsOf(const ReviewLog& log, int review)
{
    const float rating = std::isnan(log.rating[review]) ? -INFINITY : log.rating[review];
    return std::tuple(log.seller[review], rating, textOf(log.reviewId, review), textOf(log.text, review));
}

/// Sorts rows of one account at one time, and marks those that repeat the one before.
void sortAlike(const ReviewLog& log, std::span<const std::uint64_t> fingerprints,
               std::span<std::uint64_t> rows, std::vector<char>& isCopy)
{
    const auto identityOf = [&](std::uint64_t row) {
        return std::tuple(log.product[indexIn(row)], contentsOf(log, indexIn(row)), log.batchOf(indexIn(row)),
                          fingerprints.empty() ? 0 : fingerprints[indexIn(row)]);
    };
    std::ranges::sort(rows, [&](std::uint64_t a, std::uint64_t b) {
        auto comparison = identityOf(a) <=> identityOf(b);
        for (auto extra = log.keptColumns.begin(); comparison == 0 && extra != log.keptColumns.end(); ++extra)
            comparison =
                extra->codes[indexIn(b)] <=> extra->codes[indexIn(a)]; // a repeat's blank cell gives way
        return comparison < 0;
    });
    for (std::size_t place = 1; place < rows.size(); ++place)
        isCopy[indexIn(rows[place])] =
            static_cast<char>(identityOf(rows[place]) == identityOf(rows[place - 1]));
}

std::vector<int> sortedWithoutCopies(const ReviewLog& log, std::span<const std::uint64_t> fingerprints)
{
    static_assert(endOfTime <= std::numeric_limits<std::uint32_t>::max());
    std::vector<std::uint64_t> rows(log.size());
    std::iota(rows.begin(), rows.end(), 0);
    std::vector<std::span<std::uint64_t>> atOnce;
    sortByKey(
        rows, [&](int review) { return static_cast<std::uint32_t>(timeOf(log, review)); },
        [&](std::span<std::uint64_t> tied) { atOnce.push_back(tied); });
    std::vector<char> isCopy(log.size());
    parallelFor(countOf(atOnce), 16, [&](int begin, int end) {
        for (const std::span<std::uint64_t> tied : std::span(atOnce).subspan(begin, end - begin))
            sortByKey(
                tied, [&](int review) { return log.reviewer[review]; },
                [&](std::span<std::uint64_t> alike) { sortAlike(log, fingerprints, alike, isCopy); });
    });
    std::vector<int> order;
    order.reserve(rows.size());
    for (const std::uint64_t row : rows)
        if (isCopy[indexIn(row)] == 0)
            order.push_back(indexIn(row));
    return order;
}

/// Finds the older versions of reviews.
class Versions {
public:
    Versions(ReviewLog& log, int newBatch)
        : m_log(log), m_isOlder(log.size()), m_newBatch(newBatch), m_isRough(precisionsOf(log) != nullptr)
    {
        const Groups byReviewer(log.reviewer, log.count(Kind::Reviewer));
        std::vector<int> reviews;
        for (int reviewer = 0; reviewer < byReviewer.size(); ++reviewer) {
            reviews.assign(byReviewer[reviewer].begin(), byReviewer[reviewer].end());
            std::ranges::sort(reviews, std::greater(), [&](int review) {
                return std::tuple(log.product[review], dayToCompare(review), log.batchOf(review), review);
            });
            forEachRun(
                reviews, [&](int review) { return log.product[review]; },
                [this](std::span<const int> pair) {
                    if (pair.size() > 1)
                        compare(pair);
                });
        }
    }

    bool isOlder(int review) const { return m_isOlder[review]; }
    int edited() const { return m_edited; }

private:
    /// Rough dates of one review differ from export to export, so then all of a pair's rows are compared.
    int dayToCompare(int review) const { return m_isRough ? 0 : dayOf(timeOf(m_log, review)); }

    /// The rows of one account and one product, newest first.
    void compare(std::span<const int> reviews)
    {
        std::map<std::string, int, std::less<>> byId;
        std::vector<int> onThisDay; // those of the new batch that have met no older version yet
        for (const int review : reviews) {
            const std::string id(textOf(m_log.reviewId, review));
            if (!onThisDay.empty() && dayToCompare(onThisDay.front()) != dayToCompare(review))
                onThisDay.clear();
            if (const auto named = byId.find(id); !id.empty() && named != byId.end()) {
                absorb(named->second, review);
                std::erase(onThisDay, named->second);
            } else if (const auto newer = closestTo(review, onThisDay); newer != onThisDay.end()) {
                absorb(*newer, review);
                byId.emplace(id, *newer);
                onThisDay.erase(newer);
            } else {
                byId.emplace(id, review);
                if (m_newBatch > 0 && m_log.batchOf(review) == m_newBatch)
                    onThisDay.push_back(review);
            }
        }
    }

    /// Of those that may be a later version: one that says the same, or else the first.
    std::vector<int>::iterator closestTo(int review, std::vector<int>& candidates) const
    {
        const auto mayFollow = [&](int other) {
            return m_log.batchOf(other) > m_log.batchOf(review) && mayBeAtOnce(m_log, other, review) &&
                   (textOf(m_log.reviewId, other).empty() || textOf(m_log.reviewId, review).empty());
        };
        const auto same = std::ranges::find_if(
            candidates, [&](int other) { return mayFollow(other) && !isEdit(other, review); });
        return same != candidates.end() ? same : std::ranges::find_if(candidates, mayFollow);
    }

    bool isRerated(int newer, int older) const
    {
        return std::abs(m_log.rating[newer] - m_log.rating[older]) > 0;
    }

    bool isEdit(int newer, int older) const
    {
        const std::string_view before = textOf(m_log.text, older);
        const std::string_view after = textOf(m_log.text, newer);
        return !mayBeAtOnce(m_log, newer, older) || isRerated(newer, older) ||
               (!before.empty() && !after.empty() && before != after);
    }

    void absorb(int newer, int older)
    {
        m_isOlder[older] = true;
        if (isEdit(newer, older) && m_log.batchOf(newer) == m_newBatch && m_log.batchOf(older) < m_newBatch)
            ++m_edited;
        // A text that another export cut short is no new evidence.
        if (!isRerated(newer, older) && !m_log.batch.empty())
            m_log.batch[newer] = std::min(m_log.batch[newer], m_log.batch[older]);
        if (m_log.sellerIds[m_log.seller[newer]].starts_with(implicitSellerPrefix))
            m_log.seller[newer] = m_log.seller[older];
        if (std::isnan(m_log.rating[newer]))
            m_log.rating[newer] = m_log.rating[older];
        for (std::vector<std::string>* texts : {&m_log.text, &m_log.reviewId})
            if (!texts->empty() && (*texts)[newer].empty())
                (*texts)[newer] = (*texts)[older];
        const bool takesDate = precisionOf(m_log, older) < precisionOf(m_log, newer);
        if (takesDate)
            m_log.time[newer] = m_log.time[older];
        for (KeptColumn& extra : m_log.keptColumns)
            if (extra.name == precisionColumn ? takesDate : extra.valueOf(newer).empty())
                extra.codes[newer] = extra.codes[older];
    }

    ReviewLog& m_log;
    std::vector<bool> m_isOlder;
    int m_newBatch;
    bool m_isRough;
    int m_edited = 0;
};

template <typename T>
void keepInOrder(std::vector<T>& column, std::span<const int> order)
{
    std::vector<T> kept(column.empty() ? 0 : order.size());
    for (std::size_t place = 0; place < kept.size(); ++place)
        kept[place] = std::move(column[order[place]]);
    column = std::move(kept);
}

void keepOnly(ReviewLog& log, std::span<const int> order)
{
    const auto keep = [&](auto&... columns) { inParallel({[&] { keepInOrder(columns, order); }...}); };
    keep(log.reviewer, log.product, log.seller, log.rating, log.time, log.text, log.reviewId, log.batch);
    for (KeptColumn& extra : log.keptColumns)
        keep(extra.codes);
}

} // namespace

int sortAndMerge(ReviewLog& log, int newBatch, std::span<const std::uint64_t> fingerprints)
{
    keepOnly(log, sortedWithoutCopies(log, fingerprints));
    if (log.reviewId.empty() && newBatch == 0)
        return 0;
    const Versions versions(log, newBatch);
    keepOnly(log, filtered(indicesUpTo(log.size()), [&](int review) { return !versions.isOlder(review); }));
    if (log.hasDates() && precisionsOf(log) != nullptr) // some may have taken a more exact date
        keepOnly(log, sortedWithoutCopies(log, {}));
    return versions.edited();
}

} // namespace lockstep
