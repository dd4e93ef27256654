#include "core/log/Twins.h"

#include "core/base/Parallel.h"
#include "core/base/Sorting.h"

namespace lockstep {
namespace {

constexpr double twinShare = 0.9;
constexpr int fewestShared = 3;
constexpr int longestWaveDays = 45;
/// A review copied to many products is compared with only this many; twins of twins join up anyway.
constexpr int copiesCompared = 24;

/// The numbers hold the reviews, in order.
bool areOneWave(const ReviewLog& log, std::span<const std::uint64_t> reviews)
{
    const int first = indexIn(reviews.front());
    const auto isAlike = [&](std::uint64_t review) {
        return log.polarity(indexIn(review)) == log.polarity(first);
    };
    return log.day(indexIn(reviews.back())) - log.day(first) <= longestWaveDays &&
           std::ranges::all_of(reviews, isAlike);
}

/// Each time that one account gave two products the same stars on one day.
struct Coincidences {
    std::vector<int> firsts;
    std::vector<int> seconds;
    std::vector<int> reviews;

    Coincidences(const ReviewLog& log, const Progress& progress)
    {
        constexpr std::uint32_t starValues = 6;
        std::vector<std::uint64_t> ofDay;
        const auto dayOf = [&](int review) { return log.day(review); };
        forEachRun(indicesUpTo(log.size()), dayOf, [&](std::span<const int> day) {
            ofDay.clear();
            for (const int review : day)
                ofDay.push_back(keyed(starValues * log.reviewer[review] + log.wholeStars(review), review));
            sortNumbers(ofDay);
            forEachRun(ofDay, keyIn, [&](std::span<const std::uint64_t> copies) {
                if (copies.size() > 1) {
                    progress.throwIfStopped();
                    add(log, copies);
                }
            });
        });
    }

    void add(const ReviewLog& log, std::span<const std::uint64_t> copies)
    {
        std::vector<std::pair<int, int>> offers(copies.size()); // seller, product
        std::ranges::transform(copies, offers.begin(), [&](std::uint64_t copy) {
            return std::pair(log.hasSellers ? log.seller[indexIn(copy)] : 0, log.product[indexIn(copy)]);
        });
        sortUnique(offers);
        for (int a = 0; a < countOf(offers); ++a) {
            const int end = std::min(countOf(offers), a + copiesCompared);
            for (int b = a + 1; b < end && offers[b].first == offers[a].first; ++b) {
                firsts.push_back(offers[a].second);
                seconds.push_back(offers[b].second);
                reviews.push_back(indexIn(copies.front()));
            }
        }
    }
};

/// Each product's reviewers, in order.
Groups reviewersByProduct(const ReviewLog& log)
{
    Groups reviewers(log.product, countOf(log.productIds));
    parallelFor(reviewers.size(), 1024, [&](int begin, int end) {
        for (int product = begin; product < end; ++product) {
            const std::span own =
                std::span(reviewers.members).subspan(reviewers.offsets[product], reviewers[product].size());
            std::ranges::transform(own, own.begin(), [&](int review) { return log.reviewer[review]; });
            std::ranges::sort(own);
        }
    });
    return reviewers;
}

/// The reviews of the smaller product that a twin would show too: those by accounts that reviewed both.
int comparable(const ReviewLog& log, std::span<const int> smaller, std::span<const int> larger)
{
    if (smaller.size() > larger.size())
        std::swap(smaller, larger);
    return static_cast<int>(std::ranges::count_if(smaller, [&](int account) {
        return !log.hasDates() || std::ranges::binary_search(larger, account);
    }));
}

} // namespace

std::vector<int> findListings(const ReviewLog& log, const Progress& progress)
{
    const Groups reviewers = reviewersByProduct(log);
    std::vector<int> listing = indicesUpTo(reviewers.size());
    const auto root = [&](int product) {
        while (listing[product] != product)
            product = listing[product] = listing[listing[product]];
        return product;
    };
    const Coincidences coincidences(log, progress);
    const Groups byFirst(coincidences.firsts, reviewers.size());
    std::vector<std::uint64_t> partners;
    for (int first = 0; first < reviewers.size(); ++first) {
        progress.throwIfStopped();
        partners.clear();
        for (const int one : byFirst[first])
            partners.push_back(keyed(coincidences.seconds[one], coincidences.reviews[one]));
        sortNumbers(partners);
        forEachRun(partners, keyIn, [&](std::span<const std::uint64_t> copies) {
            const auto second = static_cast<int>(keyIn(copies.front()));
            if (countOf(copies) < fewestShared || areOneWave(log, copies) ||
                countOf(copies) < twinShare * comparable(log, reviewers[first], reviewers[second]))
                return;
            const int a = root(first);
            const int b = root(second);
            listing[std::max(a, b)] = std::min(a, b);
        });
    }
    for (int product = 0; product < countOf(listing); ++product)
        listing[product] = root(product);
    return listing;
}

} // namespace lockstep
