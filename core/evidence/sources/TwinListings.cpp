// A shop that shows one review on every size or edition of an item makes its customers look like a ring. The
// search counts such copies once (see core/log/Twins.h). This source lists them, so that an analyst who sees
// them in the log learns why they were passed over.
#include "core/evidence/Groups.h"
#include "core/evidence/Source.h"

namespace lockstep {
namespace {

/// Largest first.
std::vector<Ring> twinPatterns(const Activity& activity, const Progress& /*progress*/)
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
            patterns.push_back(
                groupOf(activity, std::move(copies), {.key = clues::twinListings, .isDecisive = true}));
    std::ranges::stable_sort(patterns, std::greater(),
                             [](const Ring& twins) { return twins.reviews.size(); });
    return patterns;
}

} // namespace

EvidenceSource declareTwinListings()
{
    return {.name = "twin listings", .propose = twinPatterns};
}

} // namespace lockstep
