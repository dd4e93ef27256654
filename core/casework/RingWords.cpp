#include "core/casework/RingWords.h"

#include "core/base/Text.h"
#include "core/project/ChanceTail.h"

#include <cmath>
#include <format>

namespace lockstep {
namespace {

constexpr double rarest = 1e-6;

std::string reviewsLike(const ReviewLog& log, const Ring& group)
{
    if (!log.hasRatings())
        return "review";
    return group.polarity == Polarity::Attack ? "critical review" : "favourable review";
}

std::string nounOf(const Ring& group)
{
    return group.explanation == Explanation::None ? "ring" : "group";
}

std::string comparison(const ReviewLog& log, const Ring& group)
{
    const double expected = group.total(&Slot::expected);
    return std::format(
        "they wrote {} of the {} that these products got{}, where strangers who review as much would "
        "write {}{}.",
        withCommas(group.total(&Slot::hits)), counted(group.total(&Slot::reviews), reviewsLike(log, group)),
        log.hasDates() ? " at those times" : "", expected < 0.01 ? "" : "about ", roughly(expected));
}

std::string howOftenByChance(const Ring& ring)
{
    if (!ring.weighing)
        return "It was found without allowing for tastes, so analyse the project again before you act on it.";
    const double falseRings = ring.weighing->falseRings;
    if (falseRings >= 0.01)
        return std::format("Allowing for tastes, chance would give about {} groups as strong in this log.",
                           roughly(falseRings));
    // The tail is fitted to a few dozen scores, which bear no finer claim.
    return std::format(
        "Allowing for tastes, chance would give a group as strong in fewer than one in {} logs like this.",
        falseRings < rarest ? "a million"
                            : withCommas(std::llround(std::pow(10, std::floor(-std::log10(falseRings))))));
}

/// Of the two products that most clearly belong together. Empty if none do.
std::string closestProducts(const ReviewLog& log, const Ring& group)
{
    const Weighing::Pair pair = group.weighing.value_or(Weighing()).who.closest;
    if (pair.seen < 3 || pair.expected <= 0)
        return {};
    return std::format("Outside the group, people who reviewed {} review {} {} times as often as others do: "
                       "{} did, where {}.",
                       log.productIds[pair.product], log.productIds[pair.otherProduct],
                       roughly(pair.seen / pair.expected), withCommas(pair.seen), byChance(pair.expected));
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
        return std::format(
            "They look like regulars, who come to the same releases or are active at the same time. {}.",
            habit);
    case Explanation::SharedTaste:
        return std::format("They look like people of one taste. {}.", habit);
    case Explanation::Testers:
        return group.weighing
                   ? "They look like a tester programme: they come early to many sellers' products, and "
                     "write as testers do."
                   : "The log marks these reviews as written for a tester programme.";
    case Explanation::FewAccounts:
        return "So few accounts may be a household or friends.";
    default:
        return std::format("This is likely a warning by honest users: {} {}s that they criticise "
                           "were found to be flagged or labelled abusive.",
                           group.weighing ? "all the" : "at least half of the", log.noun(Kind::Seller));
    }
}

} // namespace

std::string strengthOf(const Ring& ring, const ReviewLog& log)
{
    constexpr std::array words{"weak", "moderate", "strong", "very strong"};
    constexpr std::array mostFalse{0.05, 1e-3, rarest};
    constexpr std::array leastScores{30, 100, 400}; // of a ring that project format 1 stored
    const auto step =
        ring.weighing
            ? std::ranges::count_if(mostFalse, [&](double most) { return ring.weighing->falseRings < most; })
            : std::ranges::count_if(leastScores, [&](int least) { return ring.score >= least; });
    return words.at(step > 0 && !log.hasDates() ? step - 1 : step);
}

std::string nameOf(Explanation explanation)
{
    constexpr std::array names{
        "", "twin listings", "regulars", "shared taste", "few accounts", "likely warning", "testers"};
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
        if (std::string taste = closestProducts(log, group);
            !taste.empty() && group.explanation == Explanation::SharedTaste)
            sentences.push_back(std::move(taste));
        if (group.polarity != Polarity::Neutral)
            sentences.push_back(capitalised(comparison(log, group)));
        sentences.emplace_back("It is not counted as a ring, and raises nobody's rank.");
        return sentences;
    }

    sentences.push_back(
        std::format("The evidence is {}: {}", strengthOf(group, log), comparison(log, group)));
    sentences.push_back(howOftenByChance(group));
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

std::vector<std::string> describeChoice(const ReviewLog& log, const Ring& group)
{
    if (!group.weighing)
        return {};
    const Weighing::Who& who = group.weighing->who;
    const int hits = group.total(&Member::hits);
    const bool belongTogether = who.pairs > 2 + 2 * who.expectedPairs;
    std::vector<std::string> sentences{
        who.evidence >= leastRingScore ? "Taste does not explain their choice of products."
        : belongTogether               ? "Taste can explain their choice of products."
                                       : "Their choice of products shows little by itself.",
        std::format("The {}'s accounts reviewed {} of its {} on average.", nounOf(group),
                    roughly(1.0 * hits / countOf(group.members)),
                    counted(countOf(group.campaign), "product"))};
    if (who.outsiders == 0)
        sentences.emplace_back("Nobody else reviewed them.");
    else
        sentences.push_back(std::format("The products' {} went from one to another {}, where {}.",
                                        counted(who.outsiders, "other reviewer"), counted(who.pairs, "time"),
                                        byChance(who.expectedPairs)));
    if (std::string taste = closestProducts(log, group); !taste.empty())
        sentences.push_back(std::move(taste));
    if (countOf(group.reviews) > hits)
        sentences.push_back(std::format("A sitting or an order counts once, so the {}'s {} count as {}.",
                                        nounOf(group), counted(countOf(group.reviews), "review"),
                                        withCommas(hits)));
    return sentences;
}

std::vector<std::string> describeTiming(const ReviewLog& log, const Ring& group)
{
    if (!group.weighing || !log.hasDates())
        return {};
    const Weighing::When& when = group.weighing->when;
    const int hits = group.total(&Slot::hits);
    std::string counts = std::format("Of their {} of these products, {} came on the {}'s days",
                                     counted(when.byMembers, reviewsLike(log, group)),
                                     hits == when.byMembers ? "all" : withCommas(hits), nounOf(group));
    if (const int others = group.total(&Slot::reviews) - hits; when.byOthers > 0)
        counts += std::format(", against {} of other people's {} ({})", withCommas(others),
                              withCommas(when.byOthers), percentOf(1.0 * others / when.byOthers));
    return {
        when.evidence >= leastRingScore
            ? "Launches and habits do not explain their timing."
            : "Launches, habits or chance can explain their timing, on days that were picked to fit them.",
        counts + "."};
}

} // namespace lockstep
