#pragma once

// A subject is what a case is about: a seller, a reviewer, a ring, a product or a shortlist. This file
// defines it, and looks up its ring, verdict and history.

#include "core/casework/FindingsIndex.h"

#include <variant>

namespace lockstep {

/// What a case is about.
using Subject = std::variant<std::monostate, Entity, RingIndex, ProductIndex, ShortlistPointer>;

/// Who sold it most often.
Entity sellerOf(const FindingsIndex& findings, ProductIndex product);
/// All who take part, as the log's nodes. If `findings` is null, rings and products have none.
std::vector<int> nodesOf(const Subject& subject, const ReviewLog& log, const FindingsIndex* findings);
/// The ring or pattern itself, or the main ring that the subject has a part in.
std::optional<RingIndex> ringOf(const FindingsIndex& findings, const Subject& subject);
std::optional<RingIndex> findRing(const Findings& findings, const std::string& id);

/// The analyst's own case that the subject is, or null.
const Shortlist* ownCaseIn(const Subject& subject);
/// How decisions name it. A product goes by its seller, and a list that is no case has no name.
std::optional<Named> namedAs(const FindingsIndex& findings, const Subject& subject);
/// Nothing, if the project has no such subject, or it is a review.
Subject subjectOf(const FindingsIndex& findings, const Named& named);
const Teamwork::Standing& teamworkOn(const FindingsIndex& findings, const Subject& subject);
/// Whether a verdict of abusive or cleared stands, and no second analyst has confirmed it.
bool awaitsReview(const FindingsIndex& findings, const Subject& subject);
/// The analysts' own cases, newest first, and then all else that the team has assigned, judged, disputed or
/// had an appeal on.
std::vector<Subject> teamsCases(const FindingsIndex& findings);

/// Those of a product are its seller's, and a list that is no case has none.
const Verdict* verdictOf(const FindingsIndex& findings, const Subject& subject);
Status statusOf(const FindingsIndex& findings, const Subject& subject);
Change changeOf(const FindingsIndex& findings, const Subject& subject);
/// As indices into the journal.
std::vector<int> historyOf(const FindingsIndex& findings, const Subject& subject);

/// The last verdict, note or step of the team in force that speaks of it, if that has any text. Otherwise
/// null.
const Decision* latestNoteOn(const FindingsIndex& findings, const Subject& subject);
/// The same subject among new findings, where a ring may have moved or gone.
Subject carriedOver(const Subject& subject, const FindingsIndex& before, const FindingsIndex& after);

/// "sellers:S-0412", "products:P-7" "ring:G-3FA9C1" or "case:C-20B7E4". Any other list has none.
std::string keyOf(const Subject& subject, const FindingsIndex& findings);
/// Nothing, if the project has no such subject.
Subject subjectFromKey(const std::string& key, const FindingsIndex& findings);

} // namespace lockstep
