#pragma once

#include "core/casework/Week.h"
#include "views/Figure.h"

namespace lockstep {

/// The decisions by analyst, the backlog by age, the flags that were confirmed, and the reviews removed. One
/// that has nothing to show says why.
std::array<FigurePointer, 4> drawWeek(const Week& week);

} // namespace lockstep
