#include "core/baselines/Outliers.h"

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
Dense principalAxes(const SparseMatrix& rows, const Row& mean, int components, RandomKey key,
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

/// ‖x − μ‖² − ‖Vᵀ(x − μ)‖², for orthonormal axes V.
struct Subspace {
    Row mean;
    Dense axes;
    Row projectedMean;

    double squaredError(std::span<const float> point) const
    {
        Row projected = -projectedMean;
        for (int column = 0; column < countOf(point); ++column)
            if (const double value = point[column]; value != 0)
                projected += value * axes.row(column);
        return std::max(0.0, (asRow(point) - mean).squaredNorm() - projected.squaredNorm());
    }
};

} // namespace

FittedDetector fitPca(const Matrix& points, std::span<const int> training, int components, RandomKey key,
                      const Progress& progress)
{
    progress.checkpoint("Finding components", 0);
    Subspace subspace{Row::Zero(points.columns), Dense(points.columns, 0)};
    for (const int row : training)
        subspace.mean += asRow(points.row(row));
    subspace.mean /= std::max(countOf(training), 1);

    const int count = std::min({components, points.columns - 1, countOf(training) - 1});
    const auto differs = [&](int row) {
        return !std::ranges::equal(points.row(row), points.row(training[0]));
    };
    if (count > 0 && std::ranges::any_of(training, differs))
        subspace.axes = principalAxes(SparseMatrix::fromDense(rowsOf(points, training)), subspace.mean, count,
                                      key, progress);
    subspace.projectedMean = subspace.mean * subspace.axes;

    FittedDetector detector{.parameters = subspace.mean.size() + subspace.axes.size()};
    detector.score = [&points, subspace = std::move(subspace), progress] {
        return scoreRows(points, progress,
                         [&](std::span<const float> point) { return subspace.squaredError(point); });
    };
    return detector;
}

} // namespace lockstep
