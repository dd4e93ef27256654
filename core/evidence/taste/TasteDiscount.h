// Growth scores a group against accounts that have no tastes, which makes every fan club a surprise. This
// file works out how much less the group scores against accounts that behave like the other
// reviewers of its products.
//
// Those outsiders' behaviour makes each of an account's hits likelier, given its earlier ones, in two ways:
//
// - Who. Every product i that the account already has pulls it towards product j, by the lift L that
//   outsiders show (see Tastes.h). The pulls add up as in a Pólya urn, so the keenest fans are no surprise:
//
//       factor = 1 + Σ (L(i, j) − 1) / (1 + Σ F(i) − max F(i)),
//
//   where F(i) is the share of its other reviews that i draws to the group's products.
// - When. Given that the account reviews the product, it falls into the slot as often as the likeliest of
//   these does: anyone; outsiders who follow one of these products with another; an account that is active
//   just then; and, at a launch, fans, or accounts that came early before.
//
// The logarithms of these factors come off the score. Taste can explain all of the choice, but none of the
// timing: at worst, the members have to be named among the products' fans. The method is Lockstep's own.
#pragma once

#include "core/evidence/taste/Habits.h"
#include "core/evidence/timing/Growth.h"

namespace lockstep {

/// Two clues that answer `same-window`. Each has a count `evidence_left`, in nats: what is still surprising
/// about the choice of products, and about the timing. Those two add up to the score
/// that the candidate keeps.
struct TasteDiscount {
    Clue taste;    ///< who: how other reviewers of these products go from one to another
    Clue regulars; ///< when: how many of the members' and of others' reviews came within the slots
};

/// The candidate's score must be Growth's.
TasteDiscount discountFor(const Habits& habits, const Growth& growth, const Candidate& candidate);
/// The candidate without the accounts and the slots that tastes and habits explain, with Growth's figures. So
/// a ring sheds the fans of its products, and the honest sellers that its accounts happen to like. It has no
/// windows if nothing is left.
Candidate withoutFans(const Habits& habits, const Growth& growth, const Candidate& candidate);

} // namespace lockstep
