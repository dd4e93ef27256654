#include "core/casework/Defence.h"

#include "core/base/Text.h"
#include "core/casework/Peers.h"
#include "core/casework/RingWords.h"

#include <format>

namespace lockstep {
namespace {

using Sentences = std::vector<std::string>;

void addDecisions(const FindingsIndex& findingsIndex, const CaseScope& scope, Sentences& sentences)
{
    if (const auto* entity = std::get_if<Entity>(&scope.subject);
        entity != nullptr && labelOf(findingsIndex.dataset().labels, *entity) == false)
        sentences.emplace_back("It is labelled honest.");
    const std::vector<int> accounts = distinctValues(findingsIndex.log().reviewer, scope.suspect);
    const auto cleared = std::ranges::count_if(accounts, [&](int account) {
        return findingsIndex.status(Entity{Kind::Reviewer, account}) == Status::Cleared;
    });
    if (cleared > 0 && !scope.isAbout(Kind::Reviewer))
        sentences.push_back(std::format("{} of the {} {} been cleared.", withCommas(cleared),
                                        counted(countOf(accounts), "account"),
                                        cleared == 1 ? "has" : "have"));
}

void addSmallPart(const FindingsIndex& findingsIndex, const CaseScope& scope, Sentences& sentences)
{
    const ReviewLog& log = findingsIndex.log();
    const std::vector<int> others = filtered(scope.own, [&](int review) { return !scope.isSuspect(review); });
    if (others.size() >= 4 * scope.suspect.size())
        sentences.push_back(std::format("{} of its {} have nothing to do with a ring.",
                                        withCommas(countOf(others)), counted(countOf(scope.own), "review")));
    if (!scope.isReviewed() || scope.group == nullptr || scope.group->polarity != Polarity::Praise)
        return;
    const double gain = meanRating(log, scope.own) - meanRating(log, others);
    if (others.size() >= 10 && gain < (log.scale.high - log.scale.low) / 40)
        sentences.push_back(std::format("Other customers rate it {} as well, so it gained little.",
                                        gain > 0 ? "almost" : "at least"));
    if (const int accounts = countDistinct(log.reviewer, scope.suspect);
        4 * accounts <= countOf(scope.group->members))
        sentences.push_back(
            std::format("Only {} of the ring's {} reviewed it. Rings also praise strangers, as camouflage.",
                        withCommas(accounts), counted(countOf(scope.group->members), "account")));
}

void addHistory(const FindingsIndex& findingsIndex, const CaseScope& scope, Sentences& sentences)
{
    constexpr int year = 365;
    const ReviewLog& log = findingsIndex.log();
    const int start = log.day(scope.suspect.front());
    const std::vector<int> accounts = distinctValues(log.reviewer, scope.suspect);
    const auto established = std::ranges::count_if(accounts, [&](int account) {
        return log.day(findingsIndex.reviewsOf({Kind::Reviewer, account}).front()) <= start - year;
    });
    if (2 * established >= std::ssize(accounts))
        sentences.push_back(
            accounts.size() == 1
                ? "The account had been reviewing for over a year. It may have been taken over."
                : std::format(
                      "{} of the {} had been reviewing for over a year, though such accounts can be bought.",
                      withCommas(established), counted(countOf(accounts), "account")));
    const int end = log.day(scope.suspect.back());
    if (const int years = (log.day(log.size() - 1) - end) / year; years > 0)
        sentences.push_back(std::format("The suspect reviews stopped over {} before the log ends.",
                                        years == 1 ? "a year" : counted(years, "year")));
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
            std::format("{} of the {} are verified purchases, though sellers can refund those.",
                        withCommas(verified), counted(countOf(scope.suspect), "suspect review")));
}

} // namespace

std::vector<std::string> defenceOf(const FindingsIndex& findingsIndex, const CaseScope& scope)
{
    const ReviewLog& log = findingsIndex.log();
    const auto isAttack = [&](int review) { return log.polarity(review) == Polarity::Attack; };
    if (scope.isReviewed() && std::ranges::all_of(scope.suspect, isAttack))
        return {"These reviews attack it. Nothing here suggests that it asked for them."};

    Sentences sentences;
    addDecisions(findingsIndex, scope, sentences);
    if (scope.group != nullptr)
        if (const std::string strength = strengthOf(*scope.group, log); !strength.ends_with("strong"))
            sentences.push_back(
                std::format("The evidence that these accounts act together is only {}.", strength));
    addSmallPart(findingsIndex, scope, sentences);
    addPurchases(log, scope, sentences);
    if (log.hasDates())
        addHistory(findingsIndex, scope, sentences);
    else
        sentences.emplace_back("The log has no dates, so shared taste cannot be ruled out.");
    if (sentences.empty())
        sentences.emplace_back("Nothing in this log, but no log shows who paid for a review.");
    return sentences;
}

} // namespace lockstep
