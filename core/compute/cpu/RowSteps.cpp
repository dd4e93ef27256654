// Priors on the systems of logistic CP, and the steps that solve them.

#include "core/base/Parallel.h"
#include "core/compute/Conditionals.h"
#include "core/compute/cpu/CpuBackend.h"
#include "core/compute/cpu/simd/CpLoops.h"

#include <Eigen/Cholesky>

namespace lockstep {
namespace {

constexpr int systemsPerBlock = 64;

template <typename Precision>
void addPrior(const DeviceMatrix& parameters, RowSystems& systems, Precision precisionOf)
{
    const int width = systems.width();
    parallelFor(systems.count, systemsPerBlock, [&](int begin, int end) {
        for (int system = begin; system < end; ++system) {
            const float* theta = parameters.row(systems.first + system);
            for (int column = 0; column < width; ++column) {
                const float precision = precisionOf(systems.first + system, column, theta[column]);
                systems.gradients.row(system)[column] -= precision * theta[column];
                systems.curvatures.row(system)[area(column, width) + column] += precision;
            }
        }
    });
}

/// Rounding can cross a bound.
void settle(Eigen::Map<Eigen::ArrayXf>& theta, Bounds bounds)
{
    for (float& entry : theta.head(bounds.columns))
        entry = std::min(std::max(entry, 0.0F), bounds.ceiling);
    for (float& entry : theta)
        entry = std::abs(entry) < Backend::negligible ? 0 : entry;
}

void stepWithinBounds(const RowSystems& systems, int begin, int end, float stepSize, Bounds bounds,
                      DeviceMatrix& parameters)
{
    const int width = systems.width();
    std::vector<float> slopes(systems.gradients.row(begin), systems.gradients.row(end));
    std::vector<float> maxima(parameters.row(systems.first + begin), parameters.row(systems.first + end));
    for (int system = begin; system < end; system += simd::systemsAtOnce)
        simd::ascendCoordinates(systems.curvatures.row(system), std::min(simd::systemsAtOnce, end - system),
                                width, bounds, &slopes[area(system - begin, width)],
                                &maxima[area(system - begin, width)]);
    for (int system = begin; system < end; ++system) {
        Eigen::Map<Eigen::ArrayXf> theta(parameters.row(systems.first + system), width);
        theta += stepSize * (Eigen::Map<Eigen::ArrayXf>(&maxima[area(system - begin, width)], width) - theta);
        settle(theta, bounds);
    }
}

void stepFreely(const RowSystems& systems, int begin, int end, float stepSize, DeviceMatrix& parameters)
{
    const int width = systems.width();
    Eigen::LLT<Eigen::MatrixXd> cholesky(width);
    for (int system = begin; system < end; ++system) {
        const Eigen::Map<const Eigen::MatrixXf> curvature(systems.curvatures.row(system), width, width);
        if (cholesky.compute(curvature.cast<double>()).info() != Eigen::Success)
            continue; // rounding swamped the prior; the row waits for the next epoch
        const Eigen::Map<const Eigen::VectorXf> slope(systems.gradients.row(system), width);
        Eigen::Map<Eigen::ArrayXf> theta(parameters.row(systems.first + system), width);
        theta += stepSize * cholesky.solve(slope.cast<double>()).cast<float>().array();
        settle(theta, {});
    }
}

} // namespace

void CpuBackend::addGaussianPrior(const DeviceMatrix& parameters, const Buffer<float>& precisions,
                                  RowSystems& systems)
{
    addPrior(parameters, systems, [&](int, int column, float) { return precisions.data()[column]; });
}

void CpuBackend::addScaleMixturePrior(const DeviceMatrix& parameters, ScaleMixture prior, RowSystems& systems)
{
    addPrior(parameters, systems, [&](int row, int column, float u) {
        return precisionFor(area(row, parameters.columns) + column, u, prior);
    });
}

void CpuBackend::blendStatistics(const DeviceMatrix& parameters, float rate, RowStatistics& running,
                                 RowSystems& systems)
{
    const int width = systems.width();
    parallelFor(systems.count, systemsPerBlock, [&](int begin, int end) {
        for (int system = begin; system < end; ++system) {
            const int row = systems.first + system;
            const Eigen::Map<const Eigen::VectorXf> theta(parameters.row(row), width);
            Eigen::Map<Eigen::VectorXf> gradient(systems.gradients.row(system), width);
            Eigen::Map<Eigen::MatrixXf> curvature(systems.curvatures.row(system), width, width);
            Eigen::Map<Eigen::VectorXf> linear(running.linear.row(row), width);
            Eigen::Map<Eigen::MatrixXf> quadratic(running.quadratic.row(row), width, width);
            gradient.noalias() += curvature * theta;
            linear += rate * (gradient - linear);
            quadratic += rate * (curvature - quadratic);
            curvature = quadratic;
            gradient = linear;
            gradient.noalias() -= curvature * theta;
        }
    });
}

void CpuBackend::stepGradient(const RowSystems& systems, float rate, Bounds bounds, DeviceMatrix& parameters)
{
    parallelFor(systems.count, 16 * systemsPerBlock, [&](int begin, int end) {
        for (int system = begin; system < end; ++system) {
            Eigen::Map<Eigen::ArrayXf> theta(parameters.row(systems.first + system), systems.width());
            theta += rate * Eigen::Map<const Eigen::ArrayXf>(systems.gradients.row(system), systems.width());
            settle(theta, bounds);
        }
    });
}

void CpuBackend::stepNatural(const RowSystems& systems, float stepSize, Bounds bounds,
                             DeviceMatrix& parameters)
{
    parallelFor(systems.count, systemsPerBlock, [&](int begin, int end) {
        if (bounds.columns > 0)
            stepWithinBounds(systems, begin, end, stepSize, bounds, parameters);
        else
            stepFreely(systems, begin, end, stepSize, parameters);
    });
}

void CpuBackend::drawRows(const RowSystems& systems, RandomKey key, Bounds bounds, DeviceMatrix& parameters)
{
    const int width = systems.width();
    parallelFor(systems.count, systemsPerBlock, [&](int begin, int end) {
        Eigen::VectorXd slope(width);
        Eigen::VectorXd move(width);
        Eigen::LLT<Eigen::MatrixXd> cholesky(width);
        for (int system = begin; system < end; ++system) {
            const Eigen::Map<const Eigen::MatrixXf> curvature(systems.curvatures.row(system), width, width);
            Eigen::Map<Eigen::ArrayXf> theta(parameters.row(systems.first + system), width);
            const auto keyOf = [&](int column) {
                return key.fork(area(systems.first + system, width) + column);
            };
            slope = Eigen::Map<const Eigen::VectorXf>(systems.gradients.row(system), width).cast<double>();
            if (bounds.columns > 0) {
                for (int column = 0; column < width; ++column) {
                    move[column] = drawnMove(keyOf(column), theta[column], static_cast<float>(slope[column]),
                                             static_cast<float>(curvature(column, column)),
                                             column < bounds.columns, bounds.ceiling);
                    slope -= move[column] * curvature.col(column).cast<double>();
                }
            } else if (cholesky.compute(curvature.cast<double>()).info() == Eigen::Success) {
                for (int column = 0; column < width; ++column)
                    move[column] = noiseFor(keyOf(column));
                slope += cholesky.matrixL() * move;
                move = cholesky.solve(slope);
            } else {
                continue;
            }
            theta += move.cast<float>().array();
            settle(theta, bounds);
        }
    });
}

} // namespace lockstep
