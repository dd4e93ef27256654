#include "core/rings/RingWords.h"

#include "core/base/Text.h"

#include <format>

namespace lockstep {
namespace {

std::string reviewsLike(const ReviewLog& log, const Ring& group)
{
    if (!log.hasRatings())
        return "review";
    return group.polarity == Polarity::Attack ? "critical review" : "favourable review";
}

std::string comparison(const ReviewLog& log, const Ring& group)
{
    return std::format("they wrote {} of the {} that these products got{}, where {}.",
                       withCommas(group.total(&Slot::hits)),
                       counted(group.total(&Slot::reviews), reviewsLike(log, group)),
                       log.hasDates() ? " at those times" : "", byChance(group.total(&Slot::expected)));
}

std::string example(const ReviewLog& log, const Ring& ring)
{
    const Slot& slot = *std::ranges::max_element(ring.campaign, {}, &Slot::evidence);
    return std::format("For example, they wrote {} of the {} of {}{}, where {}.", withCommas(slot.hits),
                       counted(slot.reviews, reviewsLike(log, ring)), log.productIds[slot.product],
                       log.hasDates() ? " " + periodInWords(slot.firstDay, slot.lastDay) : "",
                       byChance(slot.expected));
}

std::string innocentReason(const ReviewLog& log, const Ring& group)
{
    const std::string habit = std::format("These are {} of their {}", withCommas(group.total(&Member::hits)),
                                          counted(group.total(&Member::reviews), "review"));
    switch (group.explanation) {
    case Explanation::TwinListings:
        return "The products are twin listings, such as sizes or editions of one item, and show the same "
               "reviews.";
    case Explanation::Regulars:
        return std::format("They look like regulars who meet on the same releases. {}, and each meeting says "
                           "little. The products were {} times as busy as usual.",
                           habit, roughly(group.lift));
    case Explanation::SharedTaste:
        return std::format("They look like people of one taste. {}, and {}.", habit,
                           log.hasDates() ? "are spread over months"
                                          : "nothing says that they came together");
    case Explanation::FewAccounts:
        return "So few accounts may be a household or friends.";
    default:
        return std::format(
            "This is likely a warning by honest users: at least half of the {}s that they criticise "
            "were found to be flagged or labelled abusive.",
            log.noun(Kind::Seller));
    }
}

} // namespace

std::string strengthOf(const Ring& ring, const ReviewLog& log)
{
    constexpr std::array words{"weak", "moderate", "strong", "very strong"};
    constexpr std::array leastScores{30, 100, 400};
    const auto step = std::ranges::count_if(leastScores, [&](int least) { return ring.score >= least; });
    return words.at(step > 0 && !log.hasDates() ? step - 1 : step);
}

std::string nameOf(Explanation explanation)
{
    constexpr std::array names{
        "", "twin listings", "regulars", "shared taste", "few accounts", "likely warning"};
    return names.at(static_cast<std::size_t>(explanation));
}

std::string deedOf(const ReviewLog& log, const Ring& group, std::span<const int> reviews,
                   const std::string& object)
{
    std::string words = "reviewed " + object;
    const bool tookSides = log.hasRatings() && group.polarity != Polarity::Neutral;
    if (tookSides && log.scale.isFiveStars()) {
        const auto [low, high] = std::ranges::minmax(gather(log.rating, reviews));
        const std::string stars = low == high
                                      ? std::format("{}", low)
                                      : std::format("{} {} {}", low, high - low == 1 ? "or" : "to", high);
        words = std::format("gave {} star{} to {}", stars, high == 1 ? "" : "s", object);
    } else if (tookSides) {
        words =
            std::format("gave {} ratings to {}", group.polarity == Polarity::Attack ? "low" : "high", object);
    }
    return log.hasDates() ? words + " " + periodInWords(log.day(reviews.front()), log.day(reviews.back()))
                          : words;
}

std::string byChance(double expected)
{
    return std::format("chance would give {}{}", expected < 0.01 ? "" : "about ", roughly(expected));
}

std::vector<std::string> describeGroup(const ReviewLog& log, const Ring& group)
{
    std::string products = counted(countOf(group.distinct(log.product)), "product");
    if (log.hasSellers)
        products += " of " + counted(countOf(group.distinct(log.seller)), "seller");
    std::vector<std::string> sentences{std::format("{} {}.", counted(countOf(group.members), "account"),
                                                   deedOf(log, group, group.reviews, products))};
    if (group.explanation != Explanation::None) {
        sentences.push_back(innocentReason(log, group));
        if (group.explanation != Explanation::TwinListings)
            sentences.push_back(capitalised(comparison(log, group)));
        sentences.emplace_back("It is not counted as a ring, and raises nobody's rank.");
        return sentences;
    }

    sentences.push_back(
        std::format("The evidence is {}: {}", strengthOf(group, log), comparison(log, group)));
    sentences.push_back(example(log, group));
    if (group.polarity == Polarity::Attack)
        sentences.push_back(std::format("The {}s are its targets, and are not flagged for it. Honest users "
                                        "who all warn against the same fraud look like this too.",
                                        log.noun(Kind::Seller)));
    if (!log.hasDates())
        sentences.emplace_back("Without dates this is weaker evidence: shared taste can look the same.");
    if (group.isCorrected)
        sentences.emplace_back("An analyst has corrected it, and these figures are counted anew.");
    if (group.isCleared)
        sentences.emplace_back("It has been cleared, so it flags nobody.");
    return sentences;
}

} // namespace lockstep
