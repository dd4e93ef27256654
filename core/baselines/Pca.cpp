#include "core/baselines/Outliers.h"

#include "core/base/Sequences.h"
#include "core/network/PrincipalAxes.h"

namespace lockstep {

FittedDetector fitPca(const Matrix& points, std::span<const int> training, int components, RandomKey key,
                      const Progress& progress)
{
    progress.checkpoint("Finding components", 0);
    const PrincipalAxes found(rowsOf(points, training), std::min(components, points.columns - 1), key,
                              progress);
    std::vector<double> origin(found.count); // where a point of zeros lies
    for (int column = 0; column < points.columns; ++column)
        for (int axis = 0; axis < found.count; ++axis)
            origin[axis] -= found.mean[column] * found.axes[area(column, found.count) + axis];

    // ‖x − μ‖² − ‖Vᵀ(x − μ)‖², for orthonormal axes V.
    const auto squaredError = [found, origin](std::span<const float> point) {
        std::vector<double> place = origin;
        double squares = 0;
        for (int column = 0; column < countOf(point); ++column) {
            squares += std::pow(point[column] - found.mean[column], 2);
            for (int axis = 0; point[column] != 0 && axis < found.count; ++axis)
                place[axis] += point[column] * found.axes[area(column, found.count) + axis];
        }
        return std::max(0.0, squares - std::transform_reduce(place.begin(), place.end(), place.begin(), 0.0));
    };
    return {[&points, squaredError, progress] { return scoreRows(points, progress, squaredError); },
            countOf(found.mean) + countOf(found.axes)};
}

} // namespace lockstep
