#include "core/io/logs/Ratings.h"

#include "core/base/Error.h"
#include "core/base/Text.h"
#include "core/io/sheets/CellValues.h"

#include <cmath>
#include <format>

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

std::optional<float> statedHighIn(std::string_view text)
{
    const std::string spelled = lowerCase(text);
    for (const std::string_view mark : {" out of ", "/"})
        if (const std::size_t start = spelled.find(mark); start != std::string::npos)
            return parseRating(spelled.substr(start + mark.size()));
    return std::nullopt;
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

std::string keyOf(RatingScale scale)
{
    return std::format("{}..{}", scale.low, scale.high);
}

RatingScale scaleFromKey(const std::string& key)
{
    const std::size_t dots = std::min(key.find(".."), key.size());
    const std::optional<float> low = parseRating(key.substr(0, dots));
    const std::optional<float> high = parseRating(key.substr(std::min(dots + 2, key.size())));
    if (!low || !high || *low >= *high)
        throw InputError(std::format(
            "--scale takes the lowest and the highest rating, as in 1..10, and not {}.", inQuotes(key)));
    return {*low, *high};
}

void requireSameScale(const RatedFile& file, const std::string& others, std::span<const float> all,
                      RatingScale scale, bool mayConvert)
{
    const auto [lowest, highest] = std::ranges::minmax(file.ratings);
    const int count = countOf(file.ratings);
    const bool areThumbs =
        std::ranges::all_of(file.ratings, [](float rating) { return std::abs(rating) == 1 || rating == 0; });
    const RatingScale own = file.statedHigh ? RatingScale{std::min(lowest, 1.0F), *file.statedHigh}
                            : areThumbs     ? RatingScale{std::min(lowest, 0.0F), 1}
                                            : inferScale(file.ratings);
    const std::string contrast = own.high != scale.high
                                     ? std::format("The ratings go up to {} in {}, but up to {} in {}.",
                                                   own.high, file.name, scale.high, others)
                                     : std::format("The ratings start at {} in {}, but at {} in {}.", own.low,
                                                   file.name, scale.low, others);

    // A slip of the finger is one row's fault. A 0 among stars may be a scale from 0, which the caller finds.
    const auto misfits = std::ranges::count_if(
        file.ratings, [&](float rating) { return !isOnScale(rating, scale) && (rating != 0 || areThumbs); });
    if (file.statedHigh
            ? own.high != scale.high
            : own != scale && misfits > 0 && (areThumbs ? highest == 1 : misfits > 1 && 20 * misfits > count))
        throw InputError(contrast + " Export them on one scale" +
                         (mayConvert ? ", or add --scale " + keyOf(own) + " to convert them."
                                     : ". If they are, name it with --scale."));
    const bool lacksTheSign = scale.low < 0 && lowest >= 1 && !areThumbs && scale.high > 1;
    if (file.statedHigh || (own.high >= scale.high && !lacksTheSign) || highest > own.high)
        return;

    // The chance that so many ratings would all lie in this part of the scale, if they were drawn like the
    // others.
    const auto asLow = std::ranges::upper_bound(all, own.high) -
                       (lacksTheSign ? std::ranges::lower_bound(all, 1.0F) : all.begin()) - count;
    const double chance =
        std::pow(static_cast<double>(asLow + 1) / static_cast<double>(std::ssize(all) - count + 2), count);
    if (file.isDoubtful ? chance > 0.5 : chance > 0.001 || count < 5)
        return;
    std::vector<AmbiguousInput::Answer> answers{{keyOf(scale), "they are on the same scale"}};
    if (mayConvert)
        answers.push_back({keyOf(own), areThumbs ? "they are thumbs, to be converted"
                                                 : "they are on a shorter scale, to be converted"});
    throw AmbiguousInput(
        contrast + " Export them on one scale, or say which scale that file has." +
            (mayConvert ? ""
                        : " To convert it, import the others first, and add it with --append --scale " +
                              keyOf(own) + "."),
        "--scale", answers);
}

} // namespace lockstep
