#include "app/window/investigate/QueueModel.h"

#include "app/common/QtText.h"
#include "app/figures/EntityLooks.h"
#include "core/wording/DecisionWords.h"
#include "core/wording/EntityWords.h"
#include "core/wording/RingWords.h"
#include "core/wording/SharingWords.h"
#include "core/wording/SubjectWords.h"
#include "core/wording/TeamWords.h"

namespace lockstep {
namespace {

Row entityRow(const FindingsIndex& findings, Entity entity)
{
    const bool hasReturns =
        entity.kind == Kind::Seller && entryOn(entity.index, findings.values().returns) != nullptr;
    const bool isTied = entity.kind == Kind::Seller && !findings.isFlagged(entity) &&
                        entryOn(entity.index, findings.log().sellerTies) != nullptr;
    const QString role = hasReturns                   ? QueueModel::tr("Known accounts")
                         : isTied                     ? QueueModel::tr("Own traces")
                         : findings.isAllowed(entity) ? QueueModel::tr("Allow-listed")
                                                      : qt(ringRole(findings, entity));
    const QString id = usersText(findings.log().id(entity));
    const QString name = usersText(findings.log().nameOf(entity));
    const QString reviews = qt(counted(countOf(findings.reviewsOf(entity)), "review"));
    return {.number = qt(withCommas(findings.rank(entity))),
            .name = name,
            .detail = (name == id ? "" : id + " · ") + (role.isEmpty() ? reviews : role + " · " + reviews),
            .figure = QString::number(qRound(findings.score(entity))),
            .bar = findings.score(entity) / 100,
            .ink = standingInk(findings, entity)};
}

Row productRow(const Queue& queue, ProductIndex product)
{
    const FindingsIndex& findings = queue.findingsIndex();
    const std::optional<RingIndex> ring = ringOf(findings, product);
    return {.name = usersText(findings.log().productName(product.index)),
            .detail = usersText((ring ? nameOf(*ring) + " · " : "") +
                                findings.log().nameOf(sellerOf(findings, product))),
            .figure = QString::number(qRound(queue.score(product))),
            .bar = queue.score(product) / 100,
            .ink = queue.isFlagged(product) ? Ink{Ink::Flagged} : Ink{}};
}

Row ringRow(const FindingsIndex& findings, RingIndex place)
{
    const Ring& group = place.in(findings.values());
    const bool isNamedByTies = group.isRing() && !group.isTimed() && group.polarity == Polarity::Praise;
    const std::string ties = isNamedByTies ? nameOfTies(findings.log(), group) : "";
    return {.name = usersText(nameOf(place) + " · " + (ties.empty() ? natureOf(group) : ties)),
            .detail = qt(sizeOf(findings.log(), group)),
            .figure = place.isExplained ? "" : qt(nameOf(strengthOf(group, findings.log())))};
}

Row rowOf(const Queue& queue, const Subject& subject)
{
    if (const auto* entity = std::get_if<Entity>(&subject))
        return entityRow(queue.findingsIndex(), *entity);
    if (const auto* product = std::get_if<ProductIndex>(&subject))
        return productRow(queue, *product);
    return ringRow(queue.findingsIndex(), std::get<RingIndex>(subject));
}

Row tagged(Row row, const FindingsIndex& findings, const Subject& subject)
{
    if (const std::string stage = briefTeamwork(findings, subject); !stage.empty()) {
        row.tag = qt(stage);
        row.tagInk = statusInk(statusOf(findings, subject) == Status::Open ? Status::NeedsMore
                                                                           : statusOf(findings, subject));
    } else if (const Status status = statusOf(findings, subject); status != Status::Open) {
        row.tag = qt(nameOf(status));
        row.tagInk = statusInk(status);
    } else if (const Change change = changeOf(findings, subject); change != Change::None) {
        row.tag = qt(capitalised(keyOf(change)));
        row.tagInk = {Ink::Flagged};
    }
    return row;
}

} // namespace

Row caseRow(const FindingsIndex& findings, const Subject& subject)
{
    const Teamwork::Standing& standing = teamworkOn(findings, subject);
    const Verdict* verdict = verdictOf(findings, subject);
    QStringList parts;
    if (const Shortlist* own = ownCaseIn(subject))
        parts << qt(counted(countOf(own->nodes) + countOf(own->reviews), "member"));
    else if (const auto* ring = std::get_if<RingIndex>(&subject))
        parts << qt(counted(countOf(ring->in(findings.values()).members), "account"));
    else if (const auto* entity = std::get_if<Entity>(&subject))
        parts << qt(ringRole(findings, *entity));
    parts << usersText(standing.holder());
    if (awaitsReview(findings, subject))
        parts << QueueModel::tr("to review");
    else if (verdict != nullptr && standing.confirmationOf(*verdict) != nullptr)
        parts << QueueModel::tr("confirmed");
    parts.removeAll("");
    return tagged({.name = usersText(nameOf(subject, findings.log())), .detail = parts.join(" · ")}, findings,
                  subject);
}

void QueueModel::show(std::shared_ptr<const Queue> queue)
{
    if (queue && m_queue && queue->size() > 0 && queue->hasSameRows(*m_queue)) {
        m_queue = std::move(queue);
        emit dataChanged(index(0), index(rowCount() - 1));
        return;
    }
    beginResetModel();
    m_queue = std::move(queue);
    endResetModel();
}

int QueueModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() || !m_queue ? 0 : m_queue->size();
}

QVariant QueueModel::data(const QModelIndex& index, int role) const
{
    if (!Row::answers(role))
        return {};
    const Subject subject = m_queue->subjectAt(index.row());
    const FindingsIndex& findings = m_queue->findingsIndex();
    return (m_queue->list() == QueueQuery::List::Cases ? caseRow(findings, subject)
                                                       : tagged(rowOf(*m_queue, subject), findings, subject))
        .data(role);
}

} // namespace lockstep
