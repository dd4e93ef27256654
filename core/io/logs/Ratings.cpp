#include "core/io/logs/Ratings.h"

#include "core/base/Text.h"
#include "core/io/sheets/CellValues.h"

#include <cmath>

namespace lockstep {

std::optional<float> parseRating(std::string_view text)
{
    if (text.size() == 1 && isDigits(text))
        return text[0] - '0';
    std::string spelled = lowerCase(text);
    for (const std::string_view unit : {" out of ", "/5", "/10", " star"})
        if (const std::size_t start = spelled.find(unit);
            start != std::string::npos && std::ranges::count(spelled, '/') < 2)
            spelled.erase(start);
    const std::optional<double> number = numberInCell(trimmed(spelled));
    if (!number || std::abs(*number) > 1e6)
        return std::nullopt;
    return static_cast<float>(*number);
}

bool isOnScale(float rating, RatingScale scale)
{
    return rating >= (scale == RatingScale{} ? 0.5F : scale.low) && rating <= scale.high;
}

RatingScale inferScale(std::span<const float> ratings)
{
    if (ratings.empty())
        return {};
    const auto [lowest, highest] = std::ranges::minmax(ratings);
    if (highest == 1 && (lowest == 0 || lowest == -1))
        return {lowest, 1}; // thumbs
    for (const RatingScale scale :
         {RatingScale{1, 5}, {0, 5}, {-5, 5}, {1, 10}, {0, 10}, {-10, 10}, {0, 100}}) {
        const auto held =
            std::ranges::count_if(ratings, [&](float rating) { return isOnScale(rating, scale); });
        // Negative ratings are rare where they exist, and matter most: a signed scale must hold them.
        const auto signedHeld = std::ranges::count_if(
            ratings, [&](float rating) { return rating < -1 && rating >= -scale.high; });
        if (100 * held >= 95 * std::ssize(ratings) && (scale.low < 0 || signedHeld < 5))
            return scale;
    }
    return {lowest, std::max(highest, lowest + 1)};
}

} // namespace lockstep
