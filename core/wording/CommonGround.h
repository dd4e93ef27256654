// What a case's reviews have in common beyond chance: values, texts, sign-up dates and a brand.
#pragma once

#include "core/wording/Sections.h"

namespace lockstep {

/// A row for each, in a section that has no title yet. The texts are those of the scope.
Section commonGroundOf(const FindingsIndex& findings, const CaseScope& scope, const TextGroups& texts);

} // namespace lockstep
