#include "app/window/investigate/QueueModel.h"

#include "app/QtText.h"
#include "app/figures/Standing.h"
#include "app/window/RowDelegate.h"
#include "core/casework/DecisionWords.h"
#include "core/rings/RingWords.h"

namespace lockstep {
namespace {

Row entityRow(const Casebook& casebook, Entity entity)
{
    const QString role =
        casebook.isAllowed(entity) ? QueueModel::tr("Allow-listed") : ringRole(casebook, entity);
    const QString reviews = qt(counted(countOf(casebook.reviewsOf(entity)), "review"));
    return {.number = qt(withCommas(casebook.rank(entity))),
            .name = usersText(casebook.log().id(entity)),
            .detail = role.isEmpty() ? reviews : role + " · " + reviews,
            .figure = QString::number(qRound(casebook.score(entity))),
            .bar = casebook.score(entity) / 100,
            .ink = standingInk(casebook, entity)};
}

Row productRow(const Queue& queue, ProductIndex product)
{
    const Casebook& casebook = queue.casebook();
    const std::optional<RingIndex> ring = ringOf(casebook, product);
    return {.name = usersText(casebook.log().productIds[product.index]),
            .detail = usersText((ring ? nameOf(*ring) + " · " : "") +
                                casebook.log().id(sellerOf(casebook, product))),
            .figure = QString::number(qRound(queue.score(product))),
            .bar = queue.score(product) / 100,
            .ink = queue.isFlagged(product) ? Ink{Ink::Flagged} : Ink{}};
}

Row ringRow(const Casebook& casebook, RingIndex place)
{
    const Ring& group = place.in(casebook.findings());
    return {.name = qt(nameOf(place) + " · " +
                       (place.isExplained ? nameOf(group.explanation) : group.kindName())),
            .detail = ringSize(casebook.log(), group),
            .figure = place.isExplained ? "" : qt(strengthOf(group, casebook.log()))};
}

Row rowOf(const Queue& queue, const Subject& subject)
{
    if (const auto* entity = std::get_if<Entity>(&subject))
        return entityRow(queue.casebook(), *entity);
    if (const auto* product = std::get_if<ProductIndex>(&subject))
        return productRow(queue, *product);
    return ringRow(queue.casebook(), std::get<RingIndex>(subject));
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
    if (const Status status = statusOf(m_queue->casebook(), subject); status != Status::Open) {
        row.tag = qt(nameOf(status));
        row.tagInk = statusInk(status);
    } else if (const Change change = changeOf(m_queue->casebook(), subject); change != Change::None) {
        row.tag = qt(capitalised(keyOf(change)));
        row.tagInk = {Ink::Flagged};
    }
    return row.data(role);
}

} // namespace lockstep
