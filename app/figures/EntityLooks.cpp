#include "app/figures/EntityLooks.h"

#include "app/common/QtText.h"
#include "core/base/Text.h"
#include "core/casework/Subject.h"
#include "core/wording/DecisionWords.h"
#include "core/wording/SubjectWords.h"

namespace lockstep {

Ink standingInk(const FindingsIndex& findings, Entity entity)
{
    if (findings.isFlagged(entity))
        return {Ink::Flagged};
    const Involvement* part = findings.mainInvolvement(entity);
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
    if (!group.isRing() || group.isCleared)
        return {Ink::Faint};
    return {group.polarity == Polarity::Attack ? Ink::Target : Ink::Flagged};
}

QStringList describeEntity(const Dataset& dataset, const FindingsIndex* findings, Entity entity)
{
    QStringList lines{usersText(dataset.log->nameOf(entity))};
    for (const std::string& line : glanceAt(dataset, findings, entity))
        lines.append(qt(line));
    return lines;
}

} // namespace lockstep
