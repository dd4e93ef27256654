#include "core/data/Repeats.h"

#include "core/data/StandIn.h"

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
bool mayBeAtOnce(Time one, Time other)
{
    return one == other || (dayOf(one) == dayOf(other) && std::min(one, other) % secondsPerDay == 0);
}

auto contentsOf(const ReviewLog& log, int review)
{
    const float rating = std::isnan(log.rating[review]) ? -INFINITY : log.rating[review];
    return std::tuple(log.seller[review], rating, textOf(log.reviewId, review), textOf(log.text, review));
}

/// It is sorted by value, since comparing through the columns would miss the cache at every step.
struct Key {
    Time time = 0;
    int reviewer = 0;
    int product = 0;
    int review = 0;

    auto leading() const { return std::tie(time, reviewer, product); }
};

std::vector<int> sortedWithoutCopies(const ReviewLog& log)
{
    std::vector<Key> keys(log.size());
    for (int review = 0; review < log.size(); ++review)
        keys[review] = {timeOf(log, review), log.reviewer[review], log.product[review], review};
    std::ranges::sort(keys, [&](const Key& a, const Key& b) {
        if (a.leading() != b.leading())
            return a.leading() < b.leading();
        auto comparison = std::pair(contentsOf(log, a.review), log.batchOf(a.review)) <=>
                          std::pair(contentsOf(log, b.review), log.batchOf(b.review));
        for (auto extra = log.extras.begin(); comparison == 0 && extra != log.extras.end(); ++extra)
            comparison = extra->codes[b.review] <=> extra->codes[a.review]; // a repeat's blank cell gives way
        return comparison < 0;
    });
    const auto copies = std::ranges::unique(keys, [&](const Key& a, const Key& b) {
        return a.leading() == b.leading() && contentsOf(log, a.review) == contentsOf(log, b.review) &&
               log.batchOf(a.review) == log.batchOf(b.review);
    });
    std::vector<int> order(copies.begin() - keys.begin());
    std::ranges::transform(keys.begin(), copies.begin(), order.begin(), &Key::review);
    return order;
}

/// Finds the older versions of reviews.
class Versions {
public:
    Versions(ReviewLog& log, int newBatch) : m_log(log), m_isOlder(log.size()), m_newBatch(newBatch)
    {
        const Groups byReviewer(log.reviewer, log.count(Kind::Reviewer));
        std::vector<int> reviews;
        for (int reviewer = 0; reviewer < byReviewer.size(); ++reviewer) {
            reviews.assign(byReviewer[reviewer].begin(), byReviewer[reviewer].end());
            std::ranges::sort(reviews, std::greater(), [&](int review) {
                return std::tuple(log.product[review], dayOf(timeOf(log, review)), log.batchOf(review),
                                  review);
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
    /// The rows of one account and one product, newest first.
    void compare(std::span<const int> reviews)
    {
        std::map<std::string, int, std::less<>> byId;
        std::vector<int> onThisDay; // those of the new batch that have met no older version yet
        for (const int review : reviews) {
            const std::string id(textOf(m_log.reviewId, review));
            if (!onThisDay.empty() && dayOf(timeOf(m_log, onThisDay.front())) != dayOf(timeOf(m_log, review)))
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
            return m_log.batchOf(other) > m_log.batchOf(review) &&
                   mayBeAtOnce(timeOf(m_log, other), timeOf(m_log, review)) &&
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
        return !mayBeAtOnce(timeOf(m_log, newer), timeOf(m_log, older)) || isRerated(newer, older) ||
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
        if (m_log.sellerIds[m_log.seller[newer]].starts_with(standInPrefix))
            m_log.seller[newer] = m_log.seller[older];
        if (std::isnan(m_log.rating[newer]))
            m_log.rating[newer] = m_log.rating[older];
        for (std::vector<std::string>* texts : {&m_log.text, &m_log.reviewId})
            if (!texts->empty() && (*texts)[newer].empty())
                (*texts)[newer] = (*texts)[older];
        for (ExtraColumn& extra : m_log.extras)
            if (extra.valueOf(newer).empty())
                extra.codes[newer] = extra.codes[older];
    }

    ReviewLog& m_log;
    std::vector<bool> m_isOlder;
    int m_newBatch;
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
    const auto keep = [&](auto&... columns) { (keepInOrder(columns, order), ...); };
    keep(log.reviewer, log.product, log.seller, log.rating, log.time, log.text, log.reviewId, log.batch);
    for (ExtraColumn& extra : log.extras)
        keep(extra.codes);
}

} // namespace

int sortAndMerge(ReviewLog& log, int newBatch)
{
    keepOnly(log, sortedWithoutCopies(log));
    if (log.reviewId.empty() && newBatch == 0)
        return 0;
    const Versions versions(log, newBatch);
    keepOnly(log, filtered(indicesUpTo(log.size()), [&](int review) { return !versions.isOlder(review); }));
    return versions.edited();
}

} // namespace lockstep
