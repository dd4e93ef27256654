#pragma once

// What an analyst can decide, as decisions that are ready to be signed and recorded. Accounts are indices of
// reviewers. Each function throws InputError, with the reason, if the thing cannot be done.

#include "core/casework/Subject.h"
#include "core/casework/Workbench.h"

namespace lockstep {

/// What a verdict on the subject falls on: itself, a product's seller, or everything on a shortlist. An own
/// case comes before its members.
std::vector<Subject> judgedIn(const FindingsIndex& findings, const Subject& subject);

/// With the evidence on each as the workbench has it. `Status::Open` takes a verdict back.
Decision verdictOn(const Workbench& bench, const Subject& subject, Status status);

/// It overrules any verdict on the review's account, seller or ring.
Decision verdictOnReview(const Workbench& bench, int review, Status status);

/// Whether the rings' reviews of a judged subject are those that its verdict froze.
bool hasTheSameReviews(const FindingsIndex& findings, const Subject& subject, const Decision::Entry& entry);

/// For a note that leaves any verdict, its signature and its evidence as they are.
Decision noting(const Workbench& bench, const Subject& subject);

/// Accounts that are not members are passed over.
Decision removal(const Workbench& bench, RingIndex ring, std::vector<int> accounts);
/// The accounts leave, and make a ring of their own, which has no verdict yet.
Decision splitting(const Workbench& bench, RingIndex ring, std::vector<int> accounts);
/// The first ring takes in the others, unless one of them has another verdict.
Decision merging(const Workbench& bench, std::span<const RingIndex> rings);
/// The other rings of its kind, each with how many accounts it shares with this one, most first.
std::vector<std::pair<RingIndex, int>> mergeCandidates(const FindingsIndex& findings, RingIndex ring,
                                                       int most);
/// Adds a group that a test found to the rings.
Decision keeping(const Workbench& bench, const Ring& group);
/// Puts accounts on the allow-list, or takes them off it.
Decision allowing(const Workbench& bench, std::span<const int> accounts, bool isAllowed);

Decision undoing(const Journal& journal, const Journal::IsOwn& isOwn = {});
Decision redoing(const Journal& journal, const Journal::IsOwn& isOwn = {});

} // namespace lockstep
