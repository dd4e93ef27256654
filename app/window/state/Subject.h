#pragma once

#include "core/rings/Casebook.h"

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

/// What is selected, in every view at once.
using Subject = std::variant<std::monostate, Entity, RingIndex>;

/// The entity, or all who take part in the ring, as the log's nodes.
std::vector<int> nodesOf(const Subject& subject, const ReviewLog& log, const Casebook* casebook);

/// The same subject among new findings, where a ring may have moved or gone.
Subject carriedOver(const Subject& subject, const Casebook& before, const Casebook& after);

/// "sellers:S-0412", or "ring:R-17" after one of its members, since a ring's rank changes with the findings;
/// or "pattern:2".
std::string keyOf(const Subject& subject, const Casebook& casebook);
/// Nothing, if the project has no such subject.
Subject subjectFromKey(const std::string& key, const Casebook& casebook);

} // namespace lockstep
