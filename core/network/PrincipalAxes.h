#pragma once

// The principal axes of some points are the directions in which they vary most.

#include "core/base/Matrix.h"
#include "core/base/Progress.h"
#include "core/base/Random.h"

namespace lockstep {

struct PrincipalAxes {
    std::vector<double> mean;
    std::vector<double> axes; ///< a row per column of the points, and a column per axis
    int count = 0;

    /// At most so many, and none along which the points do not vary. Throws Stopped.
    PrincipalAxes(const Matrix& points, int most, RandomKey key, const Progress& progress);

    /// A row for each column of the points, and then one that takes the mean off.
    Matrix asWeights() const;
};

/// The points' coordinates, given those weights.
Matrix projected(const Matrix& points, const Matrix& weights);

} // namespace lockstep
