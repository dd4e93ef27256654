#pragma once

// This figure shows the results of a sweep over a model's settings as a heat map.

#include "app/figures/RunNames.h"
#include "views/figures/HeatmapFigure.h"

namespace lockstep {

/// The mean test AUC of one sweep's runs over its first two settings. Each cell's runs are put into `cells`,
/// if that is given.
FigurePointer sweepFigure(const Runs& runs, std::vector<Runs>* cells = nullptr);

} // namespace lockstep
