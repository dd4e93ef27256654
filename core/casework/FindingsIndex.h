#pragma once

#include "core/casework/Shortlist.h"
#include "core/casework/StandingVerdicts.h"
#include "core/casework/Teamwork.h"
#include "core/evidence/Involvement.h"
#include "core/project/Findings.h"
#include "core/project/Journal.h"
#include "core/project/PreviousFindings.h"

namespace lockstep {

/// Findings and verdicts arranged for look-up. It never changes, so any thread may read it.
class FindingsIndex {
public:
    /// An earlier index of the same log saves work.
    FindingsIndex(std::shared_ptr<const Dataset> dataset, std::shared_ptr<const Findings> findings,
                  Journal journal = {}, const FindingsIndex* earlier = nullptr);

    const Dataset& dataset() const { return *m_dataset; }
    const ReviewLog& log() const { return *m_dataset->log; }
    const Findings& values() const { return *m_findings; }
    const Journal& journal() const { return m_journal; }
    const StandingVerdicts& standingVerdicts() const { return m_standing; }
    const Teamwork& teamwork() const { return *m_teamwork; }
    /// Oldest first. One that has not changed is the same object as in the earlier index.
    const std::vector<ShortlistPointer>& ownCases() const { return m_ownCases; }
    /// The same index, for a dataset and a journal that differ only in their ids and texts.
    FindingsIndex retold(std::shared_ptr<const Dataset> dataset, Journal journal) const;

    /// Most suspicious first.
    const std::vector<int>& order(Kind kind) const { return m_orders[kind]; }
    /// From 1.
    int rank(Entity entity) const { return m_ranks[entity.kind][entity.index]; }
    float score(Entity entity) const { return m_findings->rankings[entity.kind].score[entity.index]; }
    /// Whether it is a culprit in a ring.
    bool isFlagged(Entity entity) const;
    int flaggedCount(Kind kind) const;

    std::span<const int> reviewsOf(Entity entity) const
    {
        return m_reviews->ofEntities[entity.kind][entity.index];
    }
    std::span<const int> reviewsOfProduct(int product) const { return m_reviews->ofProducts[product]; }
    /// How many reviews have this value of a kept column.
    int reviewsWith(int column, int value) const { return m_reviews->withValues[column][value]; }
    /// The strongest ring that wrote the review, if any did.
    std::optional<int> ringOf(int review) const;
    /// Whether a ring that is not cleared wrote it.
    bool isSuspect(int review) const;
    std::span<const Involvement> involvements(Entity entity) const;
    /// The strongest ring that it is a culprit in or, failing that, has any part in.
    const Involvement* mainInvolvement(Entity entity) const;

    /// Its first part in an explained pattern, or null.
    const Involvement* explainedPart(Entity entity) const;

    /// Since the analysis before the last append. Only the flagged have one.
    Change change(Entity entity) const;

    /// Null if none stands.
    const Verdict* verdictOn(Entity entity) const;
    const Verdict* verdictOn(const Ring& group) const;
    const Verdict* verdictOn(const Shortlist& ownCase) const;
    template <typename Judged>
    Status status(const Judged& judged) const
    {
        const Verdict* verdict = verdictOn(judged);
        return verdict == nullptr ? Status::Open : verdict->decision->status;
    }
    /// By the entities' indices.
    const std::map<int, Verdict>& verdicts(Kind kind) const { return m_verdicts[kind]; }
    /// Those on single reviews, by their indices.
    const std::map<int, Verdict>& reviewVerdicts() const { return m_reviewVerdicts; }
    /// The review that an entry of Topic::Review is about, if the log still has it.
    std::optional<int> findReview(const Decision::Entry& entry) const;
    bool isAllowed(Entity entity) const
    {
        return entity.kind == Kind::Reviewer && m_allowed.contains(entity.index);
    }

    /// Null unless it had a verdict, which no longer stands.
    const Reopening* reopening(Entity entity) const;
    const Reopening* reopening(const Ring& group) const;
    /// Its score without what was learnt from verdicts.
    float scoreBeforeVerdicts(Entity entity) const;

private:
    struct Reviews {
        PerKind<Groups> ofEntities;
        Groups ofProducts;
        std::vector<std::vector<int>> withValues;

        explicit Reviews(const ReviewLog& log);
    };

    void readJournal();
    void listOwnCases(const FindingsIndex* earlier);

    std::vector<int> accusingReviews(Entity entity) const;

    std::shared_ptr<const Dataset> m_dataset;
    std::shared_ptr<const Findings> m_findings;
    PerKind<std::vector<int>> m_orders;
    PerKind<std::vector<int>> m_ranks;
    std::shared_ptr<const Reviews> m_reviews;
    std::map<int, int> m_ringsOfReviews;
    PerKind<Involvements> m_involvements;
    PerKind<Involvements> m_explainedParts;
    Journal m_journal;
    StandingVerdicts m_standing;
    PerKind<std::map<int, Verdict>> m_verdicts;
    PerKind<std::map<int, Reopening>> m_reopened;
    std::map<int, Verdict> m_reviewVerdicts;
    std::set<int> m_allowed;
    std::shared_ptr<const Teamwork> m_teamwork;
    std::vector<ShortlistPointer> m_ownCases;
};

} // namespace lockstep
