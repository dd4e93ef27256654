#include "core/casework/Scope.h"

namespace lockstep {
namespace {

std::vector<int> reviewsOfSameProducts(const Casebook& casebook, std::span<const int> reviews)
{
    std::vector<int> all;
    for (const int product : distinctValues(casebook.log().product, reviews))
        append(all, casebook.reviewsOfProduct(product));
    std::ranges::sort(all);
    return all;
}

/// Those of its rings, and of its accounts or, without any, of its sellers.
std::vector<int> reviewsOf(const Casebook& casebook, const Shortlist& list)
{
    std::vector<int> reviews;
    if (countOf(list.nodes) > longestShortlist)
        return reviews;
    const Kind kind = list.entities(casebook.log(), Kind::Reviewer).empty() ? Kind::Seller : Kind::Reviewer;
    for (const int index : list.entities(casebook.log(), kind))
        append(reviews, casebook.reviewsOf({kind, index}));
    for (const RingIndex ring : list.rings)
        append(reviews, ring.in(casebook.findings()).reviews);
    sortUnique(reviews);
    return reviews;
}

} // namespace

std::string Scope::writers(const Casebook& casebook) const
{
    if (group != nullptr && group->explanation != Explanation::None)
        return "the group";
    const auto isOfAnother = [&](int review) {
        return casebook.ringOf(review) != casebook.ringOf(suspect.front());
    };
    return (group == nullptr || own != suspect) && std::ranges::any_of(suspect, isOfAnother) ? "the rings"
                                                                                             : "the ring";
}

Scope scopeOf(const Casebook& casebook, const Subject& subject, const Ring& group)
{
    return {subject, &group, group.reviews, group.reviews, reviewsOfSameProducts(casebook, group.reviews)};
}

Scope scopeOf(const Casebook& casebook, const Subject& subject)
{
    if (const auto* ring = std::get_if<RingIndex>(&subject))
        return scopeOf(casebook, subject, ring->in(casebook.findings()));
    Scope scope{subject};
    if (const std::optional<RingIndex> ring = ringOf(casebook, subject))
        scope.group = &ring->in(casebook.findings());
    if (const auto* entity = std::get_if<Entity>(&subject))
        append(scope.own, casebook.reviewsOf(*entity));
    else if (const auto* product = std::get_if<ProductIndex>(&subject))
        append(scope.own, casebook.reviewsOfProduct(product->index));
    else if (const auto* list = std::get_if<ShortlistPointer>(&subject))
        scope.own = reviewsOf(casebook, **list);
    scope.suspect = filtered(scope.own, [&](int review) { return casebook.isSuspect(review); });
    scope.context = scope.isAbout(Kind::Seller) && !scope.suspect.empty()
                        ? reviewsOfSameProducts(casebook, scope.suspect)
                        : scope.own;
    return scope;
}

Scope within(Scope scope, const ReviewLog& log, Period period)
{
    for (std::vector<int>* reviews : {&scope.own, &scope.suspect, &scope.context})
        std::erase_if(*reviews, [&](int review) { return !period.contains(log.day(review)); });
    return scope;
}

std::optional<RingIndex> knownAs(const Casebook& casebook, const Ring& group)
{
    const Findings& findings = casebook.findings();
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
