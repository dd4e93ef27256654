#pragma once

#include "core/base/Matrix.h"

namespace lockstep {

/// Gives points in as few coordinates as keep the distances between them, up to a common scale. An embedding
/// often spans far fewer directions than it has columns, and neighbours are found much faster in those.
class Projection {
public:
    /// It learns the directions from the sample's rows, and refers to the points.
    Projection(const Matrix& points, std::span<const int> sample);

    Matrix operator()(std::span<const int> rows) const;

private:
    /// Centred and scaled to about 1 at most, so that squares neither overflow nor vanish.
    Matrix standardised(std::span<const int> rows) const;

    const Matrix& m_points;
    std::vector<float> m_means;
    float m_size = 1;
    Matrix m_axes; ///< a column for each coordinate; empty where the points keep their own
};

} // namespace lockstep
