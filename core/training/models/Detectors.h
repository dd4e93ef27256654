#pragma once

// Models that see each node as a point: its features, its DeepWalk embedding, or both.

#include "core/baselines/Outliers.h"
#include "core/training/Registry.h"

namespace lockstep {

/// Adds the settings that choose the points.
std::vector<Parameter> withInput(std::vector<Parameter> parameters);
/// Adds DeepWalk's time to `seconds`, even where an earlier run has already spent it.
Matrix pointsOf(const TrainingContext& context, const Run& run, double& seconds);

/// Fits a detector to the training rows of the points.
using Fit = FittedDetector (*)(const TrainingContext&, const Matrix& points, std::span<const int> training);
Model detectorModel(const std::string& name, const std::string& summary, std::vector<Parameter> parameters,
                    Fit fit);

} // namespace lockstep
