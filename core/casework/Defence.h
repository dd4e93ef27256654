#pragma once

#include "core/casework/Scope.h"

namespace lockstep {

/// What speaks for a subject that has suspect reviews, strongest first. Never empty.
std::vector<std::string> defenceOf(const Casebook& casebook, const Scope& scope);

} // namespace lockstep
