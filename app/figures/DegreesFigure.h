#pragma once

#include "core/project/Dataset.h"
#include "views/Figure.h"

namespace lockstep {

/// The share of a graph's nodes that have at least so many neighbours: of all, or of the normal and the
/// anomalous.
FigurePointer degreesFigure(const Dataset& dataset);

} // namespace lockstep
