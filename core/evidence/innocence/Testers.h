#pragma once

// A tester programme, such as Amazon Vine, sends new products of many sellers to the same busy reviewers.
// They act in step, with the marketplace's blessing.

#include "core/evidence/taste/Habits.h"
#include "core/project/Ring.h"

namespace lockstep {

/// Whether a group looks like such testers, in a log that does not mark them.
///
/// It must come early to the products of several sellers, and not mostly as verified buyers. The other signs
/// are prolific accounts, unverified reviews, long texts and mixed stars. It takes three of those, or mixed
/// stars and one more, since nobody pays for a middling review.
bool lookLikeTesters(const Habits& habits, const Ring& group);

} // namespace lockstep
