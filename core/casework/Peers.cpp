#include "core/casework/Peers.h"

#include <cmath>

namespace lockstep {
namespace {

constexpr int mostPeers = 100;

std::vector<int> peersOf(const FindingsIndex& findings, Entity entity)
{
    const int own = countOf(findings.reviewsOf(entity));
    std::vector<std::pair<float, int>> byRatio;
    for (int index = 0; index < findings.log().count(entity.kind); ++index) {
        const int count = countOf(findings.reviewsOf({entity.kind, index}));
        if (index != entity.index && !findings.isFlagged({entity.kind, index}))
            byRatio.emplace_back(
                static_cast<float>(std::max(count, own)) / static_cast<float>(std::min(count, own)), index);
    }
    std::vector<int> peers(std::min(mostPeers, countOf(byRatio)));
    std::ranges::partial_sort(byRatio, byRatio.begin() + countOf(peers));
    for (int peer = 0; peer < countOf(peers); ++peer)
        peers[peer] = byRatio[peer].second;
    return peers;
}

double shareInBusiestWeek(const ReviewLog& log, std::span<const int> reviews)
{
    int most = 0;
    for (int begin = 0, end = 0; end < countOf(reviews); ++end) {
        while (log.day(reviews[end]) - log.day(reviews[begin]) >= 7)
            ++begin;
        most = std::max(most, end - begin + 1);
    }
    return 1.0 * most / countOf(reviews);
}

template <typename Test>
auto shareThat(Test test)
{
    return [test](std::span<const int> reviews) {
        return 1.0 * static_cast<int>(std::ranges::count_if(reviews, test)) / countOf(reviews);
    };
}

} // namespace

double meanRating(const ReviewLog& log, std::span<const int> reviews)
{
    double sum = 0;
    int count = 0;
    for (const int review : reviews) {
        if (log.wholeStars(review) > 0) {
            sum += log.rating[review];
            ++count;
        }
    }
    return count > 0 ? sum / count : NAN;
}

PeerComparison compareWithPeers(const FindingsIndex& findings, Entity entity)
{
    const ReviewLog& log = findings.log();
    const std::vector<int> peers = peersOf(findings, entity);
    PeerComparison comparison{.peers = countOf(peers), .fewestReviews = log.size()};
    for (const int peer : peers) {
        const int count = countOf(findings.reviewsOf({entity.kind, peer}));
        comparison.fewestReviews = std::min(comparison.fewestReviews, count);
        comparison.mostReviews = std::max(comparison.mostReviews, count);
    }
    using enum PeerComparison::Trait;
    const auto add = [&](PeerComparison::Trait trait, const auto& measure) {
        std::vector<double> values;
        for (const int peer : peers)
            if (const double value = measure(findings.reviewsOf({entity.kind, peer})); !std::isnan(value))
                values.push_back(value);
        std::ranges::sort(values);
        const auto tenth = [&](int tenths) { return values[((countOf(values) - 1) * tenths + 5) / 10]; };
        if (const double own = measure(findings.reviewsOf(entity)); !values.empty() && !std::isnan(own))
            comparison.measures.push_back({trait, own, tenth(1), tenth(5), tenth(9)});
    };
    if (log.hasRatings()) {
        add(MeanRating, [&](std::span<const int> reviews) { return meanRating(log, reviews); });
        add(TopRatings, shareThat([&](int review) { return log.wholeStars(review) == 5; }));
    }
    if (log.hasDates())
        add(BusiestWeek, [&](std::span<const int> reviews) { return shareInBusiestWeek(log, reviews); });
    if (entity.kind == Kind::Seller)
        add(OneOffAccounts, shareThat([&](int review) {
                return findings.reviewsOf({Kind::Reviewer, log.reviewer[review]}).size() == 1;
            }));
    add(InRings, shareThat([&](int review) { return findings.isSuspect(review); }));
    return comparison;
}

} // namespace lockstep
