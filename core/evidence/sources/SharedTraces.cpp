// Accounts that share a device, an address or another trace, and crowd on a few sellers (see
// crowding/Crowding.h).
//
// A household does that too, and makes one choice. So a value's first six accounts count as one. A farm that
// keeps each of its devices as small as a household is found by the number of those at one seller.
#include "core/base/LikelihoodRatio.h"
#include "core/base/Parallel.h"
#include "core/base/Random.h"
#include "core/evidence/Source.h"
#include "core/evidence/crowding/Joining.h"

#include <set>

namespace lockstep {
namespace {

constexpr int largestHousehold = 6;

/// Whether the column tells people apart. One that most reviews fill does not if it has only a few values,
/// such as kinds of phone, or if it has one value for each product, and so describes the shop.
bool identifiesPeople(const ReviewLog& log, const KeptColumn& column)
{
    constexpr int fewestValues = 20;
    std::vector<int> firstReviews(log.productIds.size(), -1);
    int filled = 0;
    int compared = 0;
    int agreeing = 0;
    for (int review = 0; review < log.size(); ++review) {
        if (column.valueOf(review).empty())
            continue;
        ++filled;
        int& first = firstReviews[log.product[review]];
        first = first < 0 ? review : first;
        if (log.reviewer[first] != log.reviewer[review]) {
            ++compared;
            agreeing += column.codes[first] == column.codes[review] ? 1 : 0;
        }
    }
    return 2L * filled <= log.size() || (countOf(column.values) >= fewestValues && agreeing < 0.9 * compared);
}

/// The column's values that three accounts or more have, however each is spelled.
std::vector<Sharing> sharingsIn(const KeptColumn& column, const Crowding& crowding)
{
    std::vector<std::pair<std::uint64_t, int>> spellings(
        column.values.size()); // a digest, or 0, and the code
    parallelFor(countOf(spellings), 4096, [&](int begin, int end) {
        for (int code = begin; code < end; ++code) {
            const std::string value = canonicalTrace(column.trace, column.values[code]);
            spellings[code] = {value.empty() ? 0 : RandomKey().fork(value).bits(0), code};
        }
    });
    std::ranges::sort(spellings);
    const Groups byCode(column.codes, countOf(column.values));
    std::vector<Sharing> sharings;
    std::vector<int> reviews;
    forEachRun(
        spellings, [](const auto& spelling) { return spelling.first; },
        [&](auto alike) {
            reviews.clear();
            for (const auto& [digest, code] : alike)
                if (digest != 0)
                    append(reviews, byCode[code]);
            if (reviews.size() < 3)
                return;
            std::ranges::sort(reviews);
            if (Sharing sharing = crowding.sharingOf(reviews); sharing.accounts > 0)
                sharings.push_back(std::move(sharing));
        });
    return sharings;
}

class TraceSearch {
public:
    TraceSearch(const Activity& activity, const Progress& progress)
        : m_activity(activity), m_crowding(activity, Crowding::Guests::AsOne)
    {
        const ReviewLog& log = activity.log();
        for (int column = 0; column < countOf(log.keptColumns); ++column) {
            if (const KeptColumn& kept = log.keptColumns[column];
                kept.trace != Trace::None && identifiesPeople(log, kept))
                std::ranges::move(sharingsIn(kept, m_crowding), std::back_inserter(m_sharings));
            m_columns.resize(m_sharings.size(), column);
            progress.throwIfStopped();
        }
        m_crowding.suspect(m_sharings);
        m_isCharged.resize(m_sharings.size());
    }

    std::vector<Ring> groups()
    {
        chargeLargeValues();
        chargeManySmallValues();
        return joinedGroups(m_activity, m_crowding, std::move(m_found), "traces");
    }

private:
    Clue clueOn(int value, double weight, std::vector<int> reviews, double expected) const
    {
        const int others = m_sharings[value].accounts - m_crowding.countAuthors(reviews);
        return {
            .key = clues::sharedValue,
            .weight = weight,
            .counts = {{"column", m_columns[value] + 1}, {"other_accounts", others}, {"expected", expected}},
            .reviews = std::move(reviews)};
    }

    void chargeLargeValues()
    {
        const auto isLarge = [](const Sharing& sharing) { return sharing.accounts > largestHousehold; };
        const double naming = std::log(1 + std::ranges::count_if(m_sharings, isLarge));
        for (int value = 0; value < countOf(m_sharings); ++value) {
            const Concentration crowd =
                isLarge(m_sharings[value]) ? m_crowding.weigh(m_sharings[value]) : Concentration();
            const double weight =
                crowd.evidence * (crowd.accounts - largestHousehold) / (crowd.accounts - 1) - naming;
            if (crowd.accounts <= largestHousehold || weight <= 0)
                continue;
            m_isCharged[value] = true;
            m_found.push_back({clueOn(value, weight, crowd.reviews(), crowd.expected),
                               m_crowding.mixedRatingsIn(crowd.knots)});
        }
    }

    /// The other knots that hold half of their value, by target and side. A household has one, whatever it
    /// shares.
    std::map<std::pair<int, Polarity>, std::vector<std::pair<int, const Knot*>>> households() const
    {
        std::map<std::pair<int, Polarity>, std::vector<std::pair<int, const Knot*>>> all;
        std::set<int> taken;
        for (int value = 0; value < countOf(m_sharings); ++value) {
            for (const Knot& knot : m_sharings[value].knots) {
                if (m_isCharged[value] || 2 * knot.accounts < m_sharings[value].accounts ||
                    std::ranges::any_of(knot.reviews, [&](int review) { return taken.contains(review); }))
                    continue;
                taken.insert(knot.reviews.begin(), knot.reviews.end());
                all[{knot.target, knot.polarity}].emplace_back(value, &knot);
            }
        }
        return all;
    }

    void chargeManySmallValues()
    {
        constexpr double lowestRate = 0.002; // of households to a review, in case the log has few
        constexpr int leastLift = 10;
        const auto all = households();
        const int total = std::transform_reduce(all.begin(), all.end(), 0, std::plus(),
                                                [](const auto& one) { return countOf(one.second); });
        for (const auto& [place, knots] : all) {
            const int count = countOf(knots);
            const int reviews = countOf(m_crowding.reviewsOf(place.first));
            const double expected =
                reviews * std::max(lowestRate, (total - count) / (m_activity.log().size() - reviews + 1.0));
            const double weight = poissonLogRatio(count, expected) -
                                  std::log(countOf(all) + m_activity.log().count(Kind::Seller));
            if (count < leastLift * expected || weight <= 0)
                continue;
            std::vector<const Knot*> plain(knots.size());
            std::ranges::transform(knots, plain.begin(), [](const auto& knot) { return knot.second; });
            const std::optional<Clue> excuse = m_crowding.mixedRatingsIn(plain);
            for (const auto& [value, knot] : knots) {
                m_found.push_back(
                    {clueOn(value, weight / count, knot->reviews, expected / count * knot->accounts),
                     excuse});
                m_found.back().clue.counts["expected_values"] = expected / count;
            }
        }
    }

    const Activity& m_activity;
    Crowding m_crowding;
    std::vector<Sharing> m_sharings;
    std::vector<int> m_columns; ///< of each sharing
    std::vector<bool> m_isCharged;
    std::vector<ValueClue> m_found;
};

} // namespace

EvidenceSource declareSharedTraces()
{
    return {.name = "shared traces",
            .hasColumns =
                [](const ReviewLog& log) {
                    return std::ranges::any_of(log.keptColumns, [](const KeptColumn& column) {
                        return column.trace != Trace::None;
                    });
                },
            .propose = [](const Activity& activity,
                          const Progress& progress) { return TraceSearch(activity, progress).groups(); }};
}

} // namespace lockstep
