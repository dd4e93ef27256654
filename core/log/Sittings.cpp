#include "core/log/Sittings.h"

#include "core/base/Parallel.h"

#include <tuple>

namespace lockstep {
namespace {

constexpr Time longestPause = 3600;
/// So many accounts never share one order of one shop, so their value is a placeholder such as "unknown".
constexpr int accountsOfAPlaceholder = 4;
constexpr int noOrder = -1;

/// An order never ties two sellers together, or a paid review would implicate the rest of its basket. A log
/// without sellers is taken as one shop's.
int shopOf(const ReviewLog& log, int review)
{
    return log.hasSellers ? log.seller[review] : 0;
}

/// Each review's order, or nothing if the log has no such column.
std::vector<int> ordersOf(const ReviewLog& log)
{
    const KeptColumn* column = log.columnOf(KeptColumn::Role::Order);
    if (column == nullptr)
        return {};
    std::vector<int> orders = column->codes;
    const Groups byOrder(column->codes, countOf(column->values));
    std::vector<std::pair<int, int>> buyers; // shop, account
    for (int order = 0; order < byOrder.size(); ++order) {
        buyers.clear();
        for (const int review : byOrder[order])
            buyers.emplace_back(shopOf(log, review), log.reviewer[review]);
        sortUnique(buyers);
        bool isPlaceholder = column->values[order].empty();
        for (int last = accountsOfAPlaceholder - 1; last < countOf(buyers); ++last)
            isPlaceholder |= buyers[last].first == buyers[last + 1 - accountsOfAPlaceholder].first;
        if (isPlaceholder)
            for (const int review : byOrder[order])
                orders[review] = noOrder;
    }
    return orders;
}

/// A union-find over the reviews. Threads may share it, as long as each works on other accounts.
class Sittings {
public:
    explicit Sittings(const ReviewLog& log) : m_log(log), m_parents(indicesUpTo(log.size())) {}

    /// Sorts the reviews by key and time, and joins each to the one before if the keys agree and `belongs`.
    template <typename Key, typename Belongs>
    void joinBy(std::span<int> reviews, Key key, Belongs belongs)
    {
        std::ranges::sort(reviews, {}, [&](int review) { return std::pair(key(review), review); });
        for (int place = 1; place < countOf(reviews); ++place)
            if (const int earlier = reviews[place - 1], later = reviews[place];
                key(earlier) == key(later) && belongs(earlier, later))
                join(earlier, later);
    }

    std::vector<int> finish()
    {
        for (int review = 0; review < m_log.size(); ++review)
            m_parents[review] = root(review);
        return std::move(m_parents);
    }

private:
    int root(int review)
    {
        while (m_parents[review] != review)
            review = m_parents[review] = m_parents[m_parents[review]];
        return review;
    }

    void join(int one, int other)
    {
        const auto [first, second] = std::ranges::minmax({root(one), root(other)}, {}, [&](int review) {
            return std::pair(m_log.product[review], review);
        });
        m_parents[second] = first;
    }

    const ReviewLog& m_log;
    std::vector<int> m_parents;
};

} // namespace

std::vector<int> findSittings(const ReviewLog& log, const Groups& reviewsByAccount,
                              std::span<const int> listings, const Progress& progress)
{
    const std::vector<int> orders = ordersOf(log);
    const auto bySeller = [&](int review) { return std::pair(log.seller[review], log.polarity(review)); };
    const auto byOrder = [&](int review) {
        return std::tuple(orders[review], shopOf(log, review), log.polarity(review));
    };
    const auto byCopy = [&](int review) {
        return std::tuple(listings[log.product[review]], log.day(review), log.wholeStars(review));
    };

    Sittings sittings(log);
    parallelFor(reviewsByAccount.size(), 4096, [&](int begin, int end) {
        progress.throwIfStopped();
        std::vector<int> own;
        for (int account = begin; account < end; ++account) {
            own.assign(reviewsByAccount[account].begin(), reviewsByAccount[account].end());
            sittings.joinBy(own, bySeller, [&](int earlier, int later) {
                return !log.hasDates() || log.time[later] - log.time[earlier] <= longestPause;
            });
            sittings.joinBy(own, byCopy, [](int, int) { return true; });
            if (!orders.empty())
                sittings.joinBy(own, byOrder, [&](int review, int) { return orders[review] != noOrder; });
        }
    });
    return sittings.finish();
}

} // namespace lockstep
