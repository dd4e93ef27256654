#include "core/casework/Takedowns.h"

#include "core/base/Text.h"

#include <format>

namespace lockstep {
namespace {

/// What the verdicts say of a review of this group, and whose verdict that is.
std::pair<Status, Topic> rulingOn(const FindingsIndex& findings, const Ring& group, int review)
{
    const ReviewLog& log = findings.log();
    const Entity account{Kind::Reviewer, log.reviewer[review]};
    const Entity seller{Kind::Seller, log.seller[review]};
    if (findings.isAllowed(account))
        return {Status::Cleared, Topic::Reviewer};
    bool isInDoubt = false;
    for (const Verdict* verdict : {findings.verdictOn(account),
                                   group.polarity == Polarity::Attack ? nullptr : findings.verdictOn(seller),
                                   findings.verdictOn(group)}) {
        if (verdict == nullptr)
            continue;
        const Status status = verdict->decision->status;
        isInDoubt = isInDoubt || status == Status::NeedsMore;
        if (findings.standingVerdicts().covers(*verdict, review) &&
            (status == Status::Cleared || (status == Status::Abusive && !isInDoubt)))
            return {status, verdict->entry->topic};
    }
    return {group.isCleared ? Status::Cleared : Status::Open, Topic::Ring};
}

void addGroup(const FindingsIndex& findings, RingIndex place, std::map<int, Takedown>& takedowns)
{
    const Ring& group = place.in(findings.values());
    if (place.isExplained && findings.status(group) != Status::Abusive)
        return;
    for (const int review : group.reviews) {
        const auto [status, whose] = rulingOn(findings, group, review);
        if (status == Status::Open)
            takedowns.try_emplace(review, Takedown{review, place});
        else if (status == Status::Abusive && !takedowns[review].confirmedBy)
            takedowns[review] = {review, place, whose};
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
                takedowns.try_emplace(review, Takedown{review,
                                                       {},
                                                       findings.standingVerdicts().covers(verdict, review)
                                                           ? std::optional(Topic::Reviewer)
                                                           : std::nullopt});

    std::vector<Takedown> list;
    list.reserve(takedowns.size());
    for (const auto& entry : takedowns)
        list.push_back(entry.second);
    return list;
}

} // namespace lockstep
