#pragma once

// What else bears on a case, in sentences with counts that a reader can check against the reviews.

#include "core/casework/CaseScope.h"
#include "core/casework/Search.h"
#include "core/project/Run.h"
#include "core/wording/Message.h"

namespace lockstep {

struct Section {
    /// Its first cell that is not a heading may lead to all who share a value, or to one seller or account.
    struct Row {
        std::vector<std::string> cells;
        std::variant<std::monostate, Pivot, Entity> link;
    };

    std::string title;
    Sentences sentences;
    /// Where there are rows, they say the same as a table, and are shown instead. Without a header, each row
    /// starts with a heading.
    std::vector<std::string> header;
    std::vector<Row> rows;
};

using TextGroups = std::vector<std::vector<int>>;

/// The scope's reviews with nearly the same text, the suspect ones compared first.
TextGroups textGroupsOf(const ReviewLog& log, const CaseScope& scope);

/// The rating with and without the ring, what the reviews have in common, and what speaks for the subject, as
/// far as each has anything to say.
std::vector<Section> sectionsOn(const FindingsIndex& findings, const CaseScope& scope);
/// What the reviews have in common is told of a part of the scope, whose texts these are.
std::vector<Section> sectionsOn(const FindingsIndex& findings, const CaseScope& scope, const CaseScope& part,
                                const TextGroups& texts);

/// What the side tables say of it or, of an own case, its sellers and single reviews.
Section detailsOf(const FindingsIndex& findings, const Subject& subject);
/// All that the log and the side tables have of a review, but for its text, rating and date.
Section detailsOfReview(const ReviewLog& log, int review);

/// Where each of these runs puts the subject, or the middle member of a group. Empty for anything else, and
/// for a smear's target.
Section agreementOn(const FindingsIndex& findings, std::span<const Run* const> runs, const CaseScope& scope);

} // namespace lockstep
