// What speaks for a subject that is accused, so that an analyst sees both sides before a verdict.
#pragma once

#include "core/casework/CaseScope.h"
#include "core/wording/Message.h"

namespace lockstep {

/// Gives the strongest point first, and is never empty. The scope must have suspect reviews.
Sentences defenceOf(const FindingsIndex& findings, const CaseScope& scope);

} // namespace lockstep
