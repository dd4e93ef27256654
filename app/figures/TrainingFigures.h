#pragma once

// Curves from the histories of runs, finished or not. Runs that differ only by their seeds make one line,
// their mean, in a band of one standard deviation. Where the runs have no such curve, the figure says why.

#include "app/figures/RunNames.h"
#include "views/figures/CurvesFigure.h"

namespace lockstep {

/// One run has its radius over the spread of its distances. Several have only their radii.
FigurePointer radiusFigure(const Runs& runs, const Dataset& dataset, CurveStyle style);
/// The share of the training nodes outside the sphere, against β.
FigurePointer outsideFigure(const Runs& runs, const Dataset& dataset, CurveStyle style);
FigurePointer aucFigure(const Runs& runs, const Dataset& dataset, CurveStyle style);
/// One run has its terms too. Losses of another kind than the first are left out, since they share no scale.
FigurePointer lossFigure(const Runs& runs, const Dataset& dataset, CurveStyle style);
/// These two are of the kept states, on the held-out nodes.
FigurePointer rocFigure(const Runs& runs, const Dataset& dataset, CurveStyle style);
FigurePointer precisionFigure(const Runs& runs, const Dataset& dataset, CurveStyle style);

} // namespace lockstep
