// Rings and explained patterns in plain words.
#pragma once

#include "core/project/Strength.h"
#include "core/wording/ClueWords.h"

namespace lockstep {

/// "weak", "moderate", "strong" or "very strong".
std::string nameOf(Strength strength);
/// "praise" or "attack" for a ring, and the name of its explanation for a pattern.
std::string natureOf(const Ring& group);
/// "14 accounts, 3 sellers".
std::string sizeOf(const ReviewLog& log, const Ring& group);

/// "gave 4 or 5 stars to OBJECT between 3 and 9 May 2024", of some of a group's reviews.
std::string deedOf(const ReviewLog& log, const Ring& group, std::span<const int> reviews,
                   const std::string& object);

/// Says what the group did, and then why it is explained or how strong the evidence is.
Sentences describeGroup(const ReviewLog& log, const Ring& group);

/// The first sentence of that, and then the strength: "… Strong evidence."
std::string describeRingBriefly(const ReviewLog& log, const Ring& ring);

} // namespace lockstep
