#include "core/graph/Features.h"

#include "core/base/Parallel.h"

#include <cmath>
#include <functional>

namespace lockstep {
namespace {

constexpr int meetingDays = 10;
constexpr int newAccountDays = 30;

using PerEntity = std::function<double(int entity, std::span<const int> reviews)>;

/// Collects the features of one kind.
class FeatureList {
public:
    FeatureList(const ReviewLog& log, Kind kind, const Progress& progress)
        : m_entities(log.column(kind)), m_reviews(m_entities, log.count(kind)), m_progress(progress)
    {
    }

    void add(std::string name, const PerEntity& measure, bool isConcerning = true)
    {
        std::vector<float> values(m_reviews.size());
        forEach(countOf(values),
                [&](int entity) { values[entity] = static_cast<float>(measure(entity, m_reviews[entity])); });
        if (std::ranges::min(values) < std::ranges::max(values))
            m_features.push_back({std::move(name), isConcerning, rankScaled(values)});
    }

    /// The mean over an entity's reviews, with one average review thrown in so that the few are not extreme.
    template <typename PerReview>
    void addMean(std::string name, PerReview measure)
    {
        std::vector<double> sums(m_reviews.size());
        for (int review = 0; review < countOf(m_entities); ++review)
            sums[m_entities[review]] += measure(review);
        const double overall = std::reduce(sums.begin(), sums.end()) / countOf(m_entities);
        add(std::move(name), [&](int entity, std::span<const int> reviews) {
            return (sums[entity] + overall) / (countOf(reviews) + 1);
        });
    }

    std::vector<Feature> take() { return std::move(m_features); }

private:
    template <typename Work>
    void forEach(int count, Work work) const
    {
        parallelFor(count, 2048, [&](int begin, int end) {
            m_progress.throwIfStopped();
            for (int index = begin; index < end; ++index)
                work(index);
        });
    }

    const std::vector<int>& m_entities; ///< by review
    Groups m_reviews;
    const Progress& m_progress;
    std::vector<Feature> m_features;
};

/// For each account, the largest share of its listings on which it meets one other account.
std::vector<float> coReviewOverlap(const Activity& activity, const Progress& progress)
{
    std::vector<float> overlap(activity.accountCount());
    parallelFor(activity.accountCount(), 256, [&](int begin, int end) {
        progress.throwIfStopped();
        MeetingCounter counter(activity, meetingDays);
        for (int account = begin; account < end; ++account) {
            int most = 0;
            for (const auto& meeting : counter.count(account).repeated)
                most = std::max(most, meeting.times);
            overlap[account] =
                static_cast<float>(most) / static_cast<float>(activity.visitsBy(account).size() + 2);
        }
    });
    return overlap;
}

/// How many stars each review lies above the mean of the other reviews of its product.
std::vector<double> starsAboveOthers(const ReviewLog& log)
{
    std::vector<double> sums(log.productIds.size());
    std::vector<int> counts(log.productIds.size());
    for (int review = 0; review < log.size(); ++review) {
        sums[log.product[review]] += log.wholeStars(review);
        counts[log.product[review]] += log.wholeStars(review) > 0 ? 1 : 0;
    }
    std::vector<double> above(log.size());
    for (int review = 0; review < log.size(); ++review) {
        const int stars = log.wholeStars(review);
        const int others = counts[log.product[review]] - 1;
        if (stars > 0 && others > 0)
            above[review] = stars - (sums[log.product[review]] - stars) / others;
    }
    return above;
}

void addRatingMix(FeatureList& list, const ReviewLog& log, const std::vector<double>& above)
{
    list.addMean("share of top ratings", [&](int r) { return log.wholeStars(r) == 5; });
    list.addMean("share of low ratings", [&](int r) { return log.polarity(r) == Polarity::Attack; });
    list.addMean("disagreement with other ratings", [&](int r) { return std::abs(above[r]); });
}

int busiestDay(const ReviewLog& log, std::span<const int> reviews)
{
    int most = 0;
    for (int begin = 0, end = 0; end < countOf(reviews); ++end) {
        if (log.day(reviews[end]) != log.day(reviews[begin]))
            begin = end;
        most = std::max(most, end - begin + 1);
    }
    return most;
}

/// What both kinds' features are made from.
struct Measures {
    std::vector<float> overlap; ///< by account
    std::vector<double> above;  ///< by review
    std::vector<Burst> burstOf; ///< by seller
};

double volume(int /*entity*/, std::span<const int> reviews)
{
    return countOf(reviews);
}

std::vector<Feature> sellersFeatures(const Activity& activity, const Measures& measures,
                                     const Progress& progress)
{
    const ReviewLog& log = activity.log();
    const auto& [overlap, above, burstOf] = measures;
    const auto history = [&](int review) { return activity.reviewsBy(log.reviewer[review]); };
    FeatureList sellers(log, Kind::Seller, progress);
    sellers.add("number of reviews", volume);
    addRatingMix(sellers, log, above);
    sellers.add("strongest wave of praise", [&](int seller, auto) { return burstOf[seller].evidence; });
    sellers.addMean("share of one-review accounts", [&](int r) { return history(r).size() == 1; });
    sellers.addMean("share of new accounts",
                    [&](int r) { return log.day(r) - log.day(history(r).front()) < newAccountDays; });
    sellers.addMean("share of reviewers who meet elsewhere", [&](int r) { return overlap[log.reviewer[r]]; });
    sellers.add("share of repeat reviewers", [&](int, std::span<const int> reviews) {
        return 1 - static_cast<double>(countDistinct(log.reviewer, reviews)) / countOf(reviews);
    });
    return sellers.take();
}

std::vector<Feature> reviewersFeatures(const ReviewLog& log, const Measures& measures,
                                       const Progress& progress)
{
    const auto& [overlap, above, burstOf] = measures;
    std::vector<double> obscurity(log.productIds.size());
    for (const int product : log.product)
        ++obscurity[product];
    for (double& value : obscurity)
        value = -std::log(value);
    FeatureList reviewers(log, Kind::Reviewer, progress);
    reviewers.add("number of reviews", volume);
    addRatingMix(reviewers, log, above);
    reviewers.addMean("generosity against other ratings", [&](int r) { return above[r]; });
    reviewers.addMean("share of reviews in waves of praise", [&](int r) {
        const Burst& burst = burstOf[log.seller[r]];
        return burst.reviews > 0 && burst.product == log.product[r] && log.day(r) >= burst.firstDay &&
               log.day(r) <= burst.lastDay;
    });
    reviewers.addMean("taste for little-known products", [&](int r) { return obscurity[log.product[r]]; });
    reviewers.add("overlap with another account", [&](int account, auto) { return overlap[account]; });
    reviewers.add("share of repeat reviews", [&](int, std::span<const int> reviews) {
        return 1 - static_cast<double>(countDistinct(log.seller, reviews)) / countOf(reviews);
    });
    if (log.hasDates()) {
        reviewers.add("most reviews on one day", [&](int, auto reviews) { return busiestDay(log, reviews); });
        reviewers.add(
            "days from first to last review",
            [&](int, auto reviews) { return log.day(reviews.back()) - log.day(reviews.front()); }, false);
    }
    return reviewers.take();
}

} // namespace

PerKind<std::vector<Feature>> measureBehaviour(const Activity& activity, std::span<const Burst> bursts,
                                               const Progress& progress)
{
    const std::string stage = "Measuring behaviour";
    progress.checkpoint(stage, 0);
    const ReviewLog& log = activity.log();
    Measures measures{.burstOf = std::vector<Burst>(log.sellerIds.size())};
    for (const Burst& burst : bursts)
        measures.burstOf[burst.seller] = burst;
    inParallel({[&] { measures.above = starsAboveOthers(log); },
                [&] { measures.overlap = coReviewOverlap(activity, progress); }});

    progress.checkpoint(stage, 0.3);
    PerKind<std::vector<Feature>> features;
    inParallel({[&] { features.reviewers = reviewersFeatures(log, measures, progress); },
                [&] { features.sellers = sellersFeatures(activity, measures, progress); }});
    return features;
}

std::vector<float> rankScaled(std::span<const float> values)
{
    std::vector<float> ranks(values.size());
    int higher = 0;
    forEachRun(
        descendingOrder(values), [&](int index) { return values[index]; },
        [&](std::span<const int> tied) {
            for (const int index : tied)
                ranks[index] = static_cast<float>(1 - (higher + countOf(tied) / 2.0) / countOf(values));
            higher += countOf(tied);
        });
    return ranks;
}

} // namespace lockstep
