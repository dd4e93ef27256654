#include "core/evidence/market/Returns.h"

#include "core/base/LikelihoodRatio.h"
#include <ranges>
#include <set>

namespace lockstep {

std::vector<Return> findReturns(const ReviewLog& log, const std::map<int, KnownAccount>& accounts,
                                std::span<const Ring> rings)
{
    constexpr int reach = 30;          // days
    constexpr double costOfPeriod = 2; // nats, since the weeks are chosen to fit
    if (accounts.empty())
        return {};
    std::vector<bool> isKnown(log.count(Kind::Reviewer));
    for (const auto& account : accounts)
        isKnown[account.first] = true;
    std::vector<bool> isAccused(log.count(Kind::Seller));
    for (const Ring& ring : rings)
        for (const int review : ring.reviews)
            isAccused[log.seller[review]] =
                isAccused[log.seller[review]] || ring.polarity == Polarity::Praise;

    std::vector<int> theirs; // their first praise of each other seller
    std::set<std::pair<int, int>> visited;
    std::map<int, Return> bySeller;
    for (int review = 0; review < log.size(); ++review) {
        const int account = log.reviewer[review];
        if (!isKnown[account] || isAccused[log.seller[review]] || log.polarity(review) != Polarity::Praise ||
            log.day(review) < accounts.at(account).firstDay)
            continue;
        bySeller[log.seller[review]].reviews.push_back(review);
        if (visited.emplace(account, log.seller[review]).second)
            theirs.push_back(review);
    }
    std::erase_if(bySeller,
                  [&](const auto& entry) { return countDistinct(log.reviewer, entry.second.reviews) < 2; });
    if (bySeller.empty())
        return {};
    std::vector<std::vector<int>> ordinary(log.count(Kind::Seller));
    for (int review = 0; review < log.size(); ++review)
        if (!isKnown[log.reviewer[review]])
            ordinary[log.seller[review]].push_back(review);

    std::vector<Return> returns;
    for (auto& [seller, sign] : bySeller) {
        const auto countAround = [&, &own = sign.reviews](const auto& reviews) {
            const auto dayOfReview = [&](int review) { return log.day(review); };
            return static_cast<double>(
                std::ranges::upper_bound(reviews, log.day(own.back()) + reach, {}, dayOfReview) -
                std::ranges::lower_bound(reviews, log.day(own.front()) - reach, {}, dayOfReview));
        };
        const std::vector<int> come = distinctValues(log.reviewer, sign.reviews);
        const double share =
            (countAround(ordinary[seller]) + 1) / (countAround(std::views::iota(0, log.size())) + 2);
        sign.seller = seller;
        sign.judged = countOf(filtered(come, [&](int account) { return accounts.at(account).isJudged; }));
        sign.expected = share * countAround(theirs);
        sign.evidence =
            poissonLogRatio(countOf(come), sign.expected) - std::log(log.count(Kind::Seller)) - costOfPeriod;
        if (sign.evidence > 0)
            returns.push_back(std::move(sign));
    }
    return returns;
}

float scoreOf(const Return& sign)
{
    constexpr double halfway = 10; // nats
    return static_cast<float>(std::lerp(Ranking::highestRinglessScore, Ranking::ringScore - 1,
                                        sign.evidence / (sign.evidence + halfway)));
}

} // namespace lockstep
