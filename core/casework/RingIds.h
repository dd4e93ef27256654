#pragma once

// The ids that stay with rings and patterns from one analysis to the next.

#include "core/project/Project.h"

namespace lockstep {

/// Gives each group the id of the earlier one that it continues, the closest match first. The two are of one
/// kind, and share a product, half of the smaller's accounts and a quarter of the larger's. Those that
/// analysts made count as earlier ones. Any other group gets a new id, and what no group continues is noted
/// as lapsed. `earlier` may be null.
void assignIds(Findings& findings, const ReviewLog& log, const Findings* earlier, const Journal& journal);

/// The same, after the project's findings or, without any, its previous findings.
void assignIds(Findings& findings, const Project& project);

/// The groups that later ones may continue.
std::vector<RingOutline> knownOutlines(const ReviewLog& log, const Findings* earlier, const Journal& journal);

/// An id such as "G-3FA9C1" that the project has not used. It follows from the accounts' ids, so that the
/// same ring has the same id in any project.
std::string newRingId(const Ring& group, const ReviewLog& log, const Findings& findings,
                      const Journal& journal);

} // namespace lockstep
