#include "core/casework/CaseScope.h"

namespace lockstep {
namespace {

std::vector<int> reviewsOfSameProducts(const FindingsIndex& findingsIndex, std::span<const int> reviews)
{
    std::vector<int> all;
    for (const int product : distinctValues(findingsIndex.log().product, reviews))
        append(all, findingsIndex.reviewsOfProduct(product));
    std::ranges::sort(all);
    return all;
}

/// Those of its rings, and of its accounts or, without any, of its sellers.
std::vector<int> reviewsOf(const FindingsIndex& findingsIndex, const Shortlist& list)
{
    std::vector<int> reviews;
    if (countOf(list.nodes) > longestShortlist)
        return reviews;
    const Kind kind =
        list.entities(findingsIndex.log(), Kind::Reviewer).empty() ? Kind::Seller : Kind::Reviewer;
    for (const int index : list.entities(findingsIndex.log(), kind))
        append(reviews, findingsIndex.reviewsOf({kind, index}));
    for (const RingIndex ring : list.rings)
        append(reviews, ring.in(findingsIndex.findings()).reviews);
    sortUnique(reviews);
    return reviews;
}

} // namespace

std::string CaseScope::writers(const FindingsIndex& findingsIndex) const
{
    if (group != nullptr && group->explanation != Explanation::None)
        return "the group";
    const auto isOfAnother = [&](int review) {
        return findingsIndex.ringOf(review) != findingsIndex.ringOf(suspect.front());
    };
    return (group == nullptr || own != suspect) && std::ranges::any_of(suspect, isOfAnother) ? "the rings"
                                                                                             : "the ring";
}

CaseScope scopeOf(const FindingsIndex& findingsIndex, const Subject& subject, const Ring& group)
{
    return {subject, &group, group.reviews, group.reviews,
            reviewsOfSameProducts(findingsIndex, group.reviews)};
}

CaseScope scopeOf(const FindingsIndex& findingsIndex, const Subject& subject)
{
    if (const auto* ring = std::get_if<RingIndex>(&subject))
        return scopeOf(findingsIndex, subject, ring->in(findingsIndex.findings()));
    CaseScope scope{subject};
    if (const std::optional<RingIndex> ring = ringOf(findingsIndex, subject))
        scope.group = &ring->in(findingsIndex.findings());
    if (const auto* entity = std::get_if<Entity>(&subject))
        append(scope.own, findingsIndex.reviewsOf(*entity));
    else if (const auto* product = std::get_if<ProductIndex>(&subject))
        append(scope.own, findingsIndex.reviewsOfProduct(product->index));
    else if (const auto* list = std::get_if<ShortlistPointer>(&subject))
        scope.own = reviewsOf(findingsIndex, **list);
    scope.suspect = filtered(scope.own, [&](int review) { return findingsIndex.isSuspect(review); });
    scope.context = scope.isAbout(Kind::Seller) && !scope.suspect.empty()
                        ? reviewsOfSameProducts(findingsIndex, scope.suspect)
                        : scope.own;
    return scope;
}

CaseScope within(CaseScope scope, const ReviewLog& log, Period period)
{
    for (std::vector<int>* reviews : {&scope.own, &scope.suspect, &scope.context})
        std::erase_if(*reviews, [&](int review) { return !period.contains(log.day(review)); });
    return scope;
}

std::optional<RingIndex> knownAs(const FindingsIndex& findingsIndex, const Ring& group)
{
    const Findings& findings = findingsIndex.findings();
    std::optional<RingIndex> best;
    int most = (countOf(group.reviews) - 1) / 2;
    for (const bool isExplained : {false, true}) {
        for (int index = 0; index < countOf(isExplained ? findings.explained : findings.rings); ++index) {
            if (const int shared =
                    countShared(group.reviews, RingIndex{index, isExplained}.in(findings).reviews);
                shared > most) {
                most = shared;
                best = RingIndex{index, isExplained};
            }
        }
    }
    return best;
}

} // namespace lockstep
