#pragma once

// Rings and explained patterns in plain words, with counts that a reader can check against the reviews.

#include "core/project/Ring.h"

namespace lockstep {

/// "weak", "moderate", "strong" or "very strong", by how many as strong chance would give in its log; a step
/// lower without dates.
std::string strengthOf(const Ring& ring, const ReviewLog& log);

/// "likely warning", "twin listings".
std::string nameOf(Explanation explanation);

/// "gave 4 or 5 stars to OBJECT between 3 and 9 May 2024", of some of a group's reviews.
std::string deedOf(const ReviewLog& log, const Ring& group, std::span<const int> reviews,
                   const std::string& object);
/// "chance would give about 1.4".
std::string byChance(double expected);

/// What the group did; then why it is explained, or how strong the evidence is.
std::vector<std::string> describeGroup(const ReviewLog& log, const Ring& group);
/// How its choice of products compares with other people's. Nothing for a group that was not weighed.
std::vector<std::string> describeChoice(const ReviewLog& log, const Ring& group);
/// The same of its timing. Nothing in a log without dates, either.
std::vector<std::string> describeTiming(const ReviewLog& log, const Ring& group);

} // namespace lockstep
