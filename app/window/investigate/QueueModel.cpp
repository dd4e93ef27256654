#include "app/window/investigate/QueueModel.h"

#include "app/common/QtText.h"
#include "app/figures/EntityLooks.h"
#include "app/window/RowDelegate.h"
#include "core/casework/DecisionWords.h"
#include "core/casework/RingWords.h"

namespace lockstep {
namespace {

Row entityRow(const FindingsIndex& findingsIndex, Entity entity)
{
    const QString role =
        findingsIndex.isAllowed(entity) ? QueueModel::tr("Allow-listed") : ringRole(findingsIndex, entity);
    const QString reviews = qt(counted(countOf(findingsIndex.reviewsOf(entity)), "review"));
    return {.number = qt(withCommas(findingsIndex.rank(entity))),
            .name = usersText(findingsIndex.log().id(entity)),
            .detail = role.isEmpty() ? reviews : role + " · " + reviews,
            .figure = QString::number(qRound(findingsIndex.score(entity))),
            .bar = findingsIndex.score(entity) / 100,
            .ink = standingInk(findingsIndex, entity)};
}

Row productRow(const Queue& queue, ProductIndex product)
{
    const FindingsIndex& findingsIndex = queue.findingsIndex();
    const std::optional<RingIndex> ring = ringOf(findingsIndex, product);
    return {.name = usersText(findingsIndex.log().productIds[product.index]),
            .detail = usersText((ring ? nameOf(*ring) + " · " : "") +
                                findingsIndex.log().id(sellerOf(findingsIndex, product))),
            .figure = QString::number(qRound(queue.score(product))),
            .bar = queue.score(product) / 100,
            .ink = queue.isFlagged(product) ? Ink{Ink::Flagged} : Ink{}};
}

Row ringRow(const FindingsIndex& findingsIndex, RingIndex place)
{
    const Ring& group = place.in(findingsIndex.findings());
    return {.name = qt(nameOf(place) + " · " +
                       (place.isExplained ? nameOf(group.explanation) : group.kindName())),
            .detail = ringSize(findingsIndex.log(), group),
            .figure = place.isExplained ? "" : qt(strengthOf(group, findingsIndex.log()))};
}

Row rowOf(const Queue& queue, const Subject& subject)
{
    if (const auto* entity = std::get_if<Entity>(&subject))
        return entityRow(queue.findingsIndex(), *entity);
    if (const auto* product = std::get_if<ProductIndex>(&subject))
        return productRow(queue, *product);
    return ringRow(queue.findingsIndex(), std::get<RingIndex>(subject));
}

} // namespace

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
    Row row = rowOf(*m_queue, subject);
    if (const Status status = statusOf(m_queue->findingsIndex(), subject); status != Status::Open) {
        row.tag = qt(nameOf(status));
        row.tagInk = statusInk(status);
    } else if (const Change change = changeOf(m_queue->findingsIndex(), subject); change != Change::None) {
        row.tag = qt(capitalised(keyOf(change)));
        row.tagInk = {Ink::Flagged};
    }
    return row.data(role);
}

} // namespace lockstep
