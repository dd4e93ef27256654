#pragma once

// How a seller or reviewer is named and coloured, wherever it is shown.

#include "core/casework/FindingsIndex.h"
#include "core/wording/EntityWords.h"
#include "core/wording/RingWords.h"
#include "core/wording/SubjectWords.h"
#include "views/Figure.h"

namespace lockstep {

/// Flagged, a target, or ordinary.
Ink standingInk(const FindingsIndex& findings, Entity entity);

Ink statusInk(Status status);

/// From 1 to 5, or 0 without a rating.
Ink starsInk(int stars);
QString starsInWords(const ReviewLog& log, int stars);
/// Of those that these reviews have.
std::vector<LegendEntry> starsLegend(const ReviewLog& log, std::span<const int> reviews,
                                     LegendEntry::Mark mark);

/// "Ring 3".
QString ringName(int index);
/// Flagged for praise, a target for an attack, and faint for an explained pattern or a cleared ring.
Ink groupInk(const Ring& group);

/// Its id, then what is known of it. `findings` may be null.
QStringList describeEntity(const Dataset& dataset, const FindingsIndex* findings, Entity entity);

} // namespace lockstep
