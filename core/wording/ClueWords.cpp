#include "core/wording/ClueWords.h"

#include "core/base/Text.h"
#include "core/project/ChanceTail.h"
#include "core/wording/SharingWords.h"
#include <cmath>

namespace lockstep {
namespace {

int wholeCount(const Clue& clue, const std::string& name)
{
    return static_cast<int>(std::clamp(clue.count(name), 0.0, 1e9));
}

std::string groupNoun(const Ring& group)
{
    return group.isRing() ? say("ring") : say("group");
}

std::string shareOfHistory(const Ring& group)
{
    return say("These are {0} of their {1}.", group.total(&Member::hits),
               nReviews(group.total(&Member::reviews)));
}

std::string outsidersPaths(const Clue& taste)
{
    if (wholeCount(taste, "outsiders") == 0)
        return say("Nobody else reviewed them.");
    return say("The products' {0, plural, one {# other reviewer} other {# other reviewers}} went from one to "
               "another {1, plural, one {# time} other {# times}}, where {2}.",
               wholeCount(taste, "outsiders"), wholeCount(taste, "pairs"),
               byChance(taste.count("expected_pairs")));
}

std::string daysCompared(const ReviewLog& log, const Ring& group, const Clue& regulars)
{
    const int hits = group.total(&Slot::hits);
    const int byGroup = wholeCount(regulars, "by_group");
    const int byOthers = wholeCount(regulars, "by_others");
    const int others = group.total(&Slot::reviews) - hits;
    const std::string own =
        say("Of their {0} of these products, {1} came on the {2}'s days", nReviewsLike(byGroup, log, group),
            hits == byGroup ? say("all") : say("{0}", hits), groupNoun(group));
    return byOthers == 0 ? own + "."
                         : say("{0}, against {1} of other people's {2} ({3}).", own, others, byOthers,
                               shareInWords(1.0 * others / byOthers));
}

/// How the clues of one key are worded.
struct ClueWording {
    const char* key;
    const char* name;
    std::string (*sentence)(const ReviewLog&, const Ring&, const Clue&);
};

constexpr std::array clueWordings{
    ClueWording{clues::sameWindow, translatable("same window"),
                [](const ReviewLog& log, const Ring& group, const Clue&) {
                    return startingSentence(comparisonWithStrangers(log, group));
                }},
    ClueWording{clues::sharedTaste, translatable("shared taste"),
                [](const ReviewLog&, const Ring& group, const Clue& clue) {
                    return clue.counts.empty() ? shareOfHistory(group) : outsidersPaths(clue);
                }},
    ClueWording{clues::regulars, translatable("regulars"),
                [](const ReviewLog& log, const Ring& group, const Clue& clue) {
                    return clue.counts.empty() || !log.hasDates() ? shareOfHistory(group)
                                                                  : daysCompared(log, group, clue);
                }},
    ClueWording{clues::twinListings, translatable("twin listings"),
                [](const ReviewLog&, const Ring&, const Clue&) {
                    return say("The products are twin listings, such as sizes or editions of one item, and "
                               "show the same reviews.");
                }},
    ClueWording{clues::fewAccounts, translatable("few accounts"),
                [](const ReviewLog&, const Ring&, const Clue&) {
                    return say("So few accounts may be a household or friends.");
                }},
    ClueWording{clues::testers, translatable("testers"),
                [](const ReviewLog&, const Ring&, const Clue& clue) {
                    return clue.count("marked") > 0
                               ? say("The log marks these reviews as written for a tester programme.")
                               : say("They look like a tester programme: they come early to many sellers' "
                                     "products, and write as testers do.");
                }},
    ClueWording{clues::mixedRatings, translatable("mixed ratings"),
                [](const ReviewLog&, const Ring&, const Clue& clue) {
                    return say("What they share also turns up in {0} of {1} with other ratings, as a shop's "
                               "own tablet or suggested text would.",
                               wholeCount(clue, "dissenting"), nReviews(wholeCount(clue, "reviews")));
                }},
    ClueWording{clues::quotedText, translatable("quoted text"),
                [](const ReviewLog&, const Ring&, const Clue&) {
                    return say("They look like fans who quote one line: apart from the text, too little sets "
                               "them off from the other reviewers.");
                }},
    ClueWording{
        clues::upheld, translatable("upheld"),
        [](const ReviewLog&, const Ring&, const Clue&) {
            return say(
                "The last analysis no longer finds this ring, which stays because it was judged abusive.");
        }},
    ClueWording{clues::warning, translatable("likely warning"),
                [](const ReviewLog& log, const Ring&, const Clue& clue) {
                    // Project format 1 did not count the sellers, and asked for only half of them.
                    return say("This is likely a warning by honest users: {0} {1} that they criticise were "
                               "found to be flagged or labelled abusive.",
                               clue.counts.empty() ? say("at least half of the") : say("all the"),
                               pluralOf(log, Kind::Seller));
                }},
};

const ClueWording* wordingOf(const std::string& key)
{
    const auto* found = std::ranges::find(clueWordings, key, &ClueWording::key);
    return found == clueWordings.end() ? nullptr : found;
}

std::string inFigures(const Clue& clue)
{
    std::vector<std::string> counts;
    counts.reserve(clue.counts.size());
    for (const auto& [name, count] : clue.counts)
        counts.push_back(printable(name) + " " +
                         (count == std::round(count) ? decimal(count, 0) : decimal(count, 2)));
    const std::string name = inQuotes(clue.key) + (counts.empty() ? "" : " (" + join(counts, ", ") + ")");
    if (clue.isDecisive)
        return say("The clue {0} shows them to be innocent.", name);
    const std::string weight = decimal(std::abs(clue.weight), 1);
    return clue.weight > 0 ? say("The clue {0} weighs {1} for a ring.", name, weight)
                           : say("The clue {0} weighs {1} for innocence.", name, weight);
}

} // namespace

std::string describeClue(const ReviewLog& log, const Ring& group, const Clue& clue)
{
    if (isWordedAsSharing(clue.key) && !clue.reviews.empty())
        return join(describeSharing(log, {&clue, 1}), " ");
    const ClueWording* wording = wordingOf(clue.key);
    return wording != nullptr ? wording->sentence(log, group, clue) : inFigures(clue);
}

Sentences describeOtherClues(const ReviewLog& log, const Ring& group)
{
    constexpr std::array placed{clues::sameWindow, clues::sharedTaste, clues::regulars};
    Sentences sentences = describeSharing(log, group.clues);
    for (const Clue& clue : group.clues)
        if (!clue.isDecisive && !isWordedAsSharing(clue.key) && clue.key != group.explanation &&
            std::ranges::count(placed, clue.key) == 0)
            sentences.push_back(describeClue(log, group, clue));
    return sentences;
}

std::string comparisonWithStrangers(const ReviewLog& log, const Ring& group)
{
    return say("they wrote {0} of the {1} that these products got{2, select, dated { at those times} other "
               "{}}, where strangers who review as much would write {3}.",
               group.total(&Slot::hits), nReviewsLike(group.total(&Slot::reviews), log, group),
               log.hasDates() ? "dated" : "", about(group.total(&Slot::expected)));
}

std::string nReviewsLike(int count, const ReviewLog& log, const Ring& group)
{
    if (!log.hasRatings())
        return nReviews(count);
    return group.polarity == Polarity::Attack
               ? say("{0, plural, one {# critical review} other {# critical reviews}}", count)
               : say("{0, plural, one {# favourable review} other {# favourable reviews}}", count);
}

std::string closestProducts(const ReviewLog& log, const Ring& group)
{
    const Clue* taste = findClue(group.clues, clues::sharedTaste);
    if (taste == nullptr || taste->products.size() != 2)
        return {};
    const int seen = wholeCount(*taste, "closest_pairs");
    const double expected = taste->count("closest_expected");
    if (seen < 3 || expected <= 0)
        return {};
    return say("Outside the group, people who reviewed {0} review {1} {2} times as often as others do: {3} "
               "did, where {4}.",
               log.productName(taste->products[0]), log.productName(taste->products[1]),
               approximately(seen / expected), seen, byChance(expected));
}

Sentences describeChoice(const ReviewLog& log, const Ring& group)
{
    const Clue* taste = findClue(group.clues, clues::sharedTaste);
    if (taste == nullptr || taste->counts.empty())
        return {};
    const int hits = group.total(&Member::hits);
    const bool belongTogether = taste->count("pairs") > 2 + 2 * taste->count("expected_pairs");
    Sentences sentences{taste->count("evidence_left") >= leastRingScore
                            ? say("Taste does not explain their choice of products.")
                        : belongTogether ? say("Taste can explain their choice of products.")
                                         : say("Their choice of products shows little by itself."),
                        say("The {0}'s accounts reviewed {1} of its {2} on average.", groupNoun(group),
                            approximately(1.0 * hits / countOf(group.members)),
                            nProducts(countOf(group.campaign))),
                        outsidersPaths(*taste)};
    if (std::string closest = closestProducts(log, group); !closest.empty())
        sentences.push_back(std::move(closest));
    if (countOf(group.reviews) > hits)
        sentences.push_back(say("A sitting or an order counts once, so the {0}'s {1} count as {2}.",
                                groupNoun(group), nReviews(countOf(group.reviews)), hits));
    return sentences;
}

Sentences describeTiming(const ReviewLog& log, const Ring& group)
{
    const Clue* regulars = findClue(group.clues, clues::regulars);
    if (regulars == nullptr || regulars->counts.empty() || !log.hasDates())
        return {};
    return {regulars->count("evidence_left") >= leastRingScore
                ? say("Launches and habits do not explain their timing.")
                : say("Launches, habits or chance can explain their timing, on days that were picked to fit "
                      "them."),
            daysCompared(log, group, *regulars)};
}

std::string describeExplanation(const ReviewLog& log, const Ring& group)
{
    if (group.explanation == clues::regulars)
        return say(
            "They look like regulars, who come to the same releases or are active at the same time. {0}",
            shareOfHistory(group));
    if (group.explanation == clues::sharedTaste)
        return say("They look like people of one taste. {0}", shareOfHistory(group));
    const Clue* clue = findClue(group.clues, group.explanation);
    return clue != nullptr ? describeClue(log, group, *clue)
                           : say("Chance can give as much in a log of this size.");
}

std::string explanationName(const Ring& group)
{
    const ClueWording* wording = wordingOf(group.explanation);
    return wording != nullptr ? say(wording->name) : printable(group.explanation);
}

} // namespace lockstep
