#pragma once

// What programs write for JSON and a strict parser refuses.

#include <string>

namespace lockstep {

/// Whether it starts as Python prints a dictionary, or a list of them.
bool looksLikePython(std::string_view text);

/// With NaN and Infinity as blanks, without the halves of surrogate pairs that a cut text ends in, and with
/// Python's literals spelled as JSON. No line break is added or lost.
std::string mendedJson(std::string text);

} // namespace lockstep
