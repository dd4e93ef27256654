#include "app/figures/EntityLooks.h"

#include "app/common/QtText.h"
#include "core/base/Text.h"
#include "core/casework/DecisionWords.h"
#include "core/casework/Subject.h"

namespace lockstep {

Ink standingInk(const FindingsIndex& findingsIndex, Entity entity)
{
    if (findingsIndex.isFlagged(entity))
        return {Ink::Flagged};
    const Involvement* part = findingsIndex.mainInvolvement(entity);
    return {part != nullptr && part->isTarget ? Ink::Target : Ink::Ordinary};
}

Ink statusInk(Status status)
{
    return {std::array{Ink::Faint, Ink::Flagged, Ink::Honest, Ink::Undecided}.at(
        static_cast<std::size_t>(status))};
}

Ink starsInk(int stars)
{
    return {Ink::Stars, static_cast<float>(stars)};
}

QString starsInWords(const ReviewLog& log, int stars)
{
    return stars == 0 ? "No rating" : qt((log.scale.isFiveStars() ? "" : "As ") + counted(stars, "star"));
}

std::vector<LegendEntry> starsLegend(const ReviewLog& log, std::span<const int> reviews,
                                     LegendEntry::Mark mark)
{
    std::vector<LegendEntry> legend;
    for (int stars = 5; stars >= 0; --stars)
        if (std::ranges::any_of(reviews, [&](int review) { return log.wholeStars(review) == stars; }))
            legend.push_back({starsInWords(log, stars), starsInk(stars), mark});
    return legend;
}

QString ringName(int index)
{
    return qt(nameOf(RingIndex{index}));
}

Ink groupInk(const Ring& group)
{
    if (group.explanation != Explanation::None || group.isCleared)
        return {Ink::Faint};
    return {group.polarity == Polarity::Attack ? Ink::Target : Ink::Flagged};
}

QString ringRole(const FindingsIndex& findingsIndex, Entity entity)
{
    const Involvement* part = findingsIndex.mainInvolvement(entity);
    if (part == nullptr)
        return {};
    if (part->isCleared)
        return "Cleared " + ringName(part->ring).toLower();
    return part->isTarget ? "Target of " + ringName(part->ring).toLower() : ringName(part->ring);
}

QString rankInWords(const FindingsIndex& findingsIndex, Entity entity)
{
    return qt("rank " + withCommas(findingsIndex.rank(entity)) + " of " +
              withCommas(findingsIndex.log().count(entity.kind)));
}

QString ringSize(const ReviewLog& log, const Ring& ring)
{
    return qt(counted(countOf(ring.members), "account") + ", " +
              counted(countOf(ring.distinct(log.seller)), log.noun(Kind::Seller)));
}

QStringList describeEntity(const Dataset& dataset, const FindingsIndex* findingsIndex, Entity entity)
{
    QStringList lines{usersText(dataset.log->id(entity)), qt(capitalised(dataset.log->noun(entity.kind)))};
    if (findingsIndex != nullptr) {
        lines.back() += qt(" with " + counted(countOf(findingsIndex->reviewsOf(entity)), "review"));
        lines.append(QString("Score %1, %2")
                         .arg(qRound(findingsIndex->score(entity)))
                         .arg(rankInWords(*findingsIndex, entity)));
        lines.append(ringRole(*findingsIndex, entity));
        if (const Status status = findingsIndex->status(entity); status != Status::Open)
            lines.append(qt("Verdict: " + lowerCase(nameOf(status))));
    }
    if (const std::optional<bool> abusive = labelOf(dataset.labels, entity))
        lines.append(*abusive ? "Labelled abusive" : "Labelled honest");
    lines.removeAll(QString());
    return lines;
}

} // namespace lockstep
