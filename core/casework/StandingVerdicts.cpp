#include "core/casework/StandingVerdicts.h"

#include <utility>

namespace lockstep {

bool cameBefore(const Batch& batch, const Decision& decision, int index)
{
    return decision.origin ? std::ranges::count(decision.origin->batches, batch.sha256) > 0
                           : batch.decisionsBefore <= index;
}

StandingVerdicts::StandingVerdicts(const Dataset& dataset, const Journal& journal,
                                   std::span<const Ring> rings)
    : m_dataset(&dataset)
{
    for (const Topic topic : {Topic::Seller, Topic::Reviewer, Topic::Ring, Topic::Review, Topic::Case})
        m_verdicts.at(static_cast<int>(topic)) = journal.verdicts(topic);
    // An appeal that was won restores reviews only until its seller is judged abusive again.
    std::erase_if(m_verdicts.at(static_cast<int>(Topic::Review)), [this](const auto& entry) {
        const Decision& decision = *entry.second.decision;
        return decision.action == Action::Overturn &&
               status(Topic::Seller, decision.entries.front().id) == Status::Abusive;
    });
    if (!dataset.log || dataset.source.revision == 0 || journal.size() == 0)
        return;
    for (const Move& move : dataset.source.moves)
        if (const std::optional<int> product = dataset.log->findProduct(move.product))
            m_moves[*product].push_back(&move);
    if (dataset.log->hasSellers)
        reopenMovedSellers();
    reopenOvertaken(rings);
}

Status StandingVerdicts::status(Topic topic, const std::string& id) const
{
    const auto verdict = on(topic).find(id);
    return verdict == on(topic).end() ? Status::Open : verdict->second.decision->status;
}

bool StandingVerdicts::covers(const Verdict& verdict, int review) const
{
    const ReviewLog& log = *m_dataset->log;
    if (const int batch = log.batchOf(review);
        batch > 0 && !cameBefore(m_dataset->source.appended[batch - 1], *verdict.decision, verdict.index))
        return false;
    return verdict.entry->topic != Topic::Seller || !hasComeOverSince(verdict, review);
}

/// A product that was taken away and given back has not.
bool StandingVerdicts::hasComeOverSince(const Verdict& verdict, int review) const
{
    const auto moves = m_moves.find(m_dataset->log->product[review]);
    if (moves == m_moves.end())
        return false;
    const auto since = filtered(moves->second, [&](const Move* move) {
        const std::optional<Origin>& origin = verdict.decision->origin;
        return origin ? move - m_dataset->source.moves.data() >= origin->moves
                      : move->decisionsBefore > verdict.index;
    });
    return std::ranges::count(since, verdict.entry->id, &Move::to) > 0 &&
           since.front()->from != verdict.entry->id;
}

void StandingVerdicts::retell(const Dataset& dataset, const Journal& journal)
{
    m_dataset = &dataset;
    m_moves.clear();
    for (std::map<std::string, Verdict>& verdicts : m_verdicts) {
        for (const auto& [id, verdict] : std::exchange(verdicts, {}))
            verdicts[verdict.in(journal).entry->id] = verdict.in(journal);
    }
    for (const Kind kind : allKinds)
        m_reopened.at(static_cast<int>(topicOf(kind))).clear(); // their ids would be the earlier ones
}

void StandingVerdicts::reopen(Topic topic, const std::string& id, int reviews)
{
    m_reopened.at(static_cast<int>(topic))[id] = {on(topic).at(id).decision->time, reviews};
    m_verdicts.at(static_cast<int>(topic)).erase(id);
}

void StandingVerdicts::reopenMovedSellers()
{
    const ReviewLog& log = *m_dataset->log;
    std::vector<const Verdict*> verdicts(log.count(Kind::Seller));
    for (const auto& [id, verdict] : on(Topic::Seller))
        if (const std::optional<Entity> seller = log.find(Kind::Seller, id))
            verdicts[seller->index] = &verdict;
    // The products that each judged seller had then, and has still.
    std::map<int, std::set<int>> kept;
    for (int review = 0; review < log.size(); ++review) {
        const int seller = log.seller[review];
        if (verdicts[seller] != nullptr && !hasComeOverSince(*verdicts[seller], review))
            kept[seller].insert(log.product[review]);
    }
    for (int seller = 0; seller < countOf(verdicts); ++seller) {
        if (verdicts[seller] == nullptr)
            continue;
        const std::vector<FrozenReview>& judged = verdicts[seller]->entry->reviews;
        const auto staying = std::ranges::count_if(judged, [&](const FrozenReview& review) {
            return kept[seller].contains(log.findProduct(review.product).value_or(-1));
        });
        if (kept[seller].empty() || 2 * staying < std::ssize(judged))
            reopen(Topic::Seller, log.sellerIds[seller], 0);
    }
}

void StandingVerdicts::reopenIfOvertaken(Topic topic, const std::string& id, std::span<const int> accusing)
{
    constexpr int fewestReviews = 3;
    if (status(topic, id) != Status::Cleared)
        return;
    const Verdict& verdict = on(topic).at(id);
    if (const int unseen = countOf(filtered(accusing, [&](int review) { return !covers(verdict, review); }));
        unseen >= fewestReviews)
        reopen(topic, id, unseen);
}

/// Rings come first, since a ring that stays cleared accuses nobody.
void StandingVerdicts::reopenOvertaken(std::span<const Ring> rings)
{
    const ReviewLog& log = *m_dataset->log;
    PerKind<std::map<int, std::vector<int>>> accusing;
    for (const Ring& ring : rings) {
        reopenIfOvertaken(Topic::Ring, ring.id, ring.reviews);
        if (status(Topic::Ring, ring.id) == Status::Cleared)
            continue;
        for (const int review : ring.reviews) {
            accusing.reviewers[log.reviewer[review]].push_back(review);
            if (ring.blamesSellerOf(log.product[review]))
                accusing.sellers[log.seller[review]].push_back(review);
        }
    }
    for (const Kind kind : allKinds) {
        for (auto& [index, reviews] : accusing[kind]) {
            sortUnique(reviews);
            reopenIfOvertaken(topicOf(kind), log.id({kind, index}), reviews);
        }
    }
}

} // namespace lockstep
