#pragma once

// Help with a mistyped name.

#include "core/base/Error.h"

#include <span>
#include <string_view>

namespace lockstep {

/// " Did you mean NAME?" for the name that is nearest to what was typed, or nothing if none is near.
std::string didYouMean(std::string_view typed, std::span<const std::string> names);

/// Says that there is no such `noun`, suggests the nearest name, and lists them all.
InputError unknownName(std::string_view noun, std::string_view typed, std::span<const std::string> names);

} // namespace lockstep
