#include "core/casework/Queue.h"
#include "core/casework/CaseScope.h"

#include <cmath>
#include <ranges>

namespace lockstep {
namespace {

using List = QueueQuery::List;
using Show = QueueQuery::Show;
using Order = QueueQuery::Order;

std::vector<float> productScores(const FindingsIndex& findings)
{
    const ReviewLog& log = findings.log();
    std::vector<float> scores(log.productIds.size());
    for (const Burst& burst : findings.values().bursts)
        scores[burst.product] = static_cast<float>(Ranking::highestRinglessScore * burst.strength());
    std::map<int, double> evidence;
    for (const Ring& ring : findings.values().rings)
        if (ring.polarity == Polarity::Praise && !ring.isCleared)
            for (const int review : ring.reviews)
                if (!ring.isBystander(log.product[review]))
                    evidence[log.product[review]] += ring.score / countOf(ring.reviews);
    for (const auto& [product, nats] : evidence)
        scores[product] = scoreInRing(Kind::Seller, nats);
    return scores;
}

/// For each node, whether it is on the list. Empty without a list.
std::vector<bool> nodesOn(const ShortlistPointer& list, const FindingsIndex& findings)
{
    std::vector<bool> listed(list ? findings.log().nodeCount() : 0);
    for (const int node : list ? nodesOf(list, findings.log(), &findings) : std::vector<int>())
        listed[node] = true;
    if (list)
        for (const int review : list->reviews)
            listed[findings.log().nodeOf({Kind::Seller, findings.log().seller[review]})] = true;
    return listed;
}

} // namespace

QueueQuery::List listOf(const Subject& subject, const ReviewLog& log)
{
    if (const auto* entity = std::get_if<Entity>(&subject))
        return entity->kind == Kind::Seller ? List::Sellers : List::Reviewers;
    if (const auto* pointer = std::get_if<ShortlistPointer>(&subject)) {
        const Shortlist& list = **pointer;
        if (list.isCase() || list.isDisputed)
            return List::Cases;
        const auto sellers =
            std::ranges::lower_bound(list.nodes, log.count(Kind::Seller)) - list.nodes.begin();
        if (list.rings.size() > list.nodes.size())
            return List::Rings;
        return 2 * sellers >= std::ssize(list.nodes) ? List::Sellers : List::Reviewers;
    }
    if (std::holds_alternative<ProductIndex>(subject) && log.hasSellers)
        return List::Products;
    return std::holds_alternative<RingIndex>(subject) ? List::Rings : List::Sellers;
}

/// What the filters and the orders ask of anything that is listed.
struct Queue::Item {
    const std::string* id = nullptr;
    float score = 0;
    bool isFlagged = false;
    bool isInRing = false;
    std::span<const int> reviews;

    bool counts(int review, const FindingsIndex& findings) const
    {
        return !isInRing || findings.ringOf(review);
    }
};

Queue::Queue(std::shared_ptr<const FindingsIndex> findings, const QueueQuery& query)
    : m_findingsIndex(std::move(findings)), m_list(query.list)
{
    const std::vector<int> ranked = byScore();
    m_rows.assign(ranked.size(), -1);
    // In the order of the indices, which is several times faster on a large log than that of the ranks.
    const std::vector<bool> listed = nodesOn(query.only, *m_findingsIndex);
    std::vector<bool> isShown(ranked.size());
    std::vector<int> keys(ranked.size());
    for (int index = 0; index < countOf(ranked); ++index) {
        const Item item = itemOf(index);
        m_flagged += item.isFlagged ? 1 : 0;
        isShown[index] = passes(subjectOf(index), item, query, listed);
        if (query.order == Order::MostReviews)
            keys[index] = countOf(item.reviews);
        else if (query.order == Order::Newest && !item.reviews.empty())
            keys[index] = m_findingsIndex->log().day(
                *std::ranges::find_if(item.reviews | std::views::reverse,
                                      [&](int review) { return item.counts(review, *m_findingsIndex); }));
    }
    m_items = filtered(ranked, [&](int index) { return static_cast<bool>(isShown[index]); });

    if (query.order == Order::Id) {
        if (m_list == List::Rings || m_list == List::Cases)
            std::ranges::sort(m_items, {}, [&](int index) { return *itemOf(index).id; });
        else
            std::ranges::sort(m_items);
    } else if (query.order != Order::Score) {
        m_items = gather(m_items, descendingOrder(gather(keys, m_items)));
    }
    for (int row = 0; row < size(); ++row)
        m_rows[m_items[row]] = row;
}

std::vector<int> Queue::byScore()
{
    const Findings& findings = m_findingsIndex->values();
    if (m_list == List::Rings)
        return indicesUpTo(countOf(findings.rings) + countOf(findings.explained));
    if (m_list == List::Cases) {
        m_cases = teamsCases(*m_findingsIndex);
        for (const Subject& subject : m_cases)
            m_reviewsOfCases.push_back(std::holds_alternative<ShortlistPointer>(subject)
                                           ? scopeOf(*m_findingsIndex, subject).own
                                           : std::vector<int>());
        return indicesUpTo(countOf(m_cases));
    }
    if (m_list != List::Products)
        return m_findingsIndex->order(m_list == List::Sellers ? Kind::Seller : Kind::Reviewer);
    m_productScores = productScores(*m_findingsIndex);
    return descendingOrder(m_productScores);
}

Subject Queue::subjectOf(int index) const
{
    const int rings = countOf(m_findingsIndex->values().rings);
    if (m_list == List::Rings)
        return index < rings ? RingIndex{index} : RingIndex{index - rings, true};
    if (m_list == List::Cases)
        return m_cases[index];
    if (m_list == List::Products)
        return ProductIndex{index};
    return Entity{m_list == List::Sellers ? Kind::Seller : Kind::Reviewer, index};
}

Queue::Item Queue::itemOf(int index) const
{
    const FindingsIndex& findings = *m_findingsIndex;
    const Subject subject = subjectOf(index);
    if (const auto* entity = std::get_if<Entity>(&subject)) {
        const auto reviews = findings.reviewsOf(*entity);
        return {&findings.log().id(*entity), findings.score(*entity), findings.isFlagged(*entity),
                !findings.involvements(*entity).empty(), reviews};
    }
    if (const auto* product = std::get_if<ProductIndex>(&subject))
        return {&findings.log().productIds[index], score(*product), isFlagged(*product),
                ringOf(findings, subject).has_value(), findings.reviewsOfProduct(index)};
    if (const auto* list = std::get_if<ShortlistPointer>(&subject))
        return {&(*list)->title, 100, true, false, m_reviewsOfCases[index]};
    const RingIndex place = std::get<RingIndex>(subject);
    const Ring& group = place.in(findings.values());
    float highest = 0;
    for (const Member& member : group.members)
        highest = std::max(highest, findings.score({Kind::Reviewer, member.reviewer}));
    return {&group.id, highest, !place.isExplained && !group.isCleared && !group.isClearedWithSellers, false,
            group.reviews};
}

bool Queue::matches(const Subject& subject, const Item& item, const QueueQuery& query) const
{
    const ReviewLog& log = m_findingsIndex->log();
    const auto* entity = std::get_if<Entity>(&subject);
    const auto* product = std::get_if<ProductIndex>(&subject);
    if (query.column.empty())
        return query.matches(*item.id) ||
               (!log.sides.tables().empty() &&
                ((entity != nullptr && query.matches(log.nameOf(*entity))) ||
                 (product != nullptr && query.matches(log.productName(product->index)))));
    for (const auto& table : log.sides.tables()) {
        // An account has nothing of the products that it reviewed, nor a seller of its customers.
        const bool isOfAccounts = table->about == About::Reviewers;
        if (std::ranges::count(table->columns, query.column, &SideColumn::name) == 0 ||
            log.idsAbout(table->about).empty() ||
            (table->about <= About::Sellers && (entity != nullptr || product != nullptr) &&
             isOfAccounts != (entity != nullptr && entity->kind == Kind::Reviewer)))
            continue;
        std::set<int> tried;
        for (const int review : item.reviews)
            if (const int index = log.indexAbout(table->about, review); tried.insert(index).second)
                for (const std::string_view value :
                     log.sides.valuesOf(table->about, query.column, log.idsAbout(table->about)[index]))
                    if (query.matches(std::string(value)))
                        return true;
    }
    return false;
}

bool Queue::passes(const Subject& subject, const Item& item, const QueueQuery& query,
                   const std::vector<bool>& listed) const
{
    const FindingsIndex& findings = *m_findingsIndex;
    const ReviewLog& log = findings.log();
    const auto isInPeriod = [&](int review) {
        return query.period->contains(log.day(review)) && item.counts(review, findings);
    };
    if (std::round(item.score) < query.leastScore || (query.matches && !matches(subject, item, query)) ||
        (query.period && std::ranges::none_of(item.reviews, isInPeriod)) ||
        (query.only && std::ranges::none_of(nodesOf(subject, log, &findings),
                                            [&](int node) { return static_cast<bool>(listed[node]); })))
        return false;
    switch (query.show) {
    case Show::All:
        return true;
    case Show::Flagged:
        return item.isFlagged;
    case Show::ToDo:
        return item.isFlagged && statusOf(findings, subject) == Status::Open;
    case Show::Changed:
        return changeOf(findings, subject) != Change::None;
    case Show::Allowed:
        return std::holds_alternative<Entity>(subject) && findings.isAllowed(std::get<Entity>(subject));
    case Show::Mine:
        return teamworkOn(findings, subject).holder() == query.analyst;
    case Show::AwaitingReview:
        return awaitsReview(findings, subject);
    case Show::Appeals:
        return !teamworkOn(findings, subject).appeal.empty();
    case Show::Disputed:
        return !teamworkOn(findings, subject).disputed.empty();
    default:
        return statusOf(findings, subject) == (query.show == Show::Abusive   ? Status::Abusive
                                               : query.show == Show::Cleared ? Status::Cleared
                                                                             : Status::NeedsMore);
    }
}

std::optional<int> Queue::rowOf(const Subject& subject) const
{
    int index = -1;
    if (m_list == List::Cases)
        index = static_cast<int>(std::ranges::find(m_cases, subject) - m_cases.begin());
    else if (const auto* entity = std::get_if<Entity>(&subject))
        index = entity->index;
    else if (const auto* product = std::get_if<ProductIndex>(&subject))
        index = product->index;
    else if (const auto* ring = std::get_if<RingIndex>(&subject))
        index = ring->index + (ring->isExplained ? countOf(m_findingsIndex->values().rings) : 0);
    if (index < 0 || index >= unfilteredSize() || subjectOf(index) != subject || m_rows[index] < 0)
        return std::nullopt;
    return m_rows[index];
}

} // namespace lockstep
