#include "core/embed/Projection.h"

#include "core/base/Parallel.h"
#include "core/base/Sequences.h"

#include <Eigen/Eigenvalues>

namespace lockstep {
namespace {

using Rows = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

Eigen::Map<const Rows> viewOf(const Matrix& matrix)
{
    return {matrix.values.data(), matrix.rows, matrix.columns};
}

/// The principal axes of centred points that hold all but a ten-thousandth of their variance.
Matrix axesOf(const Matrix& centred)
{
    constexpr float lostShare = 1e-4F;
    const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXf> solver(viewOf(centred).transpose() *
                                                                viewOf(centred));
    const Eigen::VectorXf& variances = solver.eigenvalues(); // the smallest first
    int dropped = 0;
    while (dropped + 1 < centred.columns && variances.head(dropped + 1).sum() < lostShare * variances.sum())
        ++dropped;
    if (dropped == 0)
        return {};
    Matrix axes(centred.columns, centred.columns - dropped);
    Eigen::Map<Rows>(axes.values.data(), axes.rows, axes.columns) =
        solver.eigenvectors().rightCols(axes.columns);
    return axes;
}

} // namespace

Projection::Projection(const Matrix& points, std::span<const int> sample)
    : m_points(points), m_means(columnMeans(points, sample))
{
    constexpr int mostColumns = 256; // finding the axes takes the cube of it
    const Eigen::Map<const Eigen::RowVectorXf> means(m_means.data(), points.columns);
    float largest = 0;
    for (int row = 0; row < points.rows; ++row)
        largest = std::max(largest, (viewOf(points).row(row) - means).cwiseAbs().maxCoeff());
    m_size = largest > 0 ? largest : 1;
    if (points.columns <= mostColumns)
        m_axes = axesOf(standardised(sample));
}

Matrix Projection::standardised(std::span<const int> rows) const
{
    Matrix chosen(countOf(rows), m_points.columns);
    for (int row = 0; row < chosen.rows; ++row)
        std::ranges::transform(m_points.row(rows[row]), m_means, chosen.row(row).begin(),
                               [size = m_size](float value, float mean) { return (value - mean) / size; });
    return chosen;
}

Matrix Projection::operator()(std::span<const int> rows) const
{
    if (m_axes.empty())
        return standardised(rows);
    Matrix projected(countOf(rows), m_axes.columns);
    parallelFor(countOf(rows), 256, [&](int begin, int end) {
        Eigen::Map<Rows>(projected.row(begin).data(), end - begin, projected.columns).noalias() =
            viewOf(standardised(rows.subspan(begin, end - begin))) * viewOf(m_axes);
    });
    return projected;
}

} // namespace lockstep
