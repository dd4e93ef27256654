#include "core/casework/Takedowns.h"

#include "core/base/Text.h"
#include "core/casework/RingWords.h"

#include <format>

namespace lockstep {
namespace {

/// The status that decides a review of this group, and whose it is.
std::pair<Status, std::string> rulingOn(const FindingsIndex& findingsIndex, const Ring& group, int review)
{
    const ReviewLog& log = findingsIndex.log();
    const Entity account{Kind::Reviewer, log.reviewer[review]};
    const std::array<std::pair<Status, std::string>, 3> rulings{
        {{findingsIndex.isAllowed(account) ? Status::Cleared : findingsIndex.status(account), "account"},
         {group.polarity == Polarity::Attack ? Status::Open
                                             : findingsIndex.status(Entity{Kind::Seller, log.seller[review]}),
          log.noun(Kind::Seller)},
         {findingsIndex.status(group), "group"}}};
    for (const auto& ruling : rulings)
        if (ruling.first == Status::Abusive || ruling.first == Status::Cleared)
            return ruling;
    return {Status::Open, ""};
}

void addGroup(const FindingsIndex& findingsIndex, RingIndex place, std::map<int, Takedown>& takedowns)
{
    const ReviewLog& log = findingsIndex.log();
    const Ring& group = place.in(findingsIndex.findings());
    if (place.isExplained && findingsIndex.status(group) != Status::Abusive)
        return;
    std::map<int, std::vector<int>> byProduct;
    for (const int review : group.reviews)
        byProduct[log.product[review]].push_back(review);
    for (const auto& [product, reviews] : byProduct) {
        const std::string deed =
            std::format("{} of {} {}. In all, the group wrote {} in step, where {}.",
                        counted(countDistinct(log.reviewer, reviews), "account"), lowerCase(nameOf(place)),
                        deedOf(log, group, reviews, "this product"),
                        counted(group.total(&Slot::hits), "review"), byChance(group.total(&Slot::expected)));
        for (const int review : reviews) {
            const auto [status, whose] = rulingOn(findingsIndex, group, review);
            if (status == Status::Open)
                takedowns.try_emplace(review, Takedown{review, place, false, deed});
            else if (status == Status::Abusive && !takedowns[review].isConfirmed)
                takedowns[review] = {review, place, true,
                                     std::format("{} The {} was judged abusive.", deed, whose)};
        }
    }
}

} // namespace

std::vector<Takedown> takedownsOf(const FindingsIndex& findingsIndex)
{
    const Findings& findings = findingsIndex.findings();
    std::map<int, Takedown> takedowns;
    for (const bool isExplained : {false, true})
        for (int index = 0; index < countOf(isExplained ? findings.explained : findings.rings); ++index)
            addGroup(findingsIndex, {index, isExplained}, takedowns);
    for (const auto& [index, verdict] : findingsIndex.verdicts(Kind::Reviewer))
        if (const Entity account{Kind::Reviewer, index}; verdict.decision->status == Status::Abusive &&
                                                         findingsIndex.involvements(account).empty() &&
                                                         !findingsIndex.isAllowed(account))
            for (const int review : findingsIndex.reviewsOf(account))
                takedowns.try_emplace(review, Takedown{review, {}, true, "The account was judged abusive."});

    std::vector<Takedown> list;
    list.reserve(takedowns.size());
    for (auto& entry : takedowns)
        list.push_back(std::move(entry.second));
    return list;
}

} // namespace lockstep
