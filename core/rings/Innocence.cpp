#include "core/rings/Innocence.h"

#include <map>

namespace lockstep {
namespace {

constexpr int fewestMembers = 4;
constexpr double leastScorePerHit = 1.25;
constexpr double leastScoreOfThinRing = 50;
constexpr double leastLift = 20;
// Without a common time to go by, a group needs more.
constexpr double conclusiveSlowScorePerHit = 2.5;
constexpr double leastSlowLift = 10;
constexpr double leastFocus = 0.25;
constexpr double clearFocus = 0.5;

template <typename Measure>
double medianOverSlots(const Ring& group, Measure measure)
{
    std::vector<double> values(group.campaign.size());
    std::ranges::transform(group.campaign, values.begin(), measure);
    std::ranges::sort(values);
    return values[values.size() / 2];
}

Ring twinPattern(const Activity& activity, std::vector<int> copies)
{
    const ReviewLog& log = activity.log();
    std::ranges::sort(copies);
    std::map<int, int> hits;
    std::map<int, Slot> slots;
    for (const int review : copies) {
        ++hits[log.reviewer[review]];
        const int product = log.product[review];
        Slot& slot = slots.try_emplace(product, Slot{product, log.day(review)}).first->second;
        slot.lastDay = log.day(review);
        slot.reviews = ++slot.hits;
    }
    Ring pattern{.polarity = Polarity::Neutral,
                 .explanation = Explanation::TwinListings,
                 .reviews = std::move(copies)};
    for (const auto& [reviewer, count] : hits)
        pattern.members.push_back({reviewer, count, countOf(activity.reviewsBy(reviewer))});
    for (const auto& entry : slots)
        pattern.campaign.push_back(entry.second);
    return pattern;
}

} // namespace

bool isDrip(const Ring& group)
{
    return medianOverSlots(group, [](const Slot& slot) { return slot.lastDay - slot.firstDay; }) >=
           campaignDays;
}

double medianLift(const Activity& activity, const Ring& group)
{
    constexpr int halfYear = 180;
    const ReviewLog& log = activity.log();
    if (!log.hasDates())
        return 0;
    return medianOverSlots(group, [&](const Slot& slot) {
        const int from = std::max(slot.firstDay - halfYear, log.day(0));
        const int to = std::min(slot.lastDay + halfYear, log.day(log.size() - 1));
        const int around =
            countOf(activity.visitsOn(Activity::trackOf(slot.product, group.polarity), from, to));
        const double days = slot.lastDay - slot.firstDay + 1;
        const double usual = (around - slot.reviews + 1) / std::max(to - from + 1 - days, 1.0);
        return slot.reviews / days / usual;
    });
}

Explanation explain(const Ring& group, bool hasDates)
{
    if (countOf(group.members) < fewestMembers)
        return Explanation::FewAccounts;
    // Prolific reviewers meet on every new release, and people of one taste on the same products. That adds
    // up to a score, though each meeting says little.
    const double hits = group.total(&Member::hits);
    const double scorePerHit = group.score / hits;
    if (!hasDates || isDrip(group)) {
        // Those who share a taste review much else, and find their products busy before and after.
        const double focus = hits / group.total(&Member::reviews);
        const bool standsOut = focus >= clearFocus || group.lift >= leastSlowLift;
        const bool isConclusive = focus >= leastFocus && scorePerHit >= conclusiveSlowScorePerHit;
        return isConclusive || (standsOut && scorePerHit >= leastScorePerHit) ? Explanation::None
                                                                              : Explanation::SharedTaste;
    }
    // A careful ring's meetings say little too, but they disturb its products.
    const bool disturbs = group.score >= leastScoreOfThinRing && group.lift >= leastLift;
    return scorePerHit >= leastScorePerHit || disturbs ? Explanation::None : Explanation::Regulars;
}

std::vector<Ring> twinPatterns(const Activity& activity)
{
    const ReviewLog& log = activity.log();
    const auto listingOf = [&](int review) { return Activity::listingOf(activity.trackOfReview(review)); };
    std::map<int, std::vector<int>> copiesByListing;
    std::vector<int> own;
    for (int account = 0; account < activity.accountCount(); ++account) {
        if (activity.reviewsBy(account).size() == activity.visitsBy(account).size())
            continue;
        own.assign(activity.reviewsBy(account).begin(), activity.reviewsBy(account).end());
        std::ranges::stable_sort(own, {}, listingOf);
        forEachRun(own, listingOf, [&](std::span<const int> reviews) {
            if (countDistinct(log.product, reviews) > 1)
                std::ranges::copy(reviews, std::back_inserter(copiesByListing[listingOf(reviews.front())]));
        });
    }

    std::vector<Ring> patterns;
    for (auto& [listing, copies] : copiesByListing)
        if (countDistinct(log.reviewer, copies) >= fewestMembers)
            patterns.push_back(twinPattern(activity, std::move(copies)));
    std::ranges::stable_sort(patterns, std::greater(),
                             [](const Ring& twins) { return twins.reviews.size(); });
    return patterns;
}

Patterns withWarningsExplained(const ReviewLog& log, Patterns patterns, std::span<const Label> sellerLabels)
{
    PerKind<std::vector<int>> suspects{.sellers = entitiesByClass(sellerLabels).first};
    for (const Kind kind : allKinds) {
        for (const Ring& ring : patterns.rings)
            if (ring.polarity == Polarity::Praise)
                std::ranges::copy(ring.distinct(log.column(kind)), std::back_inserter(suspects[kind]));
        sortUnique(suspects[kind]);
    }
    const auto areMostlySuspect = [&](const Ring& ring, Kind kind) {
        const std::vector<int> involved = ring.distinct(log.column(kind));
        const auto isSuspect = [&](int index) { return std::ranges::binary_search(suspects[kind], index); };
        return 2 * std::ranges::count_if(involved, isSuspect) >= std::ssize(involved);
    };

    std::vector<Ring> rings;
    std::vector<Ring> warnings;
    for (Ring& ring : patterns.rings) {
        const bool warns = ring.polarity == Polarity::Attack && areMostlySuspect(ring, Kind::Seller) &&
                           !areMostlySuspect(ring, Kind::Reviewer);
        (warns ? warnings : rings).push_back(std::move(ring));
    }
    for (Ring& warning : warnings)
        warning.explanation = Explanation::Warning;
    std::ranges::move(patterns.explained, std::back_inserter(warnings));
    return {std::move(rings), std::move(warnings)};
}

} // namespace lockstep
