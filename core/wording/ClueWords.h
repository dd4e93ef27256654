// A clue in one sentence, with counts that a reader can check against the reviews.
#pragma once

#include "core/project/Ring.h"
#include "core/wording/Phrases.h"

namespace lockstep {

/// Words one of a group's clues. A clue that has no words of its own here is given by its key, weight and
/// counts.
std::string describeClue(const ReviewLog& log, const Ring& group, const Clue& clue);
/// Words the clues that have no place of their own in the group's description, its choice or its timing.
Sentences describeOtherClues(const ReviewLog& log, const Ring& group);

/// "they wrote 40 of the 52 reviews that these products got at those times, where …".
std::string comparisonWithStrangers(const ReviewLog& log, const Ring& group);
/// "12 favourable reviews", of the side that the group takes.
std::string nReviewsLike(int count, const ReviewLog& log, const Ring& group);
/// Of the two products that most clearly belong together. Empty if none do.
std::string closestProducts(const ReviewLog& log, const Ring& group);

/// How a group's choice of products compares with other people's. Nothing if tastes were not weighed.
Sentences describeChoice(const ReviewLog& log, const Ring& group);
/// The same of its timing. Nothing in a log without dates, either.
Sentences describeTiming(const ReviewLog& log, const Ring& group);
/// Why an explained pattern is no ring.
std::string describeExplanation(const ReviewLog& log, const Ring& group);
/// "likely warning", "twin listings".
std::string explanationName(const Ring& group);

} // namespace lockstep
