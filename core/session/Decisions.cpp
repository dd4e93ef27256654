#include "core/session/Decisions.h"

#include "core/base/Error.h"
#include "core/base/Text.h"
#include "core/casework/Corrections.h"
#include "core/casework/RingIds.h"
#include "core/session/Entries.h"
#include "core/wording/RingWords.h"
#include "core/wording/SubjectWords.h"

namespace lockstep {
namespace {

std::vector<Subject> requireJudged(const FindingsIndex& findings, const Subject& subject)
{
    std::vector<Subject> judged = judgedIn(findings, subject);
    requireSensibleCount(countOf(judged));
    return judged;
}

const Ring& correctable(const FindingsIndex& findings, RingIndex place)
{
    if (place.isExplained)
        throw InputError(nameOf(place) +
                         " is explained and counts for nothing, so there is nothing to correct.");
    return place.in(findings.values());
}

/// Each member comes with its reviews in the ring.
Decision takingOut(Action action, const FindingsIndex& findings, RingIndex place,
                   std::span<const int> accounts)
{
    const ReviewLog& log = findings.log();
    Decision decision{.action = action, .ring = correctable(findings, place).id};
    for (const int account : accounts) {
        for (const Involvement& part : findings.involvements({Kind::Reviewer, account})) {
            if (part.ring == place.index) {
                decision.entries.push_back(entryOf(findings, Entity{Kind::Reviewer, account}));
                decision.entries.back().reviews = frozen(log, part.reviews);
            }
        }
    }
    if (decision.entries.empty())
        throw InputError("None of these accounts is in " + mentionOf(place) +
                         ". Mark some of its members first.");
    return decision;
}

Decision reversing(Action action, std::optional<int> target)
{
    if (!target)
        throw InputError("There is nothing of your own to " + keyOf(action) + ".");
    return {.action = action, .reverses = *target};
}

} // namespace

std::vector<Subject> judgedIn(const FindingsIndex& findings, const Subject& subject)
{
    if (const auto* product = std::get_if<ProductIndex>(&subject))
        return {sellerOf(findings, *product)};
    const auto* list = std::get_if<ShortlistPointer>(&subject);
    if (list == nullptr)
        return subject == Subject() ? std::vector<Subject>() : std::vector{subject};
    std::vector<Subject> judged((*list)->rings.begin(), (*list)->rings.end());
    if ((*list)->isCase())
        judged.push_back(subject);
    for (const int node : (*list)->nodes)
        judged.emplace_back(findings.log().entityOf(node));
    return judged;
}

Decision verdictOn(const Workbench& bench, const Subject& subject, Status status)
{
    const FindingsIndex& findings = bench.requireFindingsIndex();
    const auto* list = std::get_if<ShortlistPointer>(&subject);
    if (list != nullptr && (*list)->isDisputed)
        return verdictOnReview(bench, (*list)->reviews.front(), status);
    Decision decision{.status = status};
    for (const Subject& one : requireJudged(findings, subject))
        decision.entries.push_back(withEvidence(findings, one));
    if (const Shortlist* own = ownCaseIn(subject))
        for (const int review : own->reviews)
            decision.entries.push_back(entryOfReview(bench.log(), review));
    return decision;
}

Decision verdictOnReview(const Workbench& bench, int review, Status status)
{
    return {.status = status, .entries = {entryOfReview(bench.log(), review)}};
}

bool hasTheSameReviews(const FindingsIndex& findings, const Subject& subject, const Decision::Entry& entry)
{
    const CaseScope scope = scopeOf(findings, judgedIn(findings, subject).front());
    // A ring that was cleared since, perhaps by this very verdict, still has its reviews.
    const std::vector<int> inRings =
        filtered(scope.own, [&](int review) { return findings.ringOf(review).has_value(); });
    return frozen(findings.log(), scope.suspect) == entry.reviews ||
           frozen(findings.log(), inRings) == entry.reviews;
}

Decision noting(const Workbench& bench, const Subject& subject)
{
    Decision decision{.action = Action::Note};
    for (const Subject& one : ownCaseIn(subject) != nullptr
                                  ? std::vector{subject}
                                  : requireJudged(bench.requireFindingsIndex(), subject))
        decision.entries.push_back(entryOf(*bench.findingsIndex(), one));
    return decision;
}

Decision removal(const Workbench& bench, RingIndex ring, std::vector<int> accounts)
{
    sortUnique(accounts);
    return takingOut(Action::Remove, bench.requireFindingsIndex(), ring, accounts);
}

Decision splitting(const Workbench& bench, RingIndex ring, std::vector<int> accounts)
{
    const FindingsIndex& findings = bench.requireFindingsIndex();
    sortUnique(accounts);
    Decision decision = takingOut(Action::Split, findings, ring, accounts);
    const auto [rest, part] = parted(ring.in(findings.values()), accounts, bench.tester());
    if (!part)
        throw InputError("No two of these accounts meet on a product, so they make no ring. Mark more, or "
                         "remove them instead.");
    if (!rest)
        throw InputError("No two of the accounts that would stay meet on a product. Mark fewer.");
    decision.newRing = newRingId(*part, bench.log(), *bench.project().findings, findings.journal());
    return decision;
}

Decision merging(const Workbench& bench, std::span<const RingIndex> rings)
{
    const FindingsIndex& findings = bench.requireFindingsIndex();
    if (rings.size() < 2)
        throw InputError("Merging takes two rings or more.");
    const Ring& whole = correctable(findings, rings.front());
    Decision decision{.action = Action::Merge, .ring = whole.id};
    for (const RingIndex other : rings.subspan(1)) {
        if (correctable(findings, other).polarity != whole.polarity)
            throw InputError("A ring that praises and one that attacks cannot be merged: their sellers are "
                             "culprits in one and targets in the other.");
        if (const Status status = statusOf(findings, other);
            status != Status::Open && status != findings.status(whole))
            throw InputError(nameOf(other) + " has a verdict that " + mentionOf(rings.front()) +
                             " does not share. Give them the same one, or reopen it, first.");
        decision.entries.push_back(entryOf(findings, other));
    }
    return decision;
}

std::vector<std::pair<RingIndex, int>> mergeCandidates(const FindingsIndex& findings, RingIndex ring,
                                                       int most)
{
    const std::vector<Ring>& rings = findings.values().rings;
    std::vector<int> shared(rings.size());
    for (const Member& member : rings[ring.index].members)
        for (const Involvement& part : findings.involvements({Kind::Reviewer, member.reviewer}))
            ++shared[part.ring];
    std::vector<std::pair<RingIndex, int>> candidates;
    for (const int other : descendingOrder(shared))
        if (other != ring.index && rings[other].polarity == rings[ring.index].polarity &&
            countOf(candidates) < most)
            candidates.emplace_back(RingIndex{other}, shared[other]);
    return candidates;
}

Decision keeping(const Workbench& bench, const Ring& group)
{
    const FindingsIndex& findings = bench.requireFindingsIndex();
    if (!group.isRing())
        throw InputError("This group did not pass the test, so it cannot be kept as a ring.");
    if (knownAs(findings, group))
        throw InputError("This group is among the findings already.");
    const std::string id = newRingId(group, bench.log(), *bench.project().findings, findings.journal());
    return {.action = Action::Keep,
            .entries = {{Topic::Ring, id, static_cast<float>(group.score), 0,
                         printable(join(describeGroup(findings.log(), group), " ")),
                         frozen(bench.log(), group.reviews), frozenClues(bench.log(), group, id)}},
            .newRing = id};
}

Decision allowing(const Workbench& bench, std::span<const int> accounts, bool isAllowed)
{
    const FindingsIndex& findings = bench.requireFindingsIndex();
    Decision decision{.action = isAllowed ? Action::Allow : Action::Disallow};
    for (const int account : accounts)
        if (findings.isAllowed({Kind::Reviewer, account}) != isAllowed)
            decision.entries.push_back(entryOf(findings, Entity{Kind::Reviewer, account}));
    if (decision.entries.empty())
        throw InputError(isAllowed ? "Mark some accounts that are not on the allow-list yet."
                                   : "None of these accounts is on the allow-list.");
    return decision;
}

Decision undoing(const Journal& journal, const Journal::IsOwn& isOwn)
{
    return reversing(Action::Undo, journal.undoable(isOwn));
}

Decision redoing(const Journal& journal, const Journal::IsOwn& isOwn)
{
    return reversing(Action::Redo, journal.redoable(isOwn));
}

} // namespace lockstep
