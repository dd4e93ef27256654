#include "core/casework/CaseScope.h"

namespace lockstep {
namespace {

std::vector<int> reviewsOfSameProducts(const FindingsIndex& findings, std::span<const int> reviews)
{
    std::vector<int> all;
    for (const int product : distinctValues(findings.log().product, reviews))
        append(all, findings.reviewsOfProduct(product));
    std::ranges::sort(all);
    return all;
}

/// Those of its rings, and of its accounts or, without any, of its sellers. A search's are only those that it
/// found.
std::vector<int> reviewsOf(const FindingsIndex& findings, const Shortlist& list)
{
    std::vector<int> reviews = list.reviews;
    if (countOf(list.nodes) > longestShortlist || (!reviews.empty() && !list.isCase()))
        return reviews;
    const Kind kind = list.entities(findings.log(), Kind::Reviewer).empty() && reviews.empty()
                          ? Kind::Seller
                          : Kind::Reviewer;
    for (const int index : list.entities(findings.log(), kind))
        append(reviews, findings.reviewsOf({kind, index}));
    for (const RingIndex ring : list.rings)
        append(reviews, ring.in(findings.values()).reviews);
    sortUnique(reviews);
    return reviews;
}

} // namespace

CaseScope scopeOf(const FindingsIndex& findings, const Subject& subject, const Ring& group)
{
    return {subject, &group, group.reviews, group.reviews, reviewsOfSameProducts(findings, group.reviews)};
}

CaseScope scopeOf(const FindingsIndex& findings, const Subject& subject)
{
    if (const auto* ring = std::get_if<RingIndex>(&subject))
        return scopeOf(findings, subject, ring->in(findings.values()));
    CaseScope scope{subject};
    if (const std::optional<RingIndex> ring = ringOf(findings, subject))
        scope.group = &ring->in(findings.values());
    if (const auto* entity = std::get_if<Entity>(&subject))
        append(scope.own, findings.reviewsOf(*entity));
    else if (const auto* product = std::get_if<ProductIndex>(&subject))
        append(scope.own, findings.reviewsOfProduct(product->index));
    else if (const auto* list = std::get_if<ShortlistPointer>(&subject))
        scope.own = reviewsOf(findings, **list);
    scope.suspect = filtered(scope.own, [&](int review) { return findings.isSuspect(review); });
    scope.context = scope.isAbout(Kind::Seller) && !scope.suspect.empty()
                        ? reviewsOfSameProducts(findings, scope.suspect)
                        : scope.own;
    return scope;
}

CaseScope within(CaseScope scope, const ReviewLog& log, Period period)
{
    for (std::vector<int>* reviews : {&scope.own, &scope.suspect, &scope.context})
        std::erase_if(*reviews, [&](int review) { return !period.contains(log.day(review)); });
    return scope;
}

std::optional<RingIndex> knownAs(const FindingsIndex& findings, const Ring& group)
{
    const Findings& values = findings.values();
    std::optional<RingIndex> best;
    int most = (countOf(group.reviews) - 1) / 2;
    for (const bool isExplained : {false, true}) {
        for (int index = 0; index < countOf(isExplained ? values.explained : values.rings); ++index) {
            if (const int shared =
                    countShared(group.reviews, RingIndex{index, isExplained}.in(values).reviews);
                shared > most) {
                most = shared;
                best = RingIndex{index, isExplained};
            }
        }
    }
    return best;
}

} // namespace lockstep
