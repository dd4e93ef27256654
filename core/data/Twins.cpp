#include "core/data/Twins.h"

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
        std::vector<int> products(copies.size());
        std::ranges::transform(copies, products.begin(),
                               [&](std::uint64_t copy) { return log.product[indexIn(copy)]; });
        sortUnique(products);
        for (int a = 0; a < countOf(products); ++a) {
            for (int b = a + 1; b < std::min(countOf(products), a + copiesCompared); ++b) {
                firsts.push_back(products[a]);
                seconds.push_back(products[b]);
                reviews.push_back(indexIn(copies.front()));
            }
        }
    }
};

} // namespace

std::vector<int> findListings(const ReviewLog& log, const Progress& progress)
{
    std::vector<int> sizes(log.productIds.size());
    for (const int product : log.product)
        ++sizes[product];

    std::vector<int> listing = indicesUpTo(countOf(sizes));
    const auto root = [&](int product) {
        while (listing[product] != product)
            product = listing[product] = listing[listing[product]];
        return product;
    };
    const Coincidences coincidences(log, progress);
    const Groups byFirst(coincidences.firsts, countOf(sizes));
    std::vector<std::uint64_t> partners;
    for (int first = 0; first < countOf(sizes); ++first) {
        progress.throwIfStopped();
        partners.clear();
        for (const int one : byFirst[first])
            partners.push_back(keyed(coincidences.seconds[one], coincidences.reviews[one]));
        sortNumbers(partners);
        forEachRun(partners, keyIn, [&](std::span<const std::uint64_t> copies) {
            const auto second = static_cast<int>(keyIn(copies.front()));
            if (countOf(copies) < fewestShared ||
                countOf(copies) < twinShare * std::min(sizes[first], sizes[second]) ||
                areOneWave(log, copies))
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
