#pragma once

#include "core/casework/CaseScope.h"

namespace lockstep {

/// What speaks for a subject that has suspect reviews, strongest first. Never empty.
std::vector<std::string> defenceOf(const FindingsIndex& findingsIndex, const CaseScope& scope);

} // namespace lockstep
