#include "app/window/investigate/Case.h"

#include "app/common/QtText.h"
#include "app/figures/EntityLooks.h"
#include "core/wording/EntityWords.h"
#include "core/wording/RingWords.h"
#include "core/wording/SubjectWords.h"

#include <QObject>

namespace lockstep {
namespace {

void addStanding(Case& shown, const FindingsIndex& findings, Entity entity)
{
    const std::string& id = findings.log().id(entity);
    shown.standing =
        usersText((findings.log().nameOf(entity) == id ? "" : id + " · ") + rankWithScore(findings, entity));
    shown.badgeInk = findings.isAllowed(entity) ? Ink{Ink::Honest} : standingInk(findings, entity);
    const std::map<Ink::Role, QString> badges{{Ink::Flagged, QObject::tr("Flagged")},
                                              {Ink::Target, QObject::tr("Target")},
                                              {Ink::Honest, QObject::tr("Allow-listed")}};
    shown.badge = badges.contains(shown.badgeInk.role) ? badges.at(shown.badgeInk.role) : QString();
}

void addStanding(Case& shown, const ReviewLog& log, const Ring& group)
{
    shown.standing = qt(sizeOf(log, group)) + (group.id.empty() ? "" : " · " + usersText(group.id));
    shown.badge = qt(startingSentence(natureOf(group)));
    shown.badgeInk = groupInk(group);
}

} // namespace

std::optional<RingIndex> Case::ring() const
{
    const Ring* group = evidence.group;
    if (group == nullptr || evidence.tested || !group->isRing())
        return std::nullopt;
    return findRing(bench.findingsIndex()->values(), group->id);
}

Case buildCase(const Workbench& bench, const Subject& subject, const CaseFileOptions& options)
{
    Case built{bench, subject, options, gatherCaseFile(bench, subject, options)};
    built.figures = drawCase(bench, subject, built.evidence);
    built.title = usersText(nameOf(subject, bench.log()));
    if (const auto* entity = std::get_if<Entity>(&subject))
        addStanding(built, *bench.findingsIndex(), *entity);
    else if (const Shortlist* own = ownCaseIn(subject))
        built.standing = QObject::tr("Own case · %1").arg(qt(own->caseId));
    else if (const auto* product = std::get_if<ProductIndex>(&subject))
        built.standing =
            usersText(bench.log().productName(product->index) == bench.log().productIds[product->index]
                          ? ""
                          : bench.log().productIds[product->index]);
    else if (std::holds_alternative<RingIndex>(subject) ||
             (built.evidence.tested && built.evidence.group != nullptr))
        addStanding(built, bench.log(), *built.evidence.group);
    return built;
}

} // namespace lockstep
