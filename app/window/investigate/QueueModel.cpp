#include "app/window/investigate/QueueModel.h"

#include "app/QtText.h"
#include "app/figures/Standing.h"
#include "app/window/RowDelegate.h"
#include "core/base/Text.h"
#include "core/rings/RingWords.h"

namespace lockstep {
namespace {

Row entityRow(const Casebook& casebook, Entity entity)
{
    const QString role = ringRole(casebook, entity);
    const QString reviews = qt(counted(countOf(casebook.reviewsOf(entity)), "review"));
    return {.number = qt(withCommas(casebook.rank(entity))),
            .name = usersText(casebook.log().id(entity)),
            .detail = role.isEmpty() ? reviews : role + " · " + reviews,
            .figure = QString::number(qRound(casebook.score(entity))),
            .bar = casebook.score(entity) / 100,
            .ink = standingInk(casebook, entity)};
}

Row ringRow(const Casebook& casebook, RingIndex place)
{
    const Findings& findings = casebook.findings();
    const Ring& group = place.in(findings);
    return {.name = groupName(findings, group) +
                    qt(" · " + (place.isExplained ? nameOf(group.explanation) : group.kindName())),
            .detail = ringSize(casebook.log(), group),
            .figure = place.isExplained ? "" : qt(strengthOf(group, casebook.log()))};
}

} // namespace

QueueModel::List QueueModel::listOf(const Subject& subject)
{
    if (const auto* entity = std::get_if<Entity>(&subject))
        return entity->kind == Kind::Seller ? List::Sellers : List::Reviewers;
    return std::holds_alternative<RingIndex>(subject) ? List::Rings : List::Sellers;
}

void QueueModel::show(std::shared_ptr<const Casebook> casebook, List list)
{
    if (casebook == m_casebook && list == m_list)
        return;
    beginResetModel();
    m_casebook = std::move(casebook);
    m_list = list;
    endResetModel();
}

Subject QueueModel::subjectAt(int row) const
{
    const int rings = countOf(m_casebook->findings().rings);
    if (m_list == List::Rings)
        return row < rings ? RingIndex{row} : RingIndex{row - rings, true};
    return Entity{kind(), m_casebook->order(kind())[row]};
}

QModelIndex QueueModel::indexOf(const Subject& subject) const
{
    if (!m_casebook || subject == Subject() || listOf(subject) != m_list)
        return {};
    if (const auto* entity = std::get_if<Entity>(&subject))
        return index(m_casebook->rank(*entity) - 1);
    const RingIndex place = std::get<RingIndex>(subject);
    return index(place.index + (place.isExplained ? countOf(m_casebook->findings().rings) : 0));
}

int QueueModel::rowCount(const QModelIndex& parent) const
{
    if (parent.isValid() || !m_casebook)
        return 0;
    const Findings& findings = m_casebook->findings();
    return m_list == List::Rings ? countOf(findings.rings) + countOf(findings.explained)
                                 : m_casebook->log().count(kind());
}

QVariant QueueModel::data(const QModelIndex& index, int role) const
{
    if (!Row::answers(role))
        return {};
    const Row row = m_list == List::Rings ? ringRow(*m_casebook, std::get<RingIndex>(subjectAt(index.row())))
                                          : entityRow(*m_casebook, std::get<Entity>(subjectAt(index.row())));
    return row.data(role);
}

} // namespace lockstep
