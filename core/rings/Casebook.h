#pragma once

#include "core/data/Dataset.h"
#include "core/data/Findings.h"
#include "core/rings/Involvement.h"

namespace lockstep {

/// Findings arranged for look-up, and put into plain words. Immutable, so any thread may read it.
class Casebook {
public:
    Casebook(std::shared_ptr<const Dataset> dataset, std::shared_ptr<const Findings> findings);

    const Dataset& dataset() const { return *m_dataset; }
    const ReviewLog& log() const { return *m_dataset->log; }
    const Findings& findings() const { return *m_findings; }

    /// Most suspicious first.
    const std::vector<int>& order(Kind kind) const { return m_orders[kind]; }
    /// From 1.
    int rank(Entity entity) const { return m_ranks[entity.kind][entity.index]; }
    float score(Entity entity) const { return m_findings->rankings[entity.kind].score[entity.index]; }
    /// Whether it is a culprit in a ring.
    bool isFlagged(Entity entity) const;
    int flaggedCount(Kind kind) const;

    std::span<const int> reviewsOf(Entity entity) const { return m_reviews[entity.kind][entity.index]; }
    std::span<const Involvement> involvements(Entity entity) const;
    /// The strongest ring that it is a culprit in or, failing that, a target of.
    const Involvement* mainInvolvement(Entity entity) const;

    /// Why it stands where it does, strongest reason first. Never empty.
    std::vector<std::string> reasons(Entity entity) const;
    /// What a ring or an explained pattern did, and how that compares with chance.
    std::vector<std::string> describe(const Ring& group) const;
    /// How the labels of this kind bore on its ranking. Empty if nothing was learnt from them.
    std::string describeLesson(Kind kind) const;

private:
    std::string describePart(Entity entity, const Involvement& part) const;
    std::string describeLeads(Entity entity) const;
    void addWeakerReasons(Entity entity, std::vector<std::string>& sentences) const;

    std::shared_ptr<const Dataset> m_dataset;
    std::shared_ptr<const Findings> m_findings;
    PerKind<std::vector<int>> m_orders;
    PerKind<std::vector<int>> m_ranks;
    PerKind<Groups> m_reviews;
    PerKind<Involvements> m_involvements;
    PerKind<Involvements> m_explainedParts;
};

} // namespace lockstep
