#include "core/wording/LetterWords.h"

#include "core/casework/Peers.h"
#include "core/casework/Takedowns.h"
#include "core/wording/DateWords.h"
#include "core/wording/Phrases.h"

#include <cmath>

namespace lockstep {
namespace {

Sentences factsOn(const FindingsIndex& findings, Entity seller, const std::vector<int>& reviews)
{
    const ReviewLog& log = findings.log();
    const std::span<const int> all = findings.reviewsOf(seller);
    Sentences facts{say("This is about {0} of your {1}, written by {2} on {3}{4}.", countOf(reviews),
                        nReviews(countOf(all)), nAccounts(countDistinct(log.reviewer, reviews)),
                        nProducts(countDistinct(log.product, reviews)), whenInWords(log, reviews))};
    std::set<std::string> keys;
    for (const Involvement& part : findings.involvements(seller))
        for (const Clue& clue : findings.values().rings[part.ring].clues)
            if (countShared(clue.reviews.empty() ? part.reviews : clue.reviews, reviews) > 0)
                keys.insert(clue.key);
    for (const auto& [key, pattern] :
         {std::pair{clues::sameWindow, translatable("Their accounts reviewed in step with one another, in a "
                                                    "way that independent customers do not.")},
          {clues::sharedValue,
           translatable("Our records show that their accounts are not independent of one another.")},
          {clues::sameText, translatable("Several of them copy or reword one text.")},
          {clues::selfDealing,
           translatable("A very small number of accounts wrote a large part of your favourable reviews.")}})
        if (keys.contains(key))
            facts.push_back(say(pattern));
    const double without =
        meanRating(log, filtered(all, [&](int review) { return !placeIn(reviews, review); }));
    if (!std::isnan(without))
        facts.push_back(say("Your rating is {0} with these reviews, and {1} without them.",
                            decimal(meanRating(log, all), 2), decimal(without, 2)));
    return facts;
}

Sentences appealOf(const Teamwork::Standing& standing, bool isCharged)
{
    const Decision* last = standing.appeal.empty() ? nullptr : standing.appeal.back();
    if (!isCharged)
        return {};
    if (last != nullptr && last->action == Action::Appeal)
        return {say("We received your appeal on {0}, and will write again when it is decided.",
                    dateInWords(last->day))};
    if (last != nullptr && last->action == Action::Uphold)
        return {say("We considered your appeal, and upheld the decision on {0}.", dateInWords(last->day))};
    return {
        say("If you believe that this is wrong, you may appeal by replying to this letter. Tell us anything "
            "that explains these reviews, such as a promotion, a club or a device in your shop.")};
}

} // namespace

Letter letterTo(const FindingsIndex& findings, int seller)
{
    const Entity entity{Kind::Seller, seller};
    const ReviewLog& log = findings.log();
    const Verdict* verdict = findings.verdictOn(entity);
    const Status status = findings.status(entity);
    Letter letter{say("About the reviews of {0}", log.nameOf(entity))};
    std::vector<int> suspect;
    for (const Takedown& takedown : chargesAgainst(findings, seller))
        (takedown.confirmedBy ? letter.reviews : suspect).push_back(takedown.review);
    const bool isCharged = status == Status::Abusive || !letter.reviews.empty();

    if (status == Status::Abusive)
        letter.decision.push_back(
            say("On {0} we decided that you have gained from reviews that break our rules.",
                dateInWords(dayOf(verdict->decision->time))));
    else if (status == Status::Cleared && verdict->decision->action == Action::Overturn)
        letter.decision.push_back(say("Your appeal has succeeded: on {0} we overturned our decision.",
                                      dateInWords(verdict->decision->day)));
    else if (status == Status::Cleared)
        letter.decision.push_back(
            say("On {0} we ended our examination of your reviews. We hold nothing against you.",
                dateInWords(dayOf(verdict->decision->time))));
    else
        letter.decision.push_back(say("We have made no decision against you."));

    if (!letter.reviews.empty()) {
        letter.decision.push_back(
            say("We are removing {0}, which we found not to come from independent customers.",
                nReviews(countOf(letter.reviews))));
        letter.reviewsTitle = say("The reviews that are removed");
    } else if (!suspect.empty() && status != Status::Cleared) {
        letter.reviews = suspect;
        letter.decision.push_back(say("We are examining {0}.", nReviews(countOf(suspect))));
        letter.reviewsTitle = say("The reviews that we are examining");
    }
    if (!letter.reviews.empty()) {
        letter.facts = factsOn(findings, entity, letter.reviews);
    } else {
        letter.reviews =
            filtered(restoredReviews(findings), [&](int review) { return log.seller[review] == seller; });
        letter.reviewsTitle = say("The reviews that are restored");
        if (!letter.reviews.empty())
            letter.decision.push_back(say("We are restoring {0}.", nReviews(countOf(letter.reviews))));
    }
    letter.appeal = appealOf(teamworkOn(findings, entity), isCharged);
    return letter;
}

} // namespace lockstep
