#include "app/window/investigate/Case.h"

#include "app/QtText.h"
#include "app/figures/CoreFigure.h"
#include "app/figures/Standing.h"
#include "core/base/Text.h"
#include "core/rings/RingWords.h"

#include <ranges>

namespace lockstep {
namespace {

QStringList sentences(const std::vector<std::string>& texts)
{
    QStringList list;
    std::ranges::transform(texts, std::back_inserter(list), usersText);
    return list;
}

Case entityCase(const Casebook& casebook, Entity entity)
{
    const ReviewLog& log = casebook.log();
    const Ink ink = standingInk(casebook, entity);
    Case result{.subject = entity,
                .title = usersText(capitalised(log.noun(entity.kind)) + " " + log.id(entity)),
                .standing = rankInWords(casebook, entity) + ", score " +
                            QString::number(qRound(casebook.score(entity))),
                .badge = ink.role == Ink::Flagged  ? "Flagged"
                         : ink.role == Ink::Target ? "Target"
                                                   : "",
                .badgeInk = ink,
                .reasons = sentences(casebook.reasons(entity)),
                .core = coreFigure(casebook, coreAround(casebook, entity))};

    std::map<int, int> ringOf;
    for (const Involvement& part : casebook.involvements(entity))
        for (const int review : part.reviews)
            if (ringOf.emplace(review, part.ring).second)
                result.reviews.push_back({review, part.ring});
    for (const int review : std::views::reverse(casebook.reviewsOf(entity)))
        if (!ringOf.contains(review))
            result.reviews.push_back({review});
    return result;
}

Case ringCase(const Casebook& casebook, RingIndex place)
{
    const Ring& group = place.in(casebook.findings());
    Case result{.subject = place,
                .title = groupName(casebook.findings(), group),
                .standing = ringSize(casebook.log(), group),
                .badge = qt(capitalised(place.isExplained ? nameOf(group.explanation) : group.kindName())),
                .badgeInk = groupInk(group),
                .reasons = sentences(casebook.describe(group)),
                .core = coreFigure(casebook, coreOf(casebook.log(), group))};
    for (const int review : group.reviews)
        result.reviews.push_back({review, place.isExplained ? std::nullopt : std::optional(place.index)});
    return result;
}

} // namespace

Case buildCase(const Casebook& casebook, const Subject& subject)
{
    if (const auto* ring = std::get_if<RingIndex>(&subject))
        return ringCase(casebook, *ring);
    return entityCase(casebook, std::get<Entity>(subject));
}

} // namespace lockstep
