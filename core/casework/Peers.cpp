#include "core/casework/Peers.h"

#include <cmath>

namespace lockstep {
namespace {

constexpr int mostPeers = 100;

std::vector<int> peersOf(const FindingsIndex& findingsIndex, Entity entity)
{
    const int own = countOf(findingsIndex.reviewsOf(entity));
    std::vector<std::pair<float, int>> byRatio;
    for (int index = 0; index < findingsIndex.log().count(entity.kind); ++index) {
        const int count = countOf(findingsIndex.reviewsOf({entity.kind, index}));
        if (index != entity.index && !findingsIndex.isFlagged({entity.kind, index}))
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

PeerComparison compareWithPeers(const FindingsIndex& findingsIndex, Entity entity)
{
    const ReviewLog& log = findingsIndex.log();
    const std::vector<int> peers = peersOf(findingsIndex, entity);
    PeerComparison comparison{.peers = countOf(peers), .fewestReviews = log.size()};
    for (const int peer : peers) {
        const int count = countOf(findingsIndex.reviewsOf({entity.kind, peer}));
        comparison.fewestReviews = std::min(comparison.fewestReviews, count);
        comparison.mostReviews = std::max(comparison.mostReviews, count);
    }
    const auto add = [&](const char* name, bool isShare, const auto& measure) {
        std::vector<double> values;
        for (const int peer : peers)
            if (const double value = measure(findingsIndex.reviewsOf({entity.kind, peer}));
                !std::isnan(value))
                values.push_back(value);
        std::ranges::sort(values);
        const auto tenth = [&](int tenths) { return values[((countOf(values) - 1) * tenths + 5) / 10]; };
        if (const double own = measure(findingsIndex.reviewsOf(entity)); !values.empty() && !std::isnan(own))
            comparison.measures.push_back({name, isShare, own, tenth(1), tenth(5), tenth(9)});
    };
    if (log.hasRatings()) {
        add("Mean rating", false, [&](std::span<const int> reviews) { return meanRating(log, reviews); });
        add("Top ratings", true, shareThat([&](int review) { return log.wholeStars(review) == 5; }));
    }
    if (log.hasDates())
        add("In its busiest week", true,
            [&](std::span<const int> reviews) { return shareInBusiestWeek(log, reviews); });
    if (entity.kind == Kind::Seller)
        add("By one-off accounts", true, shareThat([&](int review) {
                return findingsIndex.reviewsOf({Kind::Reviewer, log.reviewer[review]}).size() == 1;
            }));
    add("Written in rings", true, shareThat([&](int review) { return findingsIndex.isSuspect(review); }));
    return comparison;
}

} // namespace lockstep
