#pragma once

// This file makes the frames in which the window plays back how a network's embedding changed in training.

#include "core/compute/Backend.h"
#include "core/project/Run.h"
#include "core/training/ModelInputs.h"

namespace lockstep {

/// A t-SNE map of a run's watched nodes at one stage.
struct Frame {
    static constexpr int rawFeatures = -1;

    int epoch = 0; ///< 0 is the untrained network
    Matrix points; ///< what the map is of
    Matrix map;
};

/// The raw features, and then the run's snapshots or, without any, its embedding. None if it has neither.
std::vector<int> frameEpochsOf(const Run& run);

/// One of those. It starts from the frame before, which may be null, so that playback is steady.
/// Throws Stopped.
Frame frameOf(Backend& backend, ModelInputs& inputs, const Run& run, int epoch, const Frame* before,
              const Progress& progress);

/// Sorted.
std::vector<int> neighboursOf(const Dataset& dataset, int node);

/// Places in a plane, whose distance from the origin is the points' true distance from the centre. The angle
/// is that in the plane of the two axes, so that it holds from one snapshot to the next.
Matrix aroundCentre(const Matrix& points, std::span<const float> centre, const Matrix& axes);

} // namespace lockstep
