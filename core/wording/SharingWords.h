// The words for the clues that tie accounts together by a trace or a text, and for self-dealing.
#pragma once

#include "core/project/Ring.h"
#include "core/wording/Message.h"

namespace lockstep {

/// Whether this file words the clues of that key.
bool isWordedAsSharing(const std::string& key);

/// What a shared value is called: "device", or the column's own name.
std::string nounOf(const KeptColumn& column);
/// The column that a clue on a shared value is about, or null.
const KeptColumn* columnOf(const Clue& clue, const ReviewLog& log);

/// Words those of the clues that isWordedAsSharing() names. Several of one kind make one sentence.
Sentences describeSharing(const ReviewLog& log, std::span<const Clue> clues);

/// What ties the accounts behind these of the group's reviews, other than timing: "They share 3 devices." It
/// is empty if nothing does.
std::string briefTies(const ReviewLog& log, const Ring& group, std::span<const int> reviews);
/// A word or two for a list: "devices", "script", "self-dealing". It is empty for a group found by timing
/// alone.
std::string nameOfTies(const ReviewLog& log, const Ring& group);

/// The innocent causes that would give the same clues.
Sentences doubtsAboutSharing(const Ring& group);

} // namespace lockstep
