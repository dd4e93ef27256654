#pragma once

// The innermost loops of logistic CP.

#include "core/compute/Operands.h"

namespace lockstep::simd {

/// A matrix, and the row of it that each of some cells has.
struct CellRows {
    const float* matrix = nullptr;
    const int* rows = nullptr;
};

/// Rows of designs are padded with zeros to a multiple of this.
inline constexpr int designStep = 32;

/// For each cell, the product of `start` and its rows of `others`, and that design's dot product with its row
/// of `own`. Entries that are too faint to move any sum become 0, and a design of nothing else is not live.
void makeDesigns(const float* start, std::span<const CellRows> others, CellRows own, int count, int rank,
                 float* designs, int stride, float* logits, bool* areLive);

/// An observation with the design x adds residual × x to the gradient, and weight × x xᵀ to the curvature.
struct Observation {
    const float* design = nullptr;
    float residual = 0;
    float weight = 0;
};

/// Adds them to one system, or sets it. The curvature may be null.
void addObservations(std::span<const Observation> observations, int width, bool replaces, float* gradient,
                     float* curvature);

/// Several systems ascend side by side, because each step of one must wait for its last.
inline constexpr int systemsAtOnce = 4;

/// Maximises slopeᵀ move − ½ moveᵀ F move in each of `count` consecutive systems, within the bounds. `values`
/// start as their parameters and end as the maxima. It uses up the slopes.
void ascendCoordinates(const float* curvatures, int count, int width, Bounds bounds, float* slopes,
                       float* values);

} // namespace lockstep::simd
