#include "core/wording/RingWords.h"
#include "core/log/RoughDates.h"
#include "core/wording/DateWords.h"
#include "core/wording/SharingWords.h"

#include <cmath>
#include <format>

namespace lockstep {
namespace {

std::string howOftenByChance(const Ring& ring)
{
    if (!ring.falseRings)
        return say(
            "It was found without allowing for tastes, so analyse the project again before you act on it.");
    const double falseRings = *ring.falseRings;
    const auto introduced = [&](const std::string& words) {
        return ring.isTimed() ? say("Allowing for tastes, {0}", words) : startingSentence(words);
    };
    if (falseRings >= 0.01)
        return introduced(
            say("chance would give about {0} groups as strong in this log.", approximately(falseRings)));
    // The tail is fitted to a few dozen scores, which bear no finer claim.
    return introduced(say("chance would give a group as strong in fewer than one in {0} logs like this.",
                          falseRings < rarestByChance
                              ? say("a million")
                              : approximately(std::pow(10, std::floor(-std::log10(falseRings))))));
}

std::string strongestSlot(const ReviewLog& log, const Ring& ring)
{
    const Slot& slot = *std::ranges::max_element(ring.campaign, {}, &Slot::evidence);
    return say("For example, they wrote {0} of the {1} of {2}{3}, where {4}.", slot.hits,
               nReviewsLike(slot.reviews, log, ring), log.productName(slot.product),
               log.hasDates() ? " " + periodInWords(slot.firstDay, slot.lastDay) : "",
               byChance(slot.expected));
}

std::string ratingDeed(const ReviewLog& log, const Ring& group, std::span<const int> reviews,
                       const std::string& object)
{
    if (!log.hasRatings() || group.polarity == Polarity::Neutral)
        return say("reviewed {0}", object);
    if (!log.scale.isFiveStars())
        return group.polarity == Polarity::Attack ? say("gave low ratings to {0}", object)
                                                  : say("gave high ratings to {0}", object);
    const auto [low, high] = std::ranges::minmax(gather(log.rating, reviews));
    const std::string lowest = std::format("{}", low);
    const std::string highest = std::format("{}", high);
    if (low == high)
        return high == 1 ? say("gave 1 star to {0}", object) : say("gave {0} stars to {1}", highest, object);
    return high - low == 1 ? say("gave {0} or {1} stars to {2}", lowest, highest, object)
                           : say("gave {0} to {1} stars to {2}", lowest, highest, object);
}

Sentences whyInnocent(const ReviewLog& log, const Ring& group)
{
    Sentences sentences{describeExplanation(log, group)};
    if (std::string taste = closestProducts(log, group);
        !taste.empty() && group.explanation == clues::sharedTaste)
        sentences.push_back(std::move(taste));
    if (group.isTimed())
        sentences.push_back(startingSentence(comparisonWithStrangers(log, group)));
    append(sentences, describeOtherClues(log, group));
    sentences.push_back(say("It is not counted as a ring, and flags nobody."));
    return sentences;
}

Sentences whyGuilty(const ReviewLog& log, const Ring& ring)
{
    const std::string strength = nameOf(strengthOf(ring, log));
    Sentences sentences = describeOtherClues(log, ring);
    if (ring.isTimed())
        sentences.insert(sentences.begin(),
                         {say("The evidence is {0}: {1}", strength, comparisonWithStrangers(log, ring)),
                          howOftenByChance(ring), strongestSlot(log, ring)});
    else if (findClue(ring.clues, clues::upheld) == nullptr)
        sentences.insert(sentences.end(), {say("The evidence is {0}.", strength), howOftenByChance(ring)});
    if (ring.polarity == Polarity::Attack)
        sentences.push_back(say("The {0} are its targets, and are not flagged for it. Honest users who all "
                                "warn against the same fraud look like this too.",
                                pluralOf(log, Kind::Seller)));
    else if (std::ranges::any_of(ring.campaign,
                                 [&](const Slot& slot) { return ring.isBystander(slot.product); }))
        sentences.push_back(
            say("The {0} of whose reviews it wrote a hundredth or less are bystanders, and are not "
                "flagged for it. People post their own advertisements where many read them.",
                pluralOf(log, Kind::Seller)));
    if (!log.hasDates() && ring.isTimed())
        sentences.push_back(say("Without dates this is weaker evidence: shared taste can look the same."));
    if (ring.isCorrected)
        sentences.push_back(say("An analyst has corrected it, and these figures are counted anew."));
    if (ring.isCleared)
        sentences.push_back(say("It has been cleared, so it flags nobody."));
    if (ring.isClearedWithSellers)
        sentences.push_back(say("All that it praised have been cleared, so its accounts are not flagged."));
    return sentences;
}

} // namespace

std::string nameOf(Strength strength)
{
    constexpr std::array names{translatable("weak"), translatable("moderate"), translatable("strong"),
                               translatable("very strong")};
    return say(names.at(static_cast<std::size_t>(strength)));
}

std::string natureOf(const Ring& group)
{
    constexpr std::array sides{translatable("praise"), translatable("attack"), translatable("mixed")};
    return group.isRing() ? say(sides.at(static_cast<std::size_t>(group.polarity))) : explanationName(group);
}

std::string sizeOf(const ReviewLog& log, const Ring& group)
{
    return nAccounts(countOf(group.members)) + ", " +
           nEntities(countOf(group.distinct(log.seller)), log, Kind::Seller);
}

std::string deedOf(const ReviewLog& log, const Ring& group, std::span<const int> reviews,
                   const std::string& object)
{
    return ratingDeed(log, group, reviews, object) + whenInWords(log, reviews);
}

Sentences describeGroup(const ReviewLog& log, const Ring& group)
{
    std::string products = nProducts(countOf(group.distinct(log.product)));
    if (log.hasSellers)
        products =
            say("{0} of {1}", products, nEntities(countOf(group.distinct(log.seller)), log, Kind::Seller));
    Sentences sentences{
        say("{0} {1}.", nAccounts(countOf(group.members)), deedOf(log, group, group.reviews, products))};
    append(sentences, group.isRing() ? whyGuilty(log, group) : whyInnocent(log, group));
    if (const Precision precision = roughestOf(log, group.reviews); precision != Precision::Day)
        sentences.push_back(say("Its dates are only good to a {0, select, week {week} month {month} other "
                                "{year}}, and it was weighed against all reviews with the same dates.",
                                std::string(keyOf(precision))));
    return sentences;
}

std::string describeRingBriefly(const ReviewLog& log, const Ring& ring)
{
    const std::string ties = briefTies(log, ring, ring.reviews);
    return describeGroup(log, ring).front() + " " + (ties.empty() ? "" : ties + " ") +
           startingSentence(say("{0} evidence.", nameOf(strengthOf(ring, log))));
}

} // namespace lockstep
