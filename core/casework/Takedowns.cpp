#include "core/casework/Takedowns.h"

#include "core/base/Text.h"

#include <format>

namespace lockstep {
namespace {

/// What the verdicts say of a review of this group, and the verdict that makes it abusive.
std::pair<Status, const Verdict*> rulingOn(const FindingsIndex& findings, const Ring& group, int review)
{
    const ReviewLog& log = findings.log();
    const Entity account{Kind::Reviewer, log.reviewer[review]};
    const Entity seller{Kind::Seller, log.seller[review]};
    if (findings.isAllowed(account))
        return {Status::Cleared, nullptr};
    bool isInDoubt = false;
    for (const Verdict* verdict :
         {findings.verdictOn(account),
          group.blamesSellerOf(log.product[review]) ? findings.verdictOn(seller) : nullptr,
          findings.verdictOn(group)}) {
        if (verdict == nullptr)
            continue;
        const Status status = verdict->decision->status;
        isInDoubt = isInDoubt || status == Status::NeedsMore;
        if (findings.standingVerdicts().covers(*verdict, review) &&
            (status == Status::Cleared || (status == Status::Abusive && !isInDoubt)))
            return {status, verdict};
    }
    return {group.isCleared ? Status::Cleared : Status::Open, nullptr};
}

void addGroup(const FindingsIndex& findings, RingIndex place, std::map<int, Takedown>& takedowns)
{
    const Ring& group = place.in(findings.values());
    if (place.isExplained && findings.status(group) != Status::Abusive)
        return;
    for (const int review : group.reviews) {
        const auto [status, verdict] = rulingOn(findings, group, review);
        if (status == Status::Open)
            takedowns.try_emplace(review, Takedown{review, place});
        else if (status == Status::Abusive && !takedowns[review].confirmedBy)
            takedowns[review] = {review, place, verdict->entry->topic, verdict->index};
    }
}

} // namespace

std::vector<Takedown> takedownsOf(const FindingsIndex& findings)
{
    const Findings& values = findings.values();
    std::map<int, Takedown> takedowns;
    for (const bool isExplained : {false, true})
        for (int index = 0; index < countOf(isExplained ? values.explained : values.rings); ++index)
            addGroup(findings, {index, isExplained}, takedowns);
    for (const auto& [index, verdict] : findings.verdicts(Kind::Reviewer))
        if (const Entity account{Kind::Reviewer, index}; verdict.decision->status == Status::Abusive &&
                                                         findings.involvements(account).empty() &&
                                                         !findings.isAllowed(account))
            for (const int review : findings.reviewsOf(account))
                takedowns.try_emplace(review, findings.standingVerdicts().covers(verdict, review)
                                                  ? Takedown{review, {}, Topic::Reviewer, verdict.index}
                                                  : Takedown{review});
    for (const auto& [review, verdict] : findings.reviewVerdicts()) {
        const auto listed = takedowns.find(review);
        const std::optional<RingIndex> ring = listed != takedowns.end() ? listed->second.ring : std::nullopt;
        if (verdict.decision->status == Status::Cleared)
            takedowns.erase(review);
        else if (verdict.decision->status == Status::Abusive)
            takedowns[review] = {review, ring, Topic::Review, verdict.index};
        else if (listed != takedowns.end())
            listed->second = {review, ring};
    }

    std::vector<Takedown> list;
    list.reserve(takedowns.size());
    for (const auto& entry : takedowns)
        list.push_back(entry.second);
    return list;
}

std::vector<Takedown> chargesAgainst(const FindingsIndex& findings, int seller)
{
    const ReviewLog& log = findings.log();
    return filtered(takedownsOf(findings), [&](const Takedown& one) {
        return log.seller[one.review] == seller && log.polarity(one.review) != Polarity::Attack;
    });
}

std::vector<int> restoredReviews(const FindingsIndex& findings)
{
    std::vector<int> reviews;
    for (const auto& [review, verdict] : findings.reviewVerdicts())
        if (verdict.decision->action == Action::Overturn)
            reviews.push_back(review);
    return reviews;
}

} // namespace lockstep
