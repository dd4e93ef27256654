#include "core/evidence/GroupTest.h"

#include "core/evidence/innocence/Innocence.h"
#include "core/evidence/innocence/Testers.h"

namespace lockstep {
namespace {

/// Whether the review is in a window, or else of a sitting that is. An order's other sellers are no part of
/// it.
bool isHit(const Activity& activity, const Candidate& candidate, int review)
{
    const ReviewLog& log = activity.log();
    const auto isInside = [&](int one) {
        return std::ranges::any_of(std::ranges::equal_range(candidate.windows, activity.trackOfReview(one),
                                                            {}, &Candidate::Window::track),
                                   [&](const auto& window) {
                                       return Period{window.slot.firstDay, window.slot.lastDay}.contains(
                                           log.day(one));
                                   });
    };
    const int first = activity.sittingOf(review);
    const bool isSibling = log.seller[first] == log.seller[review] ||
                           activity.listingOf(log.product[first]) == activity.listingOf(log.product[review]);
    return !activity.isByTester(review) && (isInside(review) || (isSibling && isInside(first)));
}

/// A drip's slots hold much of a product's reviews, and without dates they hold all, so growth can make
/// members of everyone who would have shown a taste. People of one taste review much else, though, and each
/// of their reviews says little.
bool mayBeAnUnseenTaste(const Ring& group, bool hasDates)
{
    const double hits = group.total(&Member::hits);
    const double focus = hits / group.total(&Member::reviews);
    if (focus >= 0.5)
        return !hasDates && group.score < 1.25 * hits;
    return focus < 0.25 || group.score < 2.5 * hits;
}

} // namespace

Ring groupOf(const Activity& activity, const Candidate& candidate)
{
    Ring group{.polarity = candidate.polarity(),
               .score = std::max(candidate.score, 0.0),
               .members = candidate.members};
    for (const auto& [track, slot] : candidate.windows) {
        group.campaign.push_back(slot);
        group.campaign.back().product = Activity::productOf(track);
    }
    // From the log and not the visits, so that repeats and whole sittings are included.
    for (const Member& member : candidate.members)
        append(group.reviews, filtered(activity.reviewsBy(member.reviewer),
                                       [&](int review) { return isHit(activity, candidate, review); }));
    std::ranges::sort(group.reviews);
    group.lift = medianLift(activity, group);
    return group;
}

Ring groupOf(const Habits& habits, const ChanceTail& tail, const Weighed& weighed)
{
    Ring group = groupOf(habits.activity(), weighed.candidate);
    group.weighing = weighed.weighing;
    group.weighing->falseRings = tail.falseRings(weighed.candidate.score);
    if (countOf(group.members) < fewestMembers)
        group.explanation = Explanation::FewAccounts;
    else if (lookLikeTesters(habits, group))
        group.explanation = Explanation::Testers;
    else if (const bool hasDates = habits.activity().log().hasDates();
             (!hasDates || weighed.candidate.isDrip()) && mayBeAnUnseenTaste(group, hasDates))
        group.explanation = Explanation::SharedTaste;
    else if (!tail.isBeyondChance(weighed.candidate.score))
        group.explanation = weighed.likeliestCause;
    return group;
}

TestedGroup testGroup(const Habits& habits, const ChanceTail& tail, const Growth& growth,
                      const Candidate& grown)
{
    const auto test = [&](const Candidate& candidate) {
        const Weighed weighed = weigh(habits, growth, candidate);
        return TestedGroup{groupOf(habits, tail, weighed), candidate, weighed.candidate.score};
    };
    TestedGroup whole = test(grown);
    if (grown.score < leastRingScore || whole.group.explanation == Explanation::Testers)
        return whole;
    const Candidate rest = withoutFans(habits, growth, grown);
    if (countOf(rest.members) < fewestMembers ||
        (rest.members.size() == grown.members.size() && rest.windows.size() == grown.windows.size()))
        return whole;
    TestedGroup core = test(rest);
    if (core.bestScore > whole.bestScore && (core.isRing() || core.group.explanation == Explanation::Testers))
        return core;
    whole.bestScore = std::max(whole.bestScore, core.bestScore);
    return whole;
}

} // namespace lockstep
