#include "app/figures/Standing.h"

#include "app/QtText.h"
#include "core/base/Text.h"

namespace lockstep {

Ink standingInk(const Casebook& casebook, Entity entity)
{
    if (casebook.isFlagged(entity))
        return {Ink::Flagged};
    const Involvement* part = casebook.mainInvolvement(entity);
    return {part != nullptr && part->isTarget ? Ink::Target : Ink::Ordinary};
}

QString ringName(int index)
{
    return "Ring " + QString::number(index + 1);
}

QString groupName(const Findings& findings, const Ring& group)
{
    return group.explanation == Explanation::None
               ? ringName(static_cast<int>(&group - findings.rings.data()))
               : "Pattern " + QString::number(&group - findings.explained.data() + 1);
}

Ink groupInk(const Ring& group)
{
    if (group.explanation != Explanation::None)
        return {Ink::Faint};
    return {group.polarity == Polarity::Attack ? Ink::Target : Ink::Flagged};
}

QString ringRole(const Casebook& casebook, Entity entity)
{
    const Involvement* part = casebook.mainInvolvement(entity);
    if (part == nullptr)
        return {};
    return part->isTarget ? "Target of " + ringName(part->ring).toLower() : ringName(part->ring);
}

QString rankInWords(const Casebook& casebook, Entity entity)
{
    return qt("rank " + withCommas(casebook.rank(entity)) + " of " +
              withCommas(casebook.log().count(entity.kind)));
}

QString ringSize(const ReviewLog& log, const Ring& ring)
{
    return qt(counted(countOf(ring.members), "account") + ", " +
              counted(countOf(ring.distinct(log.seller)), log.noun(Kind::Seller)));
}

QStringList describeEntity(const Dataset& dataset, const Casebook* casebook, Entity entity)
{
    QStringList lines{usersText(dataset.log->id(entity)), qt(capitalised(dataset.log->noun(entity.kind)))};
    if (casebook != nullptr) {
        lines.back() += qt(" with " + counted(countOf(casebook->reviewsOf(entity)), "review"));
        lines.append(
            QString("Score %1, %2").arg(qRound(casebook->score(entity))).arg(rankInWords(*casebook, entity)));
        lines.append(ringRole(*casebook, entity));
    }
    if (const std::optional<bool> abusive = labelOf(dataset.labels, entity))
        lines.append(*abusive ? "Labelled abusive" : "Labelled honest");
    lines.removeAll(QString());
    return lines;
}

} // namespace lockstep
