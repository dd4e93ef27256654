#pragma once

// This figure shows the results of a sweep over a model's settings as a heat map.

#include "app/figures/RunNames.h"
#include "views/figures/HeatmapFigure.h"

namespace lockstep {

/// The mean validation AUC of one sweep's runs over its first two settings or, without the dataset or such
/// labels, the test's. Each cell's runs are put into `cells`, if that is given.
FigurePointer sweepFigure(const Runs& runs, const Dataset* dataset, std::vector<Runs>* cells = nullptr);

} // namespace lockstep
