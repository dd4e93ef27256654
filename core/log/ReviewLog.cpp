#include "core/log/ReviewLog.h"

#include <cmath>

namespace lockstep {

float RatingScale::stars(float rating) const
{
    return std::clamp(isFiveStars() ? rating : 1 + 4 * (rating - low) / (high - low), 1.0F, 5.0F);
}

int ReviewLog::wholeStars(int review) const
{
    if (!hasRatings() || std::isnan(rating[review]))
        return 0;
    // Rounding away from the middle keeps three stars for the neutral: +1 of ±10 is still praise.
    const float stars = scale.stars(rating[review]);
    return 1 + static_cast<int>(stars >= 2) + static_cast<int>(stars >= 3) + static_cast<int>(stars > 3) +
           static_cast<int>(stars > 4);
}

Polarity ReviewLog::polarity(int review) const
{
    const int stars = wholeStars(review);
    if (!hasRatings() || stars > 3)
        return Polarity::Praise;
    return stars == 1 || stars == 2 ? Polarity::Attack : Polarity::Neutral;
}

std::optional<Entity> ReviewLog::find(Kind kind, std::string_view id) const
{
    const std::optional<int> index = placeIn(ids(kind), id);
    return index ? std::optional(Entity{kind, *index}) : std::nullopt;
}

std::optional<int> ReviewLog::findProduct(std::string_view id) const
{
    return placeIn(productIds, id);
}

const KeptColumn* ReviewLog::columnOf(KeptColumn::Role role) const
{
    const auto found = std::ranges::find(keptColumns, role, &KeptColumn::role);
    return found == keptColumns.end() ? nullptr : &*found;
}

std::string ReviewLog::noun(Kind kind) const
{
    if (kind == Kind::Reviewer)
        return "reviewer";
    return hasSellers ? "seller" : "product";
}

std::span<const std::string> ReviewLog::idsAbout(About about) const
{
    if (about != About::Orders)
        return *std::array{&reviewerIds, &productIds, &sellerIds, &reviewId}.at(
            static_cast<std::size_t>(about));
    const KeptColumn* orders = columnOf(KeptColumn::Role::Order);
    return orders != nullptr ? std::span(orders->values) : std::span<const std::string>();
}

int ReviewLog::indexAbout(About about, int review) const
{
    if (about == About::Orders)
        return columnOf(KeptColumn::Role::Order)->codes[review];
    return about == About::Reviews
               ? review
               : (*std::array{&reviewer, &product, &seller}.at(static_cast<std::size_t>(about)))[review];
}

About ReviewLog::about(Kind kind) const
{
    if (kind == Kind::Reviewer)
        return About::Reviewers;
    return hasSellers ? About::Sellers : About::Products;
}

Entity ReviewLog::entityOf(int node) const
{
    const int sellers = count(Kind::Seller);
    return node < sellers ? Entity{Kind::Seller, node} : Entity{Kind::Reviewer, node - sellers};
}

} // namespace lockstep
