#include "core/casework/FindingsIndex.h"

namespace lockstep {

FindingsIndex::Reviews::Reviews(const ReviewLog& log) : ofProducts(log.product, countOf(log.productIds))
{
    for (const Kind kind : allKinds)
        ofEntities[kind] = Groups(log.column(kind), log.count(kind));
    for (const KeptColumn& extra : log.keptColumns) {
        withValues.emplace_back(extra.values.size());
        for (const int code : extra.codes)
            ++withValues.back()[code];
    }
}

FindingsIndex::FindingsIndex(std::shared_ptr<const Dataset> dataset, std::shared_ptr<const Findings> findings,
                             Journal journal, const FindingsIndex* earlier)
    : m_dataset(std::move(dataset)), m_findings(std::move(findings)), m_journal(std::move(journal))
{
    const bool isSameLog = earlier != nullptr && &earlier->log() == &log();
    m_reviews = isSameLog ? earlier->m_reviews : std::make_shared<const Reviews>(log());
    for (const Kind kind : allKinds) {
        const std::vector<float>& scores = m_findings->rankings[kind].score;
        const bool isSameOrder = isSameLog && earlier->values().rankings[kind].score == scores;
        m_orders[kind] = isSameOrder ? earlier->order(kind) : descendingOrder(scores);
        m_ranks[kind].resize(log().count(kind));
        for (int place = 0; place < log().count(kind); ++place)
            m_ranks[kind][m_orders[kind][place]] = place + 1;
        m_involvements[kind] = findInvolvements(log(), m_findings->rings, kind);
        m_explainedParts[kind] = findInvolvements(log(), m_findings->explained, kind);
    }
    for (const bool cleared : {false, true})
        for (int ring = 0; ring < countOf(m_findings->rings); ++ring)
            if (m_findings->rings[ring].isCleared == cleared)
                for (const int review : m_findings->rings[ring].reviews)
                    m_ringsOfReviews.try_emplace(review, ring);
    readJournal();
}

void FindingsIndex::readJournal()
{
    for (const Kind kind : allKinds)
        for (const auto& [id, verdict] : m_journal.verdicts(topicOf(kind)))
            if (const std::optional<Entity> entity = log().find(kind, id))
                m_verdicts[kind][entity->index] = verdict;
    m_ringVerdicts = m_journal.verdicts(Topic::Ring);
    for (const std::string& id : m_journal.allowed())
        if (const std::optional<Entity> account = log().find(Kind::Reviewer, id))
            m_allowed.insert(account->index);
    if (!dataset().source.appended.empty())
        reopenSellers();
}

std::vector<int> FindingsIndex::accusingReviews(Entity entity) const
{
    return filtered(reviewsOf(entity), [&](int review) {
        return isSuspect(review) &&
               (entity.kind == Kind::Reviewer || log().polarity(review) == Polarity::Praise);
    });
}

void FindingsIndex::reopenSellers()
{
    constexpr int fewestReviews = 3;
    std::map<const Decision*, int> indices;
    for (const int index : m_journal.inForce())
        indices[&m_journal[index]] = index;
    for (const auto& [seller, verdict] : m_verdicts.sellers) {
        if (verdict.decision->status != Status::Cleared)
            continue;
        const auto isLater = [&, decision = indices.at(verdict.decision)](int review) {
            const int batch = log().batchOf(review);
            return batch > 0 && dataset().source.appended[batch - 1].decisionsBefore > decision;
        };
        if (const int count = countOf(filtered(accusingReviews({Kind::Seller, seller}), isLater));
            count >= fewestReviews)
            m_reopened[seller] = {verdict.decision->time, count};
    }
    std::erase_if(m_verdicts.sellers, [this](const auto& entry) { return m_reopened.contains(entry.first); });
}

Change FindingsIndex::change(Entity entity) const
{
    return hasChanges(dataset()) && isFlagged(entity) ? changeOf(dataset(), entity, accusingReviews(entity))
                                                      : Change::None;
}

FindingsIndex FindingsIndex::retold(std::shared_ptr<const Dataset> dataset) const
{
    FindingsIndex copy = *this;
    copy.m_dataset = std::move(dataset);
    return copy;
}

bool FindingsIndex::isFlagged(Entity entity) const
{
    const Involvement* part = mainInvolvement(entity);
    return part != nullptr && part->accuses();
}

int FindingsIndex::flaggedCount(Kind kind) const
{
    return static_cast<int>(std::ranges::count_if(
        m_involvements[kind], [&](const auto& entry) { return isFlagged({kind, entry.first}); }));
}

std::span<const Involvement> FindingsIndex::involvements(Entity entity) const
{
    const auto found = m_involvements[entity.kind].find(entity.index);
    return found == m_involvements[entity.kind].end() ? std::span<const Involvement>() : found->second;
}

const Involvement* FindingsIndex::mainInvolvement(Entity entity) const
{
    const auto parts = involvements(entity);
    return parts.empty() ? nullptr : &*std::ranges::max_element(parts, {}, &Involvement::accuses);
}

const Involvement* FindingsIndex::explainedPart(Entity entity) const
{
    const auto parts = m_explainedParts[entity.kind].find(entity.index);
    return parts == m_explainedParts[entity.kind].end() ? nullptr : &parts->second.front();
}

std::optional<int> FindingsIndex::ringOf(int review) const
{
    const auto found = m_ringsOfReviews.find(review);
    return found == m_ringsOfReviews.end() ? std::nullopt : std::optional(found->second);
}

bool FindingsIndex::isSuspect(int review) const
{
    const std::optional<int> ring = ringOf(review);
    return ring && !m_findings->rings[*ring].isCleared;
}

const Verdict* FindingsIndex::verdictOn(Entity entity) const
{
    const auto found = m_verdicts[entity.kind].find(entity.index);
    return found == m_verdicts[entity.kind].end() ? nullptr : &found->second;
}

const Verdict* FindingsIndex::verdictOn(const Ring& group) const
{
    const auto found = m_ringVerdicts.find(group.id);
    return found == m_ringVerdicts.end() ? nullptr : &found->second;
}

const FindingsIndex::Reopening* FindingsIndex::reopening(Entity entity) const
{
    const auto found = m_reopened.find(entity.index);
    return entity.kind == Kind::Seller && found != m_reopened.end() ? &found->second : nullptr;
}

float FindingsIndex::scoreBeforeVerdicts(Entity entity) const
{
    const std::vector<float>& shifts = m_findings->rankings[entity.kind].feedback.shifts;
    return shifts.empty() ? score(entity) : Feedback::unshifted(score(entity), shifts[entity.index]);
}

} // namespace lockstep
