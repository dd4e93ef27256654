// A source of evidence proposes groups of accounts, gives clues on any group, or both. Sources.def lists
// them, and docs/architecture.md shows how to add one.
#pragma once

#include "core/base/Progress.h"
#include "core/evidence/taste/Habits.h"
#include "core/evidence/timing/Growth.h"
#include "core/graph/Labels.h"

#include <functional>

namespace lockstep {

/// A group under test, with what the search has learnt about its log.
struct Suspects {
    const Ring& group;          ///< its members, slots and reviews
    const Candidate& candidate; ///< the same group, with the score that growth gave it
    const Habits& habits;
    const Growth& growth;

    const ReviewLog& log() const { return habits.activity().log(); }
};

/// A source sets the functions that it needs, and leaves the others empty. Any thread may call them.
struct EvidenceSource {
    std::string name;
    /// Says whether the log has the columns that the source reads. Without them it is not asked.
    std::function<bool(const ReviewLog&)> hasColumns;
    /// Returns groups that it recognises by their reviews alone, each with its clues. May throw Stopped.
    std::function<std::vector<Ring>(const Activity&, const Progress&)> propose;
    /// Returns its clues on a group that the search has grown. It is called thousands of times in a search.
    std::function<std::vector<Clue>(const Suspects&)> examine;
    /// Once all rings are known, returns a decisive clue on each that the others show to be innocent, by the
    /// ring's index.
    std::function<std::map<int, Clue>(const ReviewLog&, std::span<const Ring>,
                                      std::span<const Label> sellers)>
        compare;
};

/// Returns the sources that can read this log, in the order of Sources.def.
std::vector<const EvidenceSource*> sourcesFor(const ReviewLog& log);

} // namespace lockstep
