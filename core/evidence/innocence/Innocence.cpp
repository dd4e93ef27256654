#include "core/evidence/innocence/Innocence.h"

#include <map>

namespace lockstep {
namespace {

template <typename Measure>
double medianOverSlots(const Ring& group, Measure measure)
{
    std::vector<double> values(group.campaign.size());
    std::ranges::transform(group.campaign, values.begin(), measure);
    return medianOf(std::move(values));
}

/// A pattern that is known by its reviews, and was never grown.
Ring patternOf(const Activity& activity, std::vector<int> reviews, Explanation explanation)
{
    const ReviewLog& log = activity.log();
    std::ranges::sort(reviews);
    std::map<int, int> hits;
    std::map<int, Slot> slots;
    for (const int review : reviews) {
        ++hits[log.reviewer[review]];
        const int product = log.product[review];
        Slot& slot = slots.try_emplace(product, Slot{product, log.day(review)}).first->second;
        slot.lastDay = log.day(review);
        slot.reviews = ++slot.hits;
    }
    Ring pattern{.polarity = Polarity::Neutral, .explanation = explanation, .reviews = std::move(reviews)};
    for (const auto& [reviewer, count] : hits)
        pattern.members.push_back({reviewer, count, countOf(activity.reviewsBy(reviewer))});
    for (const auto& entry : slots)
        pattern.campaign.push_back(entry.second);
    return pattern;
}

} // namespace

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

std::vector<Ring> twinPatterns(const Activity& activity)
{
    const ReviewLog& log = activity.log();
    const auto listingOf = [&](int review) { return activity.listingOf(log.product[review]); };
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
            patterns.push_back(patternOf(activity, std::move(copies), Explanation::TwinListings));
    std::ranges::stable_sort(patterns, std::greater(),
                             [](const Ring& twins) { return twins.reviews.size(); });
    return patterns;
}

std::optional<Ring> markedTesters(const Activity& activity)
{
    if (!activity.marksTesters())
        return std::nullopt;
    std::vector<int> reviews =
        filtered(indicesUpTo(activity.log().size()), [&](int review) { return activity.isByTester(review); });
    if (countDistinct(activity.log().reviewer, reviews) < fewestMembers)
        return std::nullopt;
    return patternOf(activity, std::move(reviews), Explanation::Testers);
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
    const auto shareSuspect = [&](const Ring& ring, Kind kind) {
        const std::vector<int> involved = ring.distinct(log.column(kind));
        return 1.0 * countShared(involved, suspects[kind]) / countOf(involved);
    };

    std::vector<Ring> rings;
    std::vector<Ring> warnings;
    for (Ring& ring : patterns.rings) {
        const bool warns = ring.polarity == Polarity::Attack && shareSuspect(ring, Kind::Seller) == 1 &&
                           shareSuspect(ring, Kind::Reviewer) < 0.5;
        (warns ? warnings : rings).push_back(std::move(ring));
    }
    for (Ring& warning : warnings)
        warning.explanation = Explanation::Warning;
    std::ranges::move(patterns.explained, std::back_inserter(warnings));
    return {std::move(rings), std::move(warnings), patterns.tail};
}

} // namespace lockstep
