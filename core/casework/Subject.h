#pragma once

// A subject is what a case is about: a seller, a reviewer, a ring, a product or a shortlist. This file
// defines it, and looks up its ring, verdict and history.

#include "core/casework/FindingsIndex.h"

#include <variant>

namespace lockstep {

/// A ring, or an explained pattern.
struct RingIndex {
    int index = 0;
    bool isExplained = false;

    const Ring& in(const Findings& findings) const
    {
        return (isExplained ? findings.explained : findings.rings)[index];
    }
    bool operator==(const RingIndex&) const = default;
};

struct ProductIndex {
    int index = 0;

    bool operator==(const ProductIndex&) const = default;
};

/// Whatever the user has picked out together: by a lasso, from a pasted list, or in a queue.
struct Shortlist {
    std::string title;
    std::vector<int> nodes; ///< sorted
    std::vector<RingIndex> rings;
    std::vector<std::string> unknownIds; ///< of a pasted list
    bool narrowsQueue = true;

    std::vector<int> entities(const ReviewLog& log, Kind kind) const;
};
using ShortlistPointer = std::shared_ptr<const Shortlist>;

/// What a case is about.
using Subject = std::variant<std::monostate, Entity, RingIndex, ProductIndex, ShortlistPointer>;

/// Who sold it most often.
Entity sellerOf(const FindingsIndex& findings, ProductIndex product);
/// All who take part, as the log's nodes. If `findings` is null, rings and products have none.
std::vector<int> nodesOf(const Subject& subject, const ReviewLog& log, const FindingsIndex* findings);
/// The ring or pattern itself, or the main ring that the subject has a part in.
std::optional<RingIndex> ringOf(const FindingsIndex& findings, const Subject& subject);
std::optional<RingIndex> findRing(const Findings& findings, const std::string& id);

/// Those of a product are its seller's, and a shortlist has none.
const Verdict* verdictOf(const FindingsIndex& findings, const Subject& subject);
Status statusOf(const FindingsIndex& findings, const Subject& subject);
Change changeOf(const FindingsIndex& findings, const Subject& subject);
/// As indices into the journal.
std::vector<int> historyOf(const FindingsIndex& findings, const Subject& subject);

/// The last verdict or note in force, if it has any text. Otherwise null.
const Decision* latestNoteOn(const FindingsIndex& findings, const Subject& subject);
/// The same subject among new findings, where a ring may have moved or gone.
Subject carriedOver(const Subject& subject, const FindingsIndex& before, const FindingsIndex& after);

/// "sellers:S-0412", "products:P-7" or "ring:G-3FA9C1". A shortlist has none.
std::string keyOf(const Subject& subject, const FindingsIndex& findings);
/// Nothing, if the project has no such subject.
Subject subjectFromKey(const std::string& key, const FindingsIndex& findings);

} // namespace lockstep
