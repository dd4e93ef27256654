#include "core/casework/SideFacts.h"

#include "core/base/LikelihoodRatio.h"

namespace lockstep {
namespace {

struct SignUp {
    int day = 0;
    int reviewDay = 0;
};

/// One for each account that has a date, with its first review among these.
std::vector<SignUp> signUpsBehind(const ReviewLog& log, std::span<const int> reviews)
{
    std::vector<SignUp> signUps;
    std::set<int> seen;
    for (const int review : reviews)
        if (seen.insert(log.reviewer[review]).second)
            if (const std::optional<int> day = dayFromIso(log.sides.valueOf(
                    About::Reviewers, SideColumn::Meaning::SignUp, log.reviewerIds[log.reviewer[review]])))
                signUps.push_back({*day, log.day(review)});
    std::ranges::sort(signUps, {}, &SignUp::day);
    return signUps;
}

/// `tries` is how many such tests the one was chosen from.
template <typename Test>
std::optional<Proportion> beyondChance(std::span<const SignUp> own, std::span<const SignUp> others, int tries,
                                       Test test)
{
    constexpr int fewest = 3;
    constexpr double leastEvidence = 5;
    const Proportion found{countOf(filtered(own, test)), countOf(own),
                           (countOf(filtered(others, test)) + 0.5) / (countOf(others) + 1)};
    const bool standsOut =
        found.count >= fewest && binomialLogRatio(found.count, found.total, found.usualShare * found.total) >=
                                     leastEvidence + std::log(tries);
    return standsOut ? std::optional(found) : std::nullopt;
}

void addSignUps(const FindingsIndex& findings, std::span<const int> reviews, SideFacts& facts)
{
    constexpr std::size_t mostOthers = 20'000;
    const ReviewLog& log = findings.log();
    const std::vector<SignUp> own = signUpsBehind(log, reviews);
    if (own.empty())
        return;
    std::vector<int> rest;
    for (const int product : distinctValues(log.product, reviews))
        if (rest.size() < mostOthers)
            append(rest, filtered(findings.reviewsOfProduct(product),
                                  [&](int review) { return !std::ranges::binary_search(reviews, review); }));
    const std::vector<SignUp> others = signUpsBehind(log, rest);
    for (int first = 0, last = 0, most = 0; last < countOf(own); ++last) {
        while (own[last].day - own[first].day >= SideFacts::signUpDays)
            ++first;
        if (last - first >= most) {
            most = last - first;
            facts.signUps = {own[first].day, own[last].day};
        }
    }
    facts.signedUpTogether =
        beyondChance(own, others, countOf(own), [&](SignUp one) { return facts.signUps.contains(one.day); });
    if (log.hasDates())
        facts.signedUpJustBefore = beyondChance(own, others, 1, [](SignUp one) {
            return Period{one.day, one.day + SideFacts::signUpDays}.contains(one.reviewDay);
        });
}

void addBrand(const ReviewLog& log, std::span<const int> reviews, const SideColumn& column, SideFacts& facts)
{
    const auto brandOf = [&](int product) {
        return log.sides.valueOf(About::Products, SideColumn::Meaning::Brand, log.productIds[product]);
    };
    std::map<std::string_view, std::vector<int>> byBrand;
    for (const int review : reviews)
        byBrand[brandOf(log.product[review])].push_back(review);
    const int total = countDistinct(log.product, reviews);
    for (const auto& [brand, own] : byBrand) {
        const int count = countDistinct(log.product, own);
        if (brand.empty() || 2 * count <= total || countDistinct(log.seller, own) < 2)
            continue;
        const auto all = std::ranges::count(indicesUpTo(countOf(log.productIds)), brand, brandOf);
        facts.ofOneBrand = {count, total,
                            static_cast<double>(all - count) / std::max(countOf(log.productIds) - total, 1)};
        facts.brandColumn = column.name;
        facts.brand = brand;
    }
}

} // namespace

SideFacts sideFactsOn(const FindingsIndex& findings, std::span<const int> reviews)
{
    SideFacts facts;
    const SideTables& sides = findings.log().sides;
    if (std::ranges::count(sides.columns(About::Reviewers), SideColumn::Meaning::SignUp,
                           &SideColumn::meaning) > 0)
        addSignUps(findings, reviews, facts);
    const std::vector<const SideColumn*> columns = sides.columns(About::Products);
    if (const auto brand = std::ranges::find(columns, SideColumn::Meaning::Brand, &SideColumn::meaning);
        brand != columns.end())
        addBrand(findings.log(), reviews, **brand, facts);
    return facts;
}

} // namespace lockstep
