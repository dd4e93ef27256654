// The priors of logistic CP, and the steps of its four inferences.

#include "core/base/Distributions.h"
#include "core/compute/conformance/PlainSystems.h"

namespace lockstep::conformance {
namespace {

constexpr int stepRows = 90;
constexpr int first = 13;
constexpr int systemCount = 67;
constexpr int systemWidth = 35;

template <typename Precision>
void addPlainPrior(const Matrix& parameters, PlainSystems& systems, Precision precisionOf)
{
    for (int system = 0; system < systemCount; ++system) {
        for (int i = 0; i < systemWidth; ++i) {
            const double theta = parameters(first + system, i);
            const double precision = precisionOf(first + system, i, theta);
            systems.gradient(system, i) -= precision * theta;
            systems.curvature(system, i, i) += precision;
        }
    }
}

void checkAddGaussianPrior(Trial& trial)
{
    Backend& backend = trial.backend();
    const Matrix parameters = trial.matrix(stepRows, systemWidth);
    const std::vector<float> precisions = trial.matrix(1, systemWidth, 0, 3).values;
    PlainSystems systems(trial, first, systemCount, systemWidth);
    addPlainPrior(parameters, systems, [&](int, int i, double) { return double{precisions[i]}; });
    backend.addGaussianPrior(backend.upload(parameters), backend.upload(precisions), systems.device());
    systems.compare();
}

void checkAddScaleMixturePrior(Trial& trial)
{
    const Matrix parameters = trial.matrix(stepRows, systemWidth, -3, 3);
    for (const Draw draw : {Draw{}, Draw{true, RandomKey(7)}}) {
        const ScaleMixture prior{2, 3, draw};
        PlainSystems systems(trial, first, systemCount, systemWidth);
        addPlainPrior(parameters, systems, [&](int row, int i, double u) {
            RandomStream random(draw.key.fork(area(row, systemWidth) + i));
            return (draw.isRandom ? drawGamma(random, prior.shape + 0.5) : prior.shape + 0.5) /
                   (prior.scale + u * u / 2);
        });
        trial.backend().addScaleMixturePrior(trial.backend().upload(parameters), prior, systems.device());
        systems.compare();
    }
}

/// I + Σ x xᵀ over a few random x, for each system.
Matrix positiveDefinite(Trial& trial)
{
    Matrix curvatures(systemCount, systemWidth * systemWidth);
    for (int system = 0; system < systemCount; ++system) {
        const Matrix x = trial.matrix(6, systemWidth);
        for (int i = 0; i < systemWidth; ++i) {
            curvatures(system, i * systemWidth + i) = 1;
            for (int j = 0; j < systemWidth; ++j)
                for (int n = 0; n < x.rows; ++n)
                    curvatures(system, i * systemWidth + j) += x(n, i) * x(n, j);
        }
    }
    return curvatures;
}

/// F⁻¹g by Gauss–Jordan elimination, which needs no pivoting on a positive definite F.
Expected solve(Expected f, Expected g)
{
    for (int pivot = 0; pivot < systemWidth; ++pivot) {
        for (int i = 0; i < systemWidth; ++i) {
            const double ratio = i == pivot ? 0 : f[i * systemWidth + pivot] / f[pivot * systemWidth + pivot];
            for (int j = 0; j < systemWidth; ++j)
                f[i * systemWidth + j] -= ratio * f[pivot * systemWidth + j];
            g[i] -= ratio * g[pivot];
        }
    }
    for (int i = 0; i < systemWidth; ++i)
        g[i] /= f[i * systemWidth + i];
    return g;
}

/// The move that coordinate ascent makes from theta.
Expected ascend(const Expected& f, const Expected& g, std::span<const float> theta, Bounds bounds)
{
    Expected move(systemWidth);
    for (int sweep = 0; sweep < Backend::coordinateSweeps; ++sweep) {
        for (int i = 0; i < systemWidth; ++i) {
            double slope = g[i];
            for (int j = 0; j < systemWidth; ++j)
                slope -= j == i ? 0 : f[i * systemWidth + j] * move[j];
            move[i] = slope / f[i * systemWidth + i];
            if (i < bounds.columns)
                move[i] = std::clamp<double>(move[i], -theta[i], double{bounds.ceiling} - theta[i]);
        }
    }
    return move;
}

/// The move of one sweep of draws from theta.
Expected drawInTurn(const Expected& f, const Expected& g, std::span<const float> theta, Bounds bounds,
                    const std::function<RandomStream(int)>& randomFor)
{
    Expected move(systemWidth);
    for (int i = 0; i < systemWidth; ++i) {
        double slope = g[i];
        for (int j = 0; j < i; ++j)
            slope -= f[i * systemWidth + j] * move[j];
        const double precision = f[i * systemWidth + i];
        RandomStream random = randomFor(i);
        move[i] = i < bounds.columns
                      ? drawTruncatedNormal(random, theta[i] + slope / precision, precision, bounds.ceiling) -
                            theta[i]
                      : slope / precision + random.normal() / std::sqrt(precision);
    }
    return move;
}

/// F⁻¹(g + L z), where F = L Lᵀ.
Expected drawTogether(const Expected& f, Expected g, const std::function<RandomStream(int)>& randomFor)
{
    Expected lower(f.size());
    for (int j = 0; j < systemWidth; ++j) {
        const double z = randomFor(j).normal();
        for (int i = j; i < systemWidth; ++i) {
            double rest = f[i * systemWidth + j];
            for (int k = 0; k < j; ++k)
                rest -= lower[i * systemWidth + k] * lower[j * systemWidth + k];
            lower[i * systemWidth + j] = i == j ? std::sqrt(rest) : rest / lower[j * systemWidth + j];
            g[i] += lower[i * systemWidth + j] * z;
        }
    }
    return solve(f, g);
}

/// `step(systems, parameters)` must add `moveOf(row, F, g, θ)` to each row.
template <typename Step, typename MoveOf>
void checkStep(Trial& trial, Bounds bounds, Step step, MoveOf moveOf)
{
    const float size = bounds.ceiling;
    const Matrix start = trial.matrix(stepRows, systemWidth, 0, size);
    const Matrix gradients = trial.matrix(systemCount, systemWidth, -4 * size, 4 * size);
    const Matrix curvatures = positiveDefinite(trial);
    Expected expected = widened(start.values);
    for (int system = 0; system < systemCount; ++system) {
        const int row = first + system;
        const Expected move =
            moveOf(row, widened(curvatures.row(system)), widened(gradients.row(system)), start.row(row));
        for (int i = 0; i < systemWidth; ++i)
            expected[area(row, systemWidth) + i] += move[i];
    }

    Backend& backend = trial.backend();
    DeviceMatrix parameters = backend.upload(start);
    step(RowSystems{backend.upload(gradients), backend.upload(curvatures), 0, first, systemCount},
         parameters);
    const Matrix actual = backend.download(parameters);
    trial.expect(actual.values, expected);
    for (int row = 0; row < stepRows; ++row)
        for (const float entry : actual.row(row).first(bounds.columns))
            trial.require(entry >= 0 && entry <= bounds.ceiling);
}

void checkStepNatural(Trial& trial)
{
    for (const int bounded : {0, systemWidth - 1, systemWidth}) {
        // The second is a whole step onto the bounds, which rounding must not cross.
        for (const float stepSize : {0.5F, 1.0F}) {
            const Bounds bounds{bounded, stepSize < 1 ? 1.0F : 100.0F};
            checkStep(
                trial, bounds,
                [&](const RowSystems& systems, DeviceMatrix& parameters) {
                    trial.backend().stepNatural(systems, stepSize, bounds, parameters);
                },
                [&](int, const Expected& f, const Expected& g, std::span<const float> theta) {
                    Expected move = bounded > 0 ? ascend(f, g, theta, bounds) : solve(f, g);
                    for (double& entry : move)
                        entry *= stepSize;
                    return move;
                });
        }
    }
}

void checkStepGradient(Trial& trial)
{
    constexpr float rate = 0.25F;
    const Bounds bounds{systemWidth - 3, 1};
    checkStep(
        trial, bounds,
        [&](const RowSystems& systems, DeviceMatrix& parameters) {
            trial.backend().stepGradient(systems, rate, bounds, parameters);
        },
        [&](int, const Expected&, Expected move, std::span<const float> theta) {
            for (int i = 0; i < systemWidth; ++i)
                move[i] = i < bounds.columns ? std::clamp<double>(rate * move[i], -theta[i], 1.0 - theta[i])
                                             : rate * move[i];
            return move;
        });
}

void checkDrawRows(Trial& trial)
{
    const RandomKey key(7);
    for (const Bounds bounds : {Bounds{0, 1}, Bounds{systemWidth - 1, 1}, Bounds{systemWidth, 10}}) {
        checkStep(
            trial, bounds,
            [&](const RowSystems& systems, DeviceMatrix& parameters) {
                trial.backend().drawRows(systems, key, bounds, parameters);
            },
            [&](int row, const Expected& f, const Expected& g, std::span<const float> theta) {
                const auto randomFor = [&](int i) {
                    return RandomStream(key.fork(area(row, systemWidth) + i));
                };
                return bounds.columns > 0 ? drawInTurn(f, g, theta, bounds, randomFor)
                                          : drawTogether(f, g, randomFor);
            });
    }
}

void checkBlendStatistics(Trial& trial)
{
    constexpr float rate = 0.3F;
    Backend& backend = trial.backend();
    const Matrix parameters = trial.matrix(stepRows, systemWidth);
    const Matrix linear = trial.matrix(stepRows, systemWidth);
    const Matrix gradients = trial.matrix(systemCount, systemWidth);
    const Matrix curvatures = positiveDefinite(trial);
    Matrix quadratic = trial.matrix(stepRows, systemWidth * systemWidth);
    std::ranges::copy(positiveDefinite(trial).values, quadratic.row(first).begin());

    Expected t = widened(linear.values);
    Expected s = widened(quadratic.values);
    Expected g(gradients.values.size());
    for (int entry = 0; entry < systemCount * systemWidth; ++entry) {
        const int system = entry / systemWidth;
        const int place = first * systemWidth + entry;
        double fresh = gradients.values[entry];
        for (int j = 0; j < systemWidth; ++j) {
            const double bend = curvatures.values[area(entry, systemWidth) + j];
            double& mean = s[area(place, systemWidth) + j];
            mean = std::lerp(mean, bend, double{rate});
            fresh += bend * parameters(first + system, j);
            g[entry] -= mean * parameters(first + system, j);
        }
        t[place] = std::lerp(t[place], fresh, double{rate});
        g[entry] += t[place];
    }

    RowStatistics running{backend.upload(linear), backend.upload(quadratic)};
    RowSystems systems{backend.upload(gradients), backend.upload(curvatures), 0, first, systemCount};
    backend.blendStatistics(backend.upload(parameters), rate, running, systems);
    trial.expect(running.linear, t);
    trial.expect(running.quadratic, s);
    trial.expect(systems.gradients, g);
    const auto blended =
        std::span(s).subspan(area(first, systemWidth * systemWidth), curvatures.values.size());
    trial.expect(systems.curvatures, {blended.begin(), blended.end()});
}

} // namespace

std::vector<Check> stepChecks()
{
    return {{"addGaussianPrior", checkAddGaussianPrior}, {"addScaleMixturePrior", checkAddScaleMixturePrior},
            {"blendStatistics", checkBlendStatistics},   {"stepGradient", checkStepGradient},
            {"stepNatural", checkStepNatural},           {"drawRows", checkDrawRows}};
}

} // namespace lockstep::conformance
