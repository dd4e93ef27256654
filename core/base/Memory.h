#pragma once

// These functions find how much memory the process may use, and refuse work that would not fit.

#include <cstdint>
#include <string>

namespace lockstep {

/// The bytes that this process may use: the computer's memory,
/// or less under a container's or a shell's limit.
std::int64_t memoryAtHand();

/// Throws InputError, as in "PURPOSE takes at least 9 GB of memory… ADVICE", if there is less.
void requireMemoryFor(std::int64_t bytes, const std::string& purpose, const std::string& advice);

} // namespace lockstep
