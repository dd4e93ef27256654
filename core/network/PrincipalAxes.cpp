#include "core/network/PrincipalAxes.h"

#include "core/base/Parallel.h"
#include "core/base/Sequences.h"

#include <Eigen/Eigenvalues>
#include <Eigen/QR>

namespace lockstep {
namespace {

using Dense = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using Row = Eigen::RowVectorXd;

constexpr int spareDirections = 16;
constexpr int iterations = 8;
constexpr double leastShare = 1e-13; ///< of the first component's variance; less is rounding error

Row asRow(std::span<const float> point)
{
    return Eigen::Map<const Eigen::RowVectorXf>(point.data(), countOf(point)).cast<double>();
}

Dense times(const SparseMatrix& left, const Dense& right)
{
    Dense product = Dense::Zero(left.size(), right.cols());
    parallelFor(left.size(), 16, [&](int begin, int end) {
        for (int row = begin; row < end; ++row)
            for (int entry = left.offsets[row]; entry < left.offsets[row + 1]; ++entry)
                product.row(row) += double{left.values[entry]} * right.row(left.columns[entry]);
    });
    return product;
}

Dense orthonormalised(const Dense& directions)
{
    const Eigen::HouseholderQR<Eigen::MatrixXd> factors(directions);
    const Eigen::MatrixXd basis =
        factors.householderQ() * Eigen::MatrixXd::Identity(directions.rows(), directions.cols());
    return basis;
}

/// A column per component, by subspace iteration (Halko, Martinsson and Tropp 2011, section 4.5). The centred
/// rows X − 1μᵀ are never formed, as they would have no zeros.
Dense axesOf(const SparseMatrix& rows, const Row& mean, int components, RandomKey key,
             const Progress& progress)
{
    const SparseMatrix columns = rows.transposed(countOf(mean));
    const auto project = [&](const Dense& basis) {
        Dense projected = times(rows, basis);
        projected.rowwise() -= Row(mean * basis);
        return projected;
    };

    Dense basis(mean.size(), std::min(components + spareDirections, countOf(mean)));
    RandomStream random(key);
    std::generate_n(basis.data(), basis.size(), [&] { return random.normal(); });
    for (int iteration = 0; iteration < iterations; ++iteration) {
        progress.checkpoint("Finding components", static_cast<double>(iteration) / iterations);
        const Dense projected = project(basis);
        progress.checkpoint("Finding components", (iteration + 0.5) / iterations);
        basis = times(columns, projected);
        basis.noalias() -= mean.transpose() * Row(projected.colwise().sum());
        // Scaled, since the factorisation squares entries that are squares already.
        basis = orthonormalised(basis / std::max(basis.cwiseAbs().maxCoeff(), 1e-300));
    }

    // The eigenvalues come in rising order. Directions without variance are arbitrary, so none is kept.
    const Dense projected = project(basis);
    const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(
        Eigen::MatrixXd(projected.transpose() * projected));
    const Eigen::ArrayXd variances = solver.eigenvalues().tail(components);
    return basis * solver.eigenvectors().rightCols((variances > leastShare * variances.maxCoeff()).count());
}

} // namespace

PrincipalAxes::PrincipalAxes(const Matrix& points, int most, RandomKey key, const Progress& progress)
{
    Row sum = Row::Zero(points.columns);
    bool differ = false;
    for (int row = 0; row < points.rows; ++row) {
        sum += asRow(points.row(row));
        differ = differ || !std::ranges::equal(points.row(row), points.row(0));
    }
    sum /= std::max(points.rows, 1);
    mean.assign(sum.begin(), sum.end());
    most = std::min({most, points.columns, points.rows - 1});
    if (most < 1 || !differ)
        return;
    const Dense found = axesOf(SparseMatrix::fromDense(points), sum, most, key, progress);
    axes.assign(found.data(), found.data() + found.size());
    count = static_cast<int>(found.cols());
}

Matrix PrincipalAxes::asWeights() const
{
    Matrix weights(countOf(mean) + 1, std::max(count, 1));
    for (int column = 0; column < countOf(mean); ++column) {
        for (int axis = 0; axis < count; ++axis) {
            weights(column, axis) = static_cast<float>(axes[area(column, count) + axis]);
            weights(countOf(mean), axis) -= static_cast<float>(mean[column] * weights(column, axis));
        }
    }
    return weights;
}

Matrix projected(const Matrix& points, const Matrix& weights)
{
    Matrix product = SparseMatrix::fromDense(points) * weights;
    for (int row = 0; row < product.rows; ++row)
        std::ranges::transform(product.row(row), weights.row(points.columns), product.row(row).begin(),
                               std::plus());
    return product;
}

} // namespace lockstep
