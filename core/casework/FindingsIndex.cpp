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
    listOwnCases(isSameLog ? earlier : nullptr);
}

void FindingsIndex::readJournal()
{
    m_standing = StandingVerdicts(dataset(), m_journal, m_findings->rings);
    for (const Kind kind : allKinds) {
        for (const auto& [id, verdict] : m_standing.on(topicOf(kind)))
            if (const std::optional<Entity> entity = log().find(kind, id))
                m_verdicts[kind][entity->index] = verdict;
        for (const auto& [id, reopening] : m_standing.reopened(topicOf(kind)))
            if (const std::optional<Entity> entity = log().find(kind, id))
                m_reopened[kind][entity->index] = reopening;
    }
    for (const std::string& id : m_journal.allowed())
        if (const std::optional<Entity> account = log().find(Kind::Reviewer, id))
            m_allowed.insert(account->index);
    // An edit changes a review's name, so one review may have had two.
    for (const auto& [id, verdict] : m_standing.on(Topic::Review))
        if (const std::optional<int> review = findReview(*verdict.entry);
            review && m_standing.covers(verdict, *review))
            m_reviewVerdicts[*review] = verdict;
    m_teamwork = std::make_shared<const Teamwork>(m_journal);
}

std::optional<int> FindingsIndex::findReview(const Decision::Entry& entry) const
{
    const std::optional<Entity> account =
        entry.reviews.empty() ? std::nullopt : log().find(Kind::Reviewer, entry.reviews.front().reviewer);
    if (!account)
        return std::nullopt;
    const FrozenReview& frozen = entry.reviews.front();
    for (const int review : reviewsOf(*account)) {
        const bool haveIds = !frozen.reviewId.empty() && !log().reviewId.empty();
        if (log().productIds[log().product[review]] == frozen.product &&
            (haveIds ? log().reviewId[review] == frozen.reviewId
                     : !log().hasDates() || log().time[review] == frozen.time))
            return review;
    }
    return std::nullopt;
}

void FindingsIndex::listOwnCases(const FindingsIndex* earlier)
{
    for (const Teamwork::OwnCase& own : m_teamwork->ownCases()) {
        Shortlist list{.title = own.title, .narrowsQueue = false, .caseId = own.id()};
        for (const auto& [named, entry] : own.members) {
            const Kind kind = named.first == Topic::Seller ? Kind::Seller : Kind::Reviewer;
            if (const auto review = named.first == Topic::Review ? findReview(*entry) : std::nullopt)
                list.reviews.push_back(*review);
            else if (const auto entity =
                         named.first == Topic::Review ? std::nullopt : log().find(kind, named.second))
                list.nodes.push_back(log().nodeOf(*entity));
            else
                list.unknownIds.push_back(named.second);
        }
        sortUnique(list.nodes);
        sortUnique(list.reviews);
        const std::vector<ShortlistPointer> known =
            earlier == nullptr ? std::vector<ShortlistPointer>()
                               : filtered(earlier->m_ownCases, [&](const auto& old) { return *old == list; });
        m_ownCases.push_back(known.empty() ? std::make_shared<const Shortlist>(list) : known.front());
    }
}

std::vector<int> FindingsIndex::accusingReviews(Entity entity) const
{
    return filtered(reviewsOf(entity), [&](int review) {
        return isSuspect(review) &&
               (entity.kind == Kind::Reviewer || log().polarity(review) == Polarity::Praise);
    });
}

Change FindingsIndex::change(Entity entity) const
{
    return hasChanges(dataset()) && isFlagged(entity) ? changeOf(dataset(), entity, accusingReviews(entity))
                                                      : Change::None;
}

FindingsIndex FindingsIndex::retold(std::shared_ptr<const Dataset> dataset, Journal journal) const
{
    FindingsIndex copy = *this;
    copy.m_dataset = std::move(dataset);
    copy.m_journal = std::move(journal);
    copy.m_standing.retell(*copy.m_dataset, copy.m_journal);
    for (const Kind kind : allKinds)
        for (auto& [index, verdict] : copy.m_verdicts[kind])
            verdict = copy.m_standing.on(topicOf(kind)).at(copy.log().id({kind, index}));
    for (auto& [review, verdict] : copy.m_reviewVerdicts)
        verdict = verdict.in(copy.m_journal);
    copy.m_teamwork = std::make_shared<const Teamwork>(copy.m_journal);
    copy.m_ownCases.clear(); // they have the earlier titles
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
    const auto found = m_standing.on(Topic::Ring).find(group.id);
    return found == m_standing.on(Topic::Ring).end() ? nullptr : &found->second;
}

const Verdict* FindingsIndex::verdictOn(const Shortlist& ownCase) const
{
    const auto found = m_standing.on(Topic::Case).find(ownCase.caseId);
    return found == m_standing.on(Topic::Case).end() ? nullptr : &found->second;
}

const Reopening* FindingsIndex::reopening(Entity entity) const
{
    const auto found = m_reopened[entity.kind].find(entity.index);
    return found == m_reopened[entity.kind].end() ? nullptr : &found->second;
}

const Reopening* FindingsIndex::reopening(const Ring& group) const
{
    const auto found = m_standing.reopened(Topic::Ring).find(group.id);
    return found == m_standing.reopened(Topic::Ring).end() ? nullptr : &found->second;
}

float FindingsIndex::scoreBeforeVerdicts(Entity entity) const
{
    const std::vector<float>& shifts = m_findings->rankings[entity.kind].feedback.shifts;
    return shifts.empty() ? score(entity) : Feedback::unshifted(score(entity), shifts[entity.index]);
}

} // namespace lockstep
