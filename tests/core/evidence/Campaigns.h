#pragma once

// A market of strangers, campaigns to plant in it, and the search that finds them.

#include "core/base/Random.h"
#include "core/base/Text.h"
#include "core/casework/FindingsIndex.h"
#include "core/evidence/RingSearch.h"
#include "core/evidence/timing/Seeds.h"
#include "core/wording/EntityWords.h"
#include "core/wording/RingWords.h"
#include "tests/support/Logs.h"

namespace lockstep {

using Reviews = std::vector<DatedReview>;

inline Patterns findPatterns(const ReviewLog& log, std::span<const Label> sellerLabels = {})
{
    const Activity activity(log);
    const ChanceModel chance(activity);
    RingSearch search(activity, chance);
    search.consider("lockstep", findSeeds(activity, chance, findCrowds(activity), {}, {}).proposals, {});
    return withRingsCompared(log, search.patterns(), sellerLabels);
}

inline std::vector<Ring> findRings(const ReviewLog& log)
{
    return findPatterns(log).rings;
}

inline std::vector<std::string> names(const std::string& prefix, int count, int first = 0)
{
    std::vector<std::string> list(count);
    for (int i = 0; i < count; ++i)
        list[i] = prefix + std::to_string(first + i);
    return list;
}

/// Of one of the market's products, which come two to a seller.
inline DatedReview reviewOf(const std::string& account, int product, int stars, int day)
{
    return {account, "p" + std::to_string(product), stars, day, "s" + std::to_string(product / 2)};
}

/// Strangers who review 200 products at random over two years.
inline Reviews crowd(int count = 6000)
{
    RandomStream random{RandomKey(7)};
    Reviews reviews;
    reviews.reserve(count);
    for (int i = 0; i < count; ++i) {
        const int product = random.below(200);
        const int account = random.below(count / 3);
        const int stars = 1 + random.below(5);
        reviews.push_back(reviewOf("u" + std::to_string(account), product, stars, random.below(730)));
    }
    return reviews;
}

struct Campaign {
    std::string prefix = "x";
    int accounts = 12;
    int firstAccount = 0;
    int firstProduct = 0;
    int products = 6;
    int stars = 5;
    int firstDay = 300;
    int daysBetweenProducts = 0;
};

inline Reviews with(Reviews reviews, const Campaign& campaign)
{
    for (int account = 0; account < campaign.accounts; ++account)
        for (int i = 0; i < campaign.products; ++i)
            reviews.push_back(reviewOf(
                campaign.prefix + std::to_string(campaign.firstAccount + account), campaign.firstProduct + i,
                campaign.stars, campaign.firstDay + i * campaign.daysBetweenProducts + (account + i) % 5));
    return reviews;
}

/// Without sellers, too.
inline ReviewLog undatedLogOf(const Reviews& reviews)
{
    ReviewLogBuilder builder;
    for (const DatedReview& review : reviews)
        builder.add({review.reviewer, review.product, {}, static_cast<float>(review.stars)});
    return builder.finish();
}

/// Every score in it is 0.
inline FindingsIndex findingsIndexOf(ReviewLog log, const std::vector<std::string>& abusiveSellers = {})
{
    Dataset dataset{std::make_shared<const ReviewLog>(std::move(log))};
    for (int seller = 0; seller < dataset.log->count(Kind::Seller); ++seller)
        if (!abusiveSellers.empty())
            dataset.labels.sellers.push_back(
                {seller, std::ranges::count(abusiveSellers, dataset.log->sellerIds[seller]) > 0});
    Patterns patterns = findPatterns(*dataset.log, dataset.labels.sellers);
    Findings findings{.rings = std::move(patterns.rings), .explained = std::move(patterns.explained)};
    for (const Kind kind : allKinds)
        findings.rankings[kind].score.resize(dataset.log->count(kind));
    return {std::make_shared<const Dataset>(dataset), std::make_shared<const Findings>(findings)};
}

inline Entity entityIn(const ReviewLog& log, Kind kind, std::string_view id)
{
    if (const std::optional<Entity> entity = log.find(kind, id))
        return *entity;
    throw std::out_of_range("The log has no such id.");
}

inline QString reasonsFor(const FindingsIndex& findings, Kind kind, std::string_view id)
{
    return QString::fromStdString(join(reasonsFor(findings, entityIn(findings.log(), kind, id)), " "));
}

inline QString wordsFor(const FindingsIndex& findings, const Ring& group)
{
    return QString::fromStdString(join(describeGroup(findings.log(), group), " "));
}

} // namespace lockstep
