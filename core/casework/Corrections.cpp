#include "core/casework/Corrections.h"

#include "core/casework/StandingVerdicts.h"
#include "core/evidence/Involvement.h"
#include "core/evidence/market/Returns.h"

#include <utility>

namespace lockstep {
namespace {

class Corrector {
public:
    Corrector(Findings& findings, const GroupTester& tester)
        : m_rings(findings.rings), m_explained(findings.explained), m_tester(tester)
    {
    }

    void apply(const Decision& decision)
    {
        if (decision.action == Action::Remove || decision.action == Action::Split)
            takeOut(decision);
        else if (decision.action == Action::Merge)
            merge(decision);
        else if (decision.action == Action::Keep && restore(decision.entries.front()))
            std::erase_if(m_explained, [&](const Ring& pattern) { return pattern.id == decision.newRing; });
    }

    /// A ring that was judged abusive stays, even if the detectors have lost it.
    void uphold(const Decision::Entry& ring)
    {
        if (std::ranges::count(m_explained, ring.id, &Ring::id) == 0)
            restore(ring);
    }

    void removeEverywhere(const std::vector<int>& accounts)
    {
        const auto isNamed = [&](const Member& member) {
            return std::ranges::binary_search(accounts, member.reviewer);
        };
        for (Ring& ring : std::exchange(m_rings, {})) {
            if (std::ranges::any_of(ring.members, isNamed))
                add(parted(ring, accounts, m_tester).first, ring.id);
            else
                m_rings.push_back(std::move(ring));
        }
    }

private:
    std::vector<Ring>::iterator find(const std::string& id)
    {
        return std::ranges::find(m_rings, id, &Ring::id);
    }

    std::optional<Ring> take(const std::string& id)
    {
        const auto found = find(id);
        if (found == m_rings.end())
            return std::nullopt;
        Ring ring = std::move(*found);
        m_rings.erase(found);
        return ring;
    }

    void add(std::optional<Ring> ring, const std::string& id, bool isCorrected = true)
    {
        if (!ring)
            return;
        ring->id = id;
        ring->isCorrected = isCorrected;
        m_rings.push_back(std::move(*ring));
    }

    /// Adds the ring that wrote the entry's reviews, unless it is there, under whatever id.
    bool restore(const Decision::Entry& entry)
    {
        if (find(entry.id) != m_rings.end())
            return false;
        std::optional<Ring> ring = m_tester.rebuild(entry);
        const auto hasMostOfIt = [&](const Ring& other) {
            return 2 * countShared(ring->reviews, other.reviews) >= countOf(ring->reviews);
        };
        if (!ring || std::ranges::any_of(m_rings, hasMostOfIt))
            return false;
        add(std::move(ring), entry.id, false);
        return true;
    }

    /// The id of the first ring that has a review which was removed from one that has gone, or else nothing.
    std::string heirOf(const Decision& removal) const
    {
        const ReviewLog& log = m_tester.log();
        std::set<std::pair<std::string_view, std::string_view>> removed;
        for (const Decision::Entry& entry : removal.entries)
            for (const FrozenReview& review : entry.reviews)
                removed.emplace(review.reviewer, review.product);
        for (const Ring& ring : m_rings)
            for (const int review : ring.reviews)
                if (removed.contains(
                        {log.reviewerIds[log.reviewer[review]], log.productIds[log.product[review]]}))
                    return ring.id;
        return {};
    }

    void takeOut(const Decision& decision)
    {
        std::vector<int> accounts;
        for (const Decision::Entry& entry : decision.entries)
            if (const std::optional<Entity> account = m_tester.log().find(Kind::Reviewer, entry.id))
                accounts.push_back(account->index);
        sortUnique(accounts);
        // What was corrected as a ring may since have been explained.
        if (const auto pattern = std::ranges::find(m_explained, decision.ring, &Ring::id);
            pattern != m_explained.end())
            *pattern = parted(*pattern, accounts, m_tester).first.value_or(*pattern);
        const bool isGone = decision.action == Action::Remove && find(decision.ring) == m_rings.end();
        const std::optional<Ring> ring = take(isGone ? heirOf(decision) : decision.ring);
        if (!ring)
            return;
        auto [rest, part] = parted(*ring, accounts, m_tester);
        add(std::move(rest), ring->id);
        if (decision.action == Action::Split && find(decision.newRing) == m_rings.end())
            add(std::move(part), decision.newRing);
    }

    void merge(const Decision& decision)
    {
        std::optional<Ring> whole = take(decision.ring);
        for (const Decision::Entry& entry : decision.entries) {
            std::optional<Ring> other = take(entry.id);
            if (!whole) {
                whole = std::move(other);
            } else if (other) {
                if (other->isTimed() && !whole->isTimed())
                    std::swap(whole, other);
                if (other->isTimed() || !whole->isTimed())
                    append(whole->campaign, other->campaign);
                append(whole->clues, other->clues);
                append(whole->reviews, other->reviews);
                append(whole->proposers, other->proposers);
                sortUnique(whole->proposers);
            }
        }
        if (whole)
            add(m_tester.recount(*whole, whole->distinct(m_tester.log().reviewer)), decision.ring);
    }

    std::vector<Ring>& m_rings;
    std::vector<Ring>& m_explained;
    const GroupTester& m_tester;
};

/// Takes back the shifts that came mostly from an entity's own verdict, where that no longer stands.
void forgetReversed(Feedback& feedback, std::span<const std::string> ids,
                    const std::map<std::string, Verdict>& verdicts)
{
    for (int index = 0; index < countOf(feedback.shifts); ++index) {
        float& shift = feedback.shifts[index];
        if (feedback.causes[index] != Feedback::ownVerdict)
            continue;
        const auto verdict = verdicts.find(ids[index]);
        if (verdict == verdicts.end() ||
            verdict->second.decision->status != (shift > 0 ? Status::Abusive : Status::Cleared))
            shift = 0;
    }
}

/// Whether a ring without a verdict has nothing left to accuse: every seller that it praises is cleared, and
/// no analyst holds anything against one of its accounts.
bool isClearedWithItsSellers(const Ring& ring, const ReviewLog& log, const StandingVerdicts& verdicts)
{
    const auto isCleared = [&](int seller) {
        return verdicts.status(Topic::Seller, log.sellerIds[seller]) == Status::Cleared;
    };
    const auto isDoubted = [&](const Member& member) {
        const Status status = verdicts.status(Topic::Reviewer, log.reviewerIds[member.reviewer]);
        return status == Status::Abusive || status == Status::NeedsMore;
    };
    return ring.polarity == Polarity::Praise && verdicts.status(Topic::Ring, ring.id) == Status::Open &&
           !verdicts.reopened(Topic::Ring).contains(ring.id) &&
           std::ranges::all_of(ring.distinct(log.seller), isCleared) &&
           std::ranges::none_of(ring.members, isDoubted);
}

/// Those of rings that stand, and those judged abusive, unless they are cleared or on the allow-list.
std::map<int, KnownAccount> knownAccounts(std::span<const Ring> rings, const ReviewLog& log,
                                          const StandingVerdicts& verdicts, std::span<const int> allowed)
{
    std::map<int, KnownAccount> accounts;
    for (const Ring& ring : rings) {
        const int start = log.day(ring.reviews.front());
        for (const Member& member :
             ring.isCleared || ring.isClearedWithSellers ? std::span<const Member>() : ring.members) {
            KnownAccount& known = accounts.try_emplace(member.reviewer, KnownAccount{start}).first->second;
            known = {std::min(known.firstDay, start),
                     known.isJudged || verdicts.status(Topic::Ring, ring.id) == Status::Abusive};
        }
    }
    for (const auto& [id, verdict] : verdicts.on(Topic::Reviewer)) {
        const std::optional<Entity> account = log.find(Kind::Reviewer, id);
        if (account && verdict.decision->status == Status::Abusive)
            accounts[account->index].isJudged = true;
        else if (account && verdict.decision->status == Status::Cleared)
            accounts.erase(account->index);
    }
    for (const int account : allowed)
        accounts.erase(account);
    return accounts;
}

void rescore(Findings& findings, Kind kind, const ReviewLog& log)
{
    Ranking& ranking = findings.rankings[kind];
    // Scores that were learnt from labels have no part that is the rings' alone.
    if (!ranking.ringlessScore.empty() && !(ranking.ranker && ranking.ranker->isUsed()))
        ranking.score = withRingScores(ranking.ringlessScore, log, findings.rings, kind);
    if (kind == Kind::Seller)
        for (const Return& sign : findings.returns)
            ranking.score[sign.seller] = std::max(ranking.score[sign.seller], scoreOf(sign));
    // Praise with the seller's own device or address raises it as far as anything that is no ring does.
    for (const SellerTie& tie : kind == Kind::Seller && !ranking.ringlessScore.empty()
                                    ? std::span(log.sellerTies)
                                    : std::span<const SellerTie>())
        ranking.score[tie.seller] =
            std::max(ranking.score[tie.seller],
                     Ranking::ringScore - 6 +
                         static_cast<float>(std::min(countDistinct(log.reviewer, tie.reviews), 5)));
    if (!ranking.feedback.shifts.empty())
        std::ranges::transform(ranking.score, ranking.feedback.shifts, ranking.score.begin(),
                               Feedback::shifted);
}

} // namespace

std::pair<std::optional<Ring>, std::optional<Ring>> parted(const Ring& ring, std::span<const int> accounts,
                                                           const GroupTester& tester)
{
    std::vector<int> staying;
    std::vector<int> leaving;
    for (const Member& member : ring.members)
        (std::ranges::binary_search(accounts, member.reviewer) ? leaving : staying)
            .push_back(member.reviewer);
    return {tester.recount(ring, staying), tester.recount(ring, leaving)};
}

Findings correct(Findings findings, const Dataset& dataset, const Journal& journal, const GroupTester& tester)
{
    const ReviewLog& log = tester.log();
    const std::map<std::string, Verdict> verdicts = journal.verdicts(Topic::Ring);
    std::multimap<const Decision*, const Decision::Entry*> abusiveRings;
    for (const auto& [id, verdict] : verdicts)
        if (verdict.decision->status == Status::Abusive)
            abusiveRings.emplace(verdict.decision, verdict.entry);
    Corrector corrector(findings, tester);
    for (const int index : journal.inForce()) {
        corrector.apply(journal[index]);
        for (auto [at, end] = abusiveRings.equal_range(&journal[index]); at != end; ++at)
            corrector.uphold(*at->second);
    }
    std::vector<int> allowed;
    for (const std::string& id : journal.allowed())
        if (const std::optional<Entity> account = log.find(Kind::Reviewer, id))
            allowed.push_back(account->index);
    corrector.removeEverywhere(allowed);
    std::ranges::stable_sort(findings.rings, std::greater(), &Ring::score);

    const StandingVerdicts standing(dataset, journal, findings.rings);
    for (Ring& ring : findings.rings) {
        ring.isClearedWithSellers = isClearedWithItsSellers(ring, log, standing);
        ring.isCleared = standing.status(Topic::Ring, ring.id) == Status::Cleared;
    }
    // One run's findings, and those of project format 1, are shown as they were scored.
    if (findings.tail && !findings.rankings.sellers.ringlessScore.empty())
        findings.returns =
            findReturns(log, knownAccounts(findings.rings, log, standing, allowed), findings.rings);
    for (const Kind kind : allKinds) {
        forgetReversed(findings.rankings[kind].feedback, log.ids(kind), standing.on(topicOf(kind)));
        rescore(findings, kind, log);
    }
    for (const int account : allowed)
        findings.rankings.reviewers.score[account] = 0;
    return findings;
}

} // namespace lockstep
