#pragma once

// A node's surroundings are what a model without layers may know of the graph, as one row of numbers.

#include "core/base/Matrix.h"

namespace lockstep {

/// Each node's values and the logarithm of its degree; their means over one step and over two; and how like
/// its neighbours it is, by angle and by distance. It takes the graph's neighbourMeans().
Matrix surroundingsOf(const SparseMatrix& means, const Matrix& values);

/// Fisher's linear discriminant of some known rows from the others.
struct Discriminant {
    /// Three rows: each column's mean, deviation and slope.
    Matrix weights;
    /// By how many standard deviations the two differ more than a random choice of rows would (Hotelling's
    /// T²).
    double significance = 0;

    Discriminant(const Matrix& rows, std::span<const int> known, std::span<const int> others);
};

/// How far a row lies towards the others, in standard deviations, given a discriminant's weights.
float leanOf(std::span<const float> row, const Matrix& weights);

} // namespace lockstep
