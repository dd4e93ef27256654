#include "core/network/Surroundings.h"

#include "core/graph/Graph.h"

#include <Eigen/Cholesky>

namespace lockstep {
namespace {

/// So that a few wild values do not steer the discriminant.
float standardised(float value, float mean, float deviation)
{
    return std::clamp((value - mean) / deviation, -5.0F, 5.0F);
}

} // namespace

Matrix surroundingsOf(const SparseMatrix& means, const Matrix& values)
{
    Matrix sizes(values.rows, 1);
    std::ranges::transform(degreesOf(means), sizes.values.begin(),
                           [](int degree) { return std::log1p(static_cast<float>(degree)); });
    const Matrix own = sideBySide({&values, &sizes});
    const Matrix near = means * own;
    const Matrix far = means * near;
    const Matrix directions = scaled(values, Scaling::Unit);
    const Matrix usual = means * directions;
    Matrix likeness(values.rows, 2);
    for (int node = 0; node < values.rows; ++node) {
        likeness(node, 0) = dotProduct(directions.row(node), usual.row(node));
        likeness(node, 1) =
            std::log(1e-4F + squaredDistance(values.row(node), near.row(node).first(values.columns)));
    }
    return sideBySide({&own, &near, &far, &likeness});
}

Discriminant::Discriminant(const Matrix& rows, std::span<const int> known, std::span<const int> others)
    : weights(3, rows.columns)
{
    constexpr double ridge = 0.05;
    std::vector<int> all(known.begin(), known.end());
    append(all, others);
    const Scaler scaler(Scaling::Standard, rowsOf(rows, all));
    Eigen::MatrixXd points(rows.columns, countOf(all));
    for (int place = 0; place < countOf(all); ++place)
        for (int column = 0; column < rows.columns; ++column)
            points(column, place) =
                standardised(rows(all[place], column), scaler.means[column], scaler.deviations[column]);
    points.colwise() -= Eigen::VectorXd(points.rowwise().mean());
    const Eigen::MatrixXd covariance = points * points.transpose() / countOf(all);
    const Eigen::VectorXd gap =
        points.rightCols(countOf(others)).rowwise().mean() - points.leftCols(countOf(known)).rowwise().mean();
    const Eigen::LLT<Eigen::MatrixXd> solver(covariance +
                                             ridge * Eigen::MatrixXd::Identity(rows.columns, rows.columns));
    const Eigen::VectorXd slopes = solver.solve(gap);

    // By chance, T² is a sum of squared normal variables, weighted by the eigenvalues of this matrix.
    const Eigen::MatrixXd shares = solver.solve(covariance);
    const double statistic = gap.dot(slopes) / (1.0 / countOf(known) + 1.0 / countOf(others));
    significance = (statistic - shares.trace()) / std::sqrt(2 * shares.squaredNorm() + 1e-9);
    const double spread = std::sqrt(slopes.dot(covariance * slopes)) + 1e-12;
    std::ranges::copy(scaler.means, weights.row(0).begin());
    std::ranges::copy(scaler.deviations, weights.row(1).begin());
    for (int column = 0; column < rows.columns; ++column)
        weights(2, column) = static_cast<float>(slopes[column] / spread);
}

float leanOf(std::span<const float> row, const Matrix& weights)
{
    float lean = 0;
    for (int column = 0; column < countOf(row); ++column)
        lean += weights(2, column) * standardised(row[column], weights(0, column), weights(1, column));
    return lean;
}

} // namespace lockstep
