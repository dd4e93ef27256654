#include "core/evidence/Groups.h"

#include <set>
#include <utility>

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

/// The median over the slots of their reviews a day, over their product's in the half-years either side, as
/// far as the log covers those.
double medianLift(const Activity& activity, const Ring& group)
{
    constexpr int halfYear = 180;
    const ReviewLog& log = activity.log();
    if (!log.hasDates())
        return 0;
    std::vector<double> lifts(group.campaign.size());
    std::ranges::transform(group.campaign, lifts.begin(), [&](const Slot& slot) {
        const int from = std::max(slot.firstDay - halfYear, log.day(0));
        const int to = std::min(slot.lastDay + halfYear, log.day(log.size() - 1));
        const int around =
            countOf(activity.visitsOn(Activity::trackOf(slot.product, group.polarity), from, to));
        const double days = slot.lastDay - slot.firstDay + 1;
        const double usual = (around - slot.reviews + 1) / std::max(to - from + 1 - days, 1.0);
        return slot.reviews / days / usual;
    });
    return medianOf(std::move(lifts));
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

Ring groupOf(const Activity& activity, std::vector<int> reviews, Clue clue)
{
    const ReviewLog& log = activity.log();
    std::ranges::sort(reviews);
    std::map<int, int> hits;
    std::map<int, Slot> slots;
    for (const int review : reviews) {
        ++hits[log.reviewer[review]];
        const int product = log.product[review];
        Slot& slot = slots.try_emplace(product, Slot{product, log.day(review)}).first->second;
        slot.lastDay = log.day(review);
        slot.reviews = ++slot.hits;
    }
    Ring pattern{.polarity = Polarity::Neutral, .reviews = std::move(reviews), .clues = {std::move(clue)}};
    for (const auto& [reviewer, count] : hits)
        pattern.members.push_back({reviewer, count, countOf(activity.reviewsBy(reviewer))});
    for (const auto& entry : slots)
        pattern.campaign.push_back(entry.second);
    return pattern;
}

Ring groupOf(const Activity& activity, std::vector<Clue> clues)
{
    Ring group{.polarity = activity.log().polarity(clues.front().reviews.front())};
    addClues(activity, group, std::move(clues));
    return group;
}

void addClues(const Activity& activity, Ring& group, std::vector<Clue> clues)
{
    const ReviewLog& log = activity.log();
    std::map<int, Member> members;
    for (const Member& member : group.members)
        members[member.reviewer] = member;
    std::map<int, Slot> slots; // those of a timed group stay the ones that its timing was weighed on
    if (!group.isTimed())
        for (const Slot& slot : std::exchange(group.campaign, {}))
            slots[slot.product] = slot;
    std::set<int> known(group.reviews.begin(), group.reviews.end());
    for (const Clue& clue : clues) {
        // Each review gets an equal part of what the clue expects and weighs.
        const double expected = clue.count("expected") / std::max(countOf(clue.reviews), 1);
        const double evidence = clue.weight / std::max(countOf(clue.reviews), 1);
        for (const int review : clue.reviews) {
            const int account = log.reviewer[review];
            Member& member =
                members.try_emplace(account, Member{account, 0, countOf(activity.reviewsBy(account))})
                    .first->second;
            member.evidence += evidence;
            if (!known.insert(review).second)
                continue;
            const int day = log.day(review);
            Slot& slot =
                slots.try_emplace(log.product[review], Slot{log.product[review], day, day}).first->second;
            slot = {slot.product,
                    std::min(slot.firstDay, day),
                    std::max(slot.lastDay, day),
                    slot.hits + 1,
                    0,
                    slot.expected + expected,
                    slot.evidence + evidence};
            ++member.hits;
            member.expected += expected;
        }
    }
    for (auto& [product, slot] : slots) {
        slot.reviews =
            std::max(slot.hits, countOf(activity.visitsOn(Activity::trackOf(product, group.polarity),
                                                          slot.firstDay, slot.lastDay)));

        if (!group.isTimed())
            group.campaign.push_back(slot);
    }
    group.members.clear();
    for (const auto& member : members)
        group.members.push_back(member.second);
    // A clue that names no reviews is about those that the group has had so far.
    if (countOf(known) > countOf(group.reviews))
        for (Clue& clue : group.clues)
            if (clue.key == clues::sameWindow && clue.reviews.empty())
                clue.reviews = group.reviews;
    group.reviews.assign(known.begin(), known.end());
    std::ranges::move(clues, std::back_inserter(group.clues));
}

} // namespace lockstep
