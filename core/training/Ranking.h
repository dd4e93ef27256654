#pragma once

// This file combines rings, the open market and the one-class network's distances into the scores that order
// the queue. LabelRanker.h may replace them where there are labels.

#include "core/project/Findings.h"
#include "core/project/Run.h"
#include "core/training/ModelInputs.h"

namespace lockstep {

/// Scores one kind from 0 to 100, without labels. A ring's culprits come first, by its evidence against them.
/// Other sellers are ordered by the open market, and other reviewers by their distance from the sphere, if
/// its run is given.
Ranking rank(Kind kind, ModelInputs& inputs, std::span<const Ring> rings, const Run* sphereRun);

} // namespace lockstep
