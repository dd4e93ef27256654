#include "core/graph/ReviewTensor.h"

#include <tuple>

namespace lockstep {

ReviewTensor::ReviewTensor(const ReviewLog& log)
{
    std::vector<int> weeks(log.size());
    std::vector<int> stars(log.size());
    for (int review = 0, week = 0; review < log.size(); ++review) {
        // Weeks without reviews get no row, so that one stray date cannot add thousands.
        if (review > 0 && log.day(review) / 7 != log.day(review - 1) / 7)
            ++week;
        weeks[review] = week;
        stars[review] = log.wholeStars(review);
    }

    const auto cell = [&](int r) { return std::tuple(weeks[r], log.product[r], log.seller[r], stars[r]); };
    Groups byReviewer(log.reviewer, log.count(Kind::Reviewer));
    std::vector<bool> isRepeat(log.size());
    for (int reviewer = 0; reviewer < byReviewer.size(); ++reviewer) {
        const std::span own =
            std::span(byReviewer.members).subspan(byReviewer.offsets[reviewer], byReviewer[reviewer].size());
        std::ranges::sort(own, {}, [&](int review) { return std::pair(cell(review), review); });
        for (std::size_t place = 1; place < own.size(); ++place)
            if (cell(own[place]) == cell(own[place - 1]))
                isRepeat[own[place]] = true;
    }
    reviews = filtered(indicesUpTo(log.size()), [&](int review) { return !isRepeat[review]; });
    for (const int review : reviews)
        days.push_back(log.day(review));

    modes.push_back({"reviewer", countOf(log.reviewerIds), gather(log.reviewer, reviews)});
    modes.push_back({"product", countOf(log.productIds), gather(log.product, reviews)});
    if (log.hasSellers) {
        sellerMode = countOf(modes);
        modes.push_back({"seller", countOf(log.sellerIds), gather(log.seller, reviews)});
    }
    if (log.hasRatings())
        modes.push_back({"rating", ratingRows, gather(stars, reviews)});
    if (log.hasDates())
        modes.push_back({"week", weeks.back() + 1, gather(weeks, reviews)});
    for (const KeptColumn& extra : log.keptColumns)
        if (extra.isMode)
            modes.push_back({"kept:" + extra.name, countOf(extra.values), gather(extra.codes, reviews)});
}

} // namespace lockstep
