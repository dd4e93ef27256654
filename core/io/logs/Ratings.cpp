#include "core/io/logs/Ratings.h"

#include "core/base/Error.h"
#include "core/base/Text.h"
#include "core/io/sheets/CellValues.h"
#include "core/io/sheets/LocalDates.h"

#include <cmath>
#include <format>
#include <set>
#include <unicode/uchar.h>

namespace lockstep {

namespace {

std::optional<SpelledRating> thumbIn(std::u16string_view text)
{
    static const std::set<std::u16string_view> ups{
        u"true",       u"t",    u"yes",       u"y",         u"recommended", u"recommend",
        u"positive",   u"like", u"liked",     u"up",        u"thumbs up",   u"👍",
        u"ja",         u"oui",  u"sí",        u"sim",       u"да",          u"是",
        u"wahr",       u"vrai", u"verdadero", u"empfohlen", u"recommandé",  u"recomendado",
        u"рекомендую", u"推荐", u"好评"};
    static const std::set<std::u16string_view> downs{u"false",
                                                     u"f",
                                                     u"no",
                                                     u"n",
                                                     u"not recommended",
                                                     u"not_recommended",
                                                     u"negative",
                                                     u"dislike",
                                                     u"disliked",
                                                     u"down",
                                                     u"thumbs down",
                                                     u"👎",
                                                     u"nein",
                                                     u"non",
                                                     u"não",
                                                     u"нет",
                                                     u"否",
                                                     u"falsch",
                                                     u"faux",
                                                     u"falso",
                                                     u"nicht empfohlen",
                                                     u"non recommandé",
                                                     u"no recomendado",
                                                     u"não recomendado",
                                                     u"не рекомендую",
                                                     u"不推荐",
                                                     u"差评"};
    if (text == u"neutral" || text == u"中评")
        return SpelledRating{0.5, 1};
    if (!ups.contains(text) && !downs.contains(text))
        return std::nullopt;
    return SpelledRating{ups.contains(text) ? 1.0F : 0.0F, 1};
}

std::optional<SpelledRating> starSignsIn(std::u16string_view text)
{
    const bool hasHalf = text.find(u"1⁄2") != std::u16string_view::npos; // as "½" is normalised
    if (text.empty() ||
        text.find_first_not_of(hasHalf ? u"★⭐*☆✩ 1⁄2" : u"★⭐*☆✩ ") != std::u16string_view::npos)
        return std::nullopt;
    const auto full = std::ranges::count_if(
        text, [](char16_t sign) { return sign == u'★' || sign == u'⭐' || sign == u'*'; });
    return SpelledRating{static_cast<float>(full) + (hasHalf ? 0.5F : 0)};
}

/// As Google's "FIVE".
std::optional<SpelledRating> numeralIn(std::u16string_view text)
{
    constexpr std::array<std::u16string_view, 5> numerals{u"one", u"two", u"three", u"four", u"five"};
    const auto* numeral = std::ranges::find(numerals, text.substr(0, text.find(u" star")));
    return numeral == numerals.end()
               ? std::nullopt
               : std::optional(SpelledRating{static_cast<float>(numeral - numerals.begin() + 1)});
}

/// One number, or a rating and its scale in either order: Japanese says "5つ星のうち4.0".
std::optional<SpelledRating> numbersAmongWords(std::u16string_view text)
{
    constexpr std::u16string_view digits = u"0123456789";
    std::vector<float> numbers;
    int letters = 0;
    bool isFraction = false;
    for (std::size_t place = 0; place < text.size();) {
        if (digits.find(text[place]) == std::u16string_view::npos) {
            letters += text[place] >= 0x80 ? 2 : static_cast<int>(u_isalpha(text[place]) != 0);
            isFraction = isFraction || (text[place] == u'/' && numbers.size() == 1);
            ++place;
            continue;
        }
        const std::size_t end = text.find_last_of(digits, text.find_first_not_of(u"0123456789.,", place)) + 1;
        const std::optional<double> number =
            numberInCell(std::string(text.begin() + place, text.begin() + end));
        // "u17" and "PG-13" are no ratings.
        const std::size_t before = text.substr(0, place).find_last_not_of(u"-_");
        if (!number || (before < place && text[before] >= u'a' && text[before] <= u'z'))
            return std::nullopt;
        const bool isNegative = place == 1 && (text[0] == u'-' || text[0] == u'−');
        numbers.push_back(static_cast<float>(isNegative ? -*number : *number));
        place = end;
    }
    const auto isHigh = [](float number) { return number == 5 || number == 10 || number == 100; };
    if (numbers.size() == 1 && (letters >= 2 || text.ends_with(u'*')))
        return SpelledRating{numbers[0]};
    if (numbers.size() != 2 || (!isFraction && letters < 2))
        return std::nullopt;
    if (!isFraction && isHigh(numbers[0]) && numbers[1] <= numbers[0])
        std::swap(numbers[0], numbers[1]);
    if (!isHigh(numbers[1]) && numbers[0] > numbers[1])
        return std::nullopt;
    return SpelledRating{numbers[0], numbers[1]};
}

} // namespace

std::optional<SpelledRating> spelledRating(std::string_view text)
{
    constexpr std::size_t longest = 80;
    if (text.size() == 1 && isDigits(text))
        return SpelledRating{static_cast<float>(text[0] - '0')};
    if (const std::optional<double> number = numberInCell(trimmed(text)))
        return std::abs(*number) <= 1e6 ? std::optional(SpelledRating{static_cast<float>(*number)})
                                        : std::nullopt;
    const std::u16string writing = text.size() <= longest ? normalisedWriting(text) : u"";
    for (const auto read : {thumbIn, starSignsIn, numeralIn, numbersAmongWords})
        if (const std::optional<SpelledRating> rating = read(writing);
            rating && std::abs(rating->rating) <= 1e6)
            return rating;
    return std::nullopt;
}

std::optional<float> parseRating(std::string_view text)
{
    const std::optional<SpelledRating> spelled = spelledRating(text);
    return spelled ? std::optional(spelled->rating) : std::nullopt;
}

std::optional<float> statedHighIn(std::string_view text)
{
    return spelledRating(text).value_or(SpelledRating()).high;
}

bool zerosMeanUnrated(std::span<const float> ratings)
{
    if (std::ranges::find(ratings, 0.0F) == ratings.end())
        return false;
    const auto within = [&](float low, float high) {
        return std::ranges::count_if(ratings, [&](float rating) {
            return rating >= low && rating <= high && 2 * rating == std::floor(2 * rating);
        });
    };
    const auto all = std::ssize(ratings);
    if (within(0, 1) == all || within(-10, -1) >= 5)
        return false;
    return 100 * within(0, 5) >= 95 * all ||
           (100 * within(0, 10) >= 95 * all && within(0, 0) > within(1, 4) + 5);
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
    const RatingScale own =
        file.statedHigh ? RatingScale{std::min(lowest, *file.statedHigh > 1 ? 1.0F : 0.0F), *file.statedHigh}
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
