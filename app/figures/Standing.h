#pragma once

// How a seller or reviewer is named and coloured, wherever it is shown.

#include "core/rings/Casebook.h"
#include "views/Theme.h"

namespace lockstep {

/// Flagged, a target, or ordinary.
Ink standingInk(const Casebook& casebook, Entity entity);

/// "Ring 3".
QString ringName(int index);
/// "Ring 3" or "Pattern 2", of a group that is in these findings.
QString groupName(const Findings& findings, const Ring& group);
/// Flagged for praise, a target for an attack, and faint for an explained pattern.
Ink groupInk(const Ring& group);
/// "Ring 3", "Target of ring 3", or nothing.
QString ringRole(const Casebook& casebook, Entity entity);
/// "rank 4 of 1,020".
QString rankInWords(const Casebook& casebook, Entity entity);
/// "54 accounts, 3 sellers".
QString ringSize(const ReviewLog& log, const Ring& ring);

/// Its id, then what is known of it. The casebook may be null.
QStringList describeEntity(const Dataset& dataset, const Casebook* casebook, Entity entity);

} // namespace lockstep
