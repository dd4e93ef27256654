#include "core/wording/Defence.h"

#include "core/base/Text.h"
#include "core/casework/Peers.h"
#include "core/casework/SideFacts.h"
#include "core/wording/RingWords.h"
#include "core/wording/SharingWords.h"

namespace lockstep {
namespace {

void addDecisions(const FindingsIndex& findings, const CaseScope& scope, Sentences& sentences)
{
    if (const auto* entity = std::get_if<Entity>(&scope.subject);
        entity != nullptr && labelOf(findings.dataset().labels, *entity) == false)
        sentences.push_back(say("The imported labels call it honest."));
    const std::vector<int> accounts = distinctValues(findings.log().reviewer, scope.suspect);
    const auto cleared = std::ranges::count_if(accounts, [&](int account) {
        return findings.status(Entity{Kind::Reviewer, account}) == Status::Cleared;
    });
    if (cleared > 0 && !scope.isAbout(Kind::Reviewer))
        sentences.push_back(say("{0} of the {1} {0, plural, one {has} other {have}} been cleared.", cleared,
                                nAccounts(countOf(accounts))));
}

void addSmallPart(const FindingsIndex& findings, const CaseScope& scope, Sentences& sentences)
{
    const ReviewLog& log = findings.log();
    const std::vector<int> others = filtered(scope.own, [&](int review) { return !scope.isSuspect(review); });
    if (others.size() >= 4 * scope.suspect.size())
        sentences.push_back(say("{0} of its {1} have nothing to do with a ring.", countOf(others),
                                nReviews(countOf(scope.own))));
    if (!scope.isReviewed() || scope.group == nullptr || scope.group->polarity != Polarity::Praise)
        return;
    const double gain = meanRating(log, scope.own) - meanRating(log, others);
    if (others.size() >= 10 && gain < (log.scale.high - log.scale.low) / 40)
        sentences.push_back(gain > 0 ? say("Other customers rate it almost as well, so it gained little.")
                                     : say("Other customers rate it at least as well, so it gained little."));
    if (const int accounts = countDistinct(log.reviewer, scope.suspect);
        4 * accounts <= countOf(scope.group->members))
        sentences.push_back(
            say("Only {0} of the ring's {1} reviewed it. Rings also praise strangers, as camouflage.",
                accounts, nAccounts(countOf(scope.group->members))));
}

void addHistory(const FindingsIndex& findings, const CaseScope& scope, Sentences& sentences)
{
    constexpr int year = 365;
    const ReviewLog& log = findings.log();
    const int start = log.day(scope.suspect.front());
    const std::vector<int> accounts = distinctValues(log.reviewer, scope.suspect);
    const auto established = std::ranges::count_if(accounts, [&](int account) {
        return log.day(findings.reviewsOf({Kind::Reviewer, account}).front()) <= start - year;
    });
    if (2 * established >= std::ssize(accounts))
        sentences.push_back(
            accounts.size() == 1
                ? say("The account had been reviewing for over a year. It may have been taken over.")
                : say("{0} of the {1} had been reviewing for over a year, though such accounts can be "
                      "bought.",
                      established, nAccounts(countOf(accounts))));
    const int end = log.day(scope.suspect.back());
    if (const int years = (log.day(log.size() - 1) - end) / year; years > 0)
        sentences.push_back(say(
            "The suspect reviews stopped over {0, plural, =1 {a year} other {# years}} before the log ends.",
            years));
}

void addPurchases(const ReviewLog& log, const CaseScope& scope, Sentences& sentences)
{
    const auto column = std::ranges::find(log.keptColumns, KeptColumn::verified, &KeptColumn::name);
    if (column == log.keptColumns.end())
        return;
    const auto verified =
        std::ranges::count_if(scope.suspect, [&](int review) { return column->valueOf(review) == "yes"; });
    if (4 * verified >= 3 * std::ssize(scope.suspect))
        sentences.push_back(
            say("{1, plural, one {The suspect review is a verified purchase} other {{0} of the # suspect "
                "reviews are verified purchases}}, though sellers can refund those.",
                verified, countOf(scope.suspect)));
}

} // namespace

Sentences defenceOf(const FindingsIndex& findings, const CaseScope& scope)
{
    const ReviewLog& log = findings.log();
    const auto isAttack = [&](int review) { return log.polarity(review) == Polarity::Attack; };
    if (scope.isReviewed() && std::ranges::all_of(scope.suspect, isAttack))
        return {say("These reviews attack it. Nothing here suggests that it asked for them.")};

    Sentences sentences;
    addDecisions(findings, scope, sentences);
    if (scope.group != nullptr)
        if (const Strength strength = strengthOf(*scope.group, log); strength < Strength::Strong)
            sentences.push_back(
                say(scope.group->members.size() > 1
                        ? translatable("The evidence that these accounts act together is only {0}.")
                        : translatable("The evidence is only {0}."),
                    nameOf(strength)));
    if (scope.group != nullptr)
        append(sentences, doubtsAboutSharing(*scope.group));
    if (scope.group != nullptr)
        if (const SideFacts facts = sideFactsOn(findings, scope.group->reviews);
            facts.ofOneBrand && scope.group->isTimed())
            sentences.push_back(
                say("Most of the ring's products are of one brand, {0}, and a brand has fans.",
                    inQuotes(facts.brand)));
    addSmallPart(findings, scope, sentences);
    addPurchases(log, scope, sentences);
    if (log.hasDates())
        addHistory(findings, scope, sentences);
    else if (scope.group == nullptr || scope.group->isTimed())
        sentences.push_back(say("The log has no dates, so shared taste cannot be ruled out."));
    if (sentences.empty())
        sentences.push_back(say("Nothing in this log, but no log shows who paid for a review."));
    return sentences;
}

} // namespace lockstep
