// The steps of Gibbs sampling, EM and gradient ascent on problems with two unknowns, against quadrature.

#include "core/base/Sequences.h"
#include "core/compute/cpu/CpuBackend.h"
#include "core/tensor/RankPrior.h"
#include "tests/support/Suite.h"

#include <array>

namespace cp_steps_test {

using namespace lockstep;

namespace {

using Point = std::array<double, 2>;
using LogDensity = std::function<double(double, double)>;

constexpr int sweeps = 30'000;
constexpr Point anywhere{-10, 10};

double logSigmoid(double x)
{
    return -std::log1p(std::exp(-x));
}

class Moments {
public:
    void add(Point point, double weight = 1)
    {
        m_weight += weight;
        m_product += weight * point[0] * point[1];
        for (const int axis : {0, 1}) {
            m_sums[axis] += weight * point[axis];
            m_squares[axis] += weight * point[axis] * point[axis];
        }
    }

    double mean(int axis) const { return m_sums[axis] / m_weight; }
    double spread(int axis) const { return std::sqrt(m_squares[axis] / m_weight - mean(axis) * mean(axis)); }
    double correlation() const { return (m_product / m_weight - mean(0) * mean(1)) / spread(0) / spread(1); }

private:
    double m_weight = 0;
    double m_product = 0;
    Point m_sums{};
    Point m_squares{};
};

Moments integrate(const LogDensity& logDensity, Point firstRange, Point secondRange)
{
    constexpr int steps = 300;
    Moments moments;
    for (int i = 0; i < steps; ++i) {
        for (int j = 0; j < steps; ++j) {
            const Point point{std::lerp(firstRange[0], firstRange[1], (i + 0.5) / steps),
                              std::lerp(secondRange[0], secondRange[1], (j + 0.5) / steps)};
            moments.add(point, std::exp(logDensity(point[0], point[1])));
        }
    }
    return moments;
}

Moments sample(const std::function<Point(RandomKey)>& sweep)
{
    constexpr int burnIn = 100;
    Moments moments;
    for (int index = 0; index < burnIn + sweeps; ++index)
        moments.add(sweep(RandomKey(index)), index < burnIn ? 0 : 1);
    return moments;
}

void verifyAlike(const Moments& actual, const Moments& expected)
{
    for (const int axis : {0, 1}) {
        QCOMPARE_LT(std::abs(actual.mean(axis) - expected.mean(axis)) / expected.spread(axis), 0.04);
        QCOMPARE_LT(std::abs(actual.spread(axis) / expected.spread(axis) - 1), 0.025);
    }
    QCOMPARE_LT(std::abs(actual.correlation() - expected.correlation()), 0.025);
}

Matrix matrixOf(int columns, std::vector<float> values)
{
    Matrix matrix(countOf(values) / columns, columns);
    matrix.values = std::move(values);
    return matrix;
}

Point firstRowOf(const DeviceMatrix& matrix)
{
    return {matrix.row(0)[0], matrix.row(0)[1]};
}

/// A target with one slope and an intercept.
struct Regression {
    std::vector<float> inputs{0.1F, 0.4F, 0.7F, 0.9F, 1.3F, 1.6F, 2};
    std::vector<float> votes{-3, -1, 2, 0, -1, 4, 1};
    std::vector<float> precisions{0.5F, 0.25F};

    CpuBackend backend;
    DeviceMatrix factor = backend.upload(matrixOf(1, inputs));
    CpTarget target{backend.zeros(1, 2), backend.upload(votes), backend.zeros<float>(votes.size())};
    RowSystems system{backend.zeros(1, 2), backend.zeros(1, 4), 0, 0, 1};

    double logPosterior(double slope, double intercept) const
    {
        double sum = -(precisions[0] * slope * slope + precisions[1] * intercept * intercept) / 2;
        for (int row = 0; row < countOf(votes); ++row)
            sum += std::abs(votes[row]) *
                   logSigmoid((votes[row] > 0 ? 1 : -1) * (slope * inputs[row] + intercept));
        return sum;
    }

    /// The highest point, by a search on ever finer grids.
    Point mode(double ceiling) const
    {
        Point best{};
        for (int level = 0; level < 24; ++level) {
            const Point centre = best;
            for (int i = -8; i <= 8; ++i) {
                for (int j = -8; j <= 8; ++j) {
                    const Point point{std::min(centre[0] + std::ldexp(i, -level), ceiling),
                                      centre[1] + std::ldexp(j, -level)};
                    if (logPosterior(point[0], point[1]) > logPosterior(best[0], best[1]))
                        best = point;
                }
            }
        }
        return best;
    }

    void setLikelihood(Draw draw)
    {
        for (int row = 0; row < countOf(inputs); ++row)
            target.omegas.data()[row] = inputs[row] * target.coefficients.row(0)[0];
        backend.polyaGamma(target.omegas, target.coefficients.row(0) + 1, target.votes, draw, target.omegas);
        backend.targetSystem(factor, target, system);
    }

    void addPrior() { backend.addGaussianPrior(target.coefficients, backend.upload(precisions), system); }
};

} // namespace

class CpStepsTest : public QObject {
    Q_OBJECT

    static void addBounds()
    {
        QTest::addColumn<int>("bounded");
        QTest::newRow("free") << 0;
        QTest::newRow("bounded") << 1;
    }

private slots:
    void gibbsSamplesATargetsPosterior_data() { addBounds(); }

    void gibbsSamplesATargetsPosterior()
    {
        QFETCH(const int, bounded);
        Regression problem;
        const Moments drawn = sample([&](RandomKey key) {
            problem.setLikelihood({true, key.fork("omegas")});
            problem.addPrior();
            problem.backend.drawRows(problem.system, key, {bounded, 1.5F}, problem.target.coefficients);
            return firstRowOf(problem.target.coefficients);
        });
        verifyAlike(drawn, integrate(std::bind_front(&Regression::logPosterior, &problem),
                                     bounded > 0 ? Point{0, 1.5} : anywhere, anywhere));
    }

    void gibbsSamplesAFactorRowsPosterior_data() { addBounds(); }

    /// The row's cells count twice, and its entries have Student's t priors once μ is integrated out.
    void gibbsSamplesAFactorRowsPosterior()
    {
        QFETCH(const int, bounded);
        constexpr int cellCount = 8;
        constexpr float scale = 0.1F;
        const Matrix partners = matrixOf(2, {1, 0.8F, 0.9F, 0.1F, 0.2F, 0.6F, 0.7F, 1});
        const Matrix weights = matrixOf(3, {3, 2, -1});
        const std::vector partnerOf{0, 1, 1, 3, 2, 2, 3, 0};

        CpuBackend backend;
        CpOperands model{
            .weights = backend.upload(weights), .cellWeight = 2, .omegas = backend.zeros<float>(cellCount)};
        model.factors.push_back(backend.zeros(1, 2));
        model.factors.push_back(backend.upload(partners));
        model.cells.push_back(backend.zeros<int>(cellCount));
        model.cells.push_back(backend.upload(partnerOf));
        CellGroups groups{backend.zeros<int>(2), backend.zeros<int>(cellCount)};
        backend.groupCells(model.cells[0], groups);
        const Buffer<float> counts = backend.upload(std::vector(cellCount, model.cellWeight));
        RowSystems system{backend.zeros(1, 2), backend.zeros(1, 4), 0, 0, 1};

        const Moments drawn = sample([&](RandomKey key) {
            backend.cellLogits(model, model.omegas);
            backend.polyaGamma(model.omegas, model.weights.row(0) + 2, counts, {true, key.fork("omegas")},
                               model.omegas);
            backend.factorSystems(model, 0, groups, {cellCount, key}, system);
            backend.addScaleMixturePrior(model.factors[0], {1, scale, {true, key.fork("prior")}}, system);
            backend.drawRows(system, key, {2 * bounded, 1}, model.factors[0]);
            return firstRowOf(model.factors[0]);
        });
        const auto logPosterior = [&](double u, double v) {
            double sum = -1.5 * (std::log(scale + u * u / 2) + std::log(scale + v * v / 2));
            for (int cell = 0; cell < cellCount; ++cell) {
                const double logit = weights(0, 0) * u * partners(partnerOf[cell], 0) +
                                     weights(0, 1) * v * partners(partnerOf[cell], 1) + weights(0, 2);
                sum += model.cellWeight * logSigmoid(cell < cellCount / 2 ? logit : -logit);
            }
            return sum;
        };
        const Point range = bounded > 0 ? Point{0, 1} : anywhere;
        verifyAlike(drawn, integrate(logPosterior, range, range));
    }

    void gibbsSamplesTheRankPriorsPosterior()
    {
        constexpr double shape = 1.5;
        const std::vector lambda{3.0F, -1.0F};
        RankPrior prior(2, shape);
        const Moments drawn = sample([&](RandomKey key) {
            prior.update(lambda, {true, key});
            return Point{-std::log(prior.precisions()[0]), -std::log(prior.precisions()[1])};
        });
        // Of ln τ_1 and ln τ_2.
        const auto logPosterior = [&](double first, double second) {
            const auto inverseGamma = [](double a, double logDelta) {
                return -a * logDelta - std::exp(-logDelta);
            };
            const auto normal = [](double x, double logTau) {
                return -(logTau + x * x * std::exp(-logTau)) / 2;
            };
            return inverseGamma(shape, first) + inverseGamma(shape + 0.5, second - first) +
                   normal(lambda[0], first) + normal(lambda[1], second);
        };
        verifyAlike(drawn, integrate(logPosterior, anywhere, anywhere));
    }

    void emAndGradientStepsClimbToTheMode_data() { addBounds(); }

    void emAndGradientStepsClimbToTheMode()
    {
        QFETCH(const int, bounded);
        const Bounds bounds{bounded, 1};
        for (const bool isEm : {true, false}) {
            Regression problem;
            CpuBackend& backend = problem.backend;
            DeviceMatrix& theta = problem.target.coefficients;
            RowStatistics running{backend.zeros(1, 2), backend.zeros(1, 4)};
            for (int step = 1; step <= 500; ++step) {
                problem.setLikelihood({});
                if (isEm)
                    backend.blendStatistics(theta, std::pow(static_cast<float>(step), -0.6F), running,
                                            problem.system);
                problem.addPrior();
                if (isEm)
                    backend.stepNatural(problem.system, 1, bounds, theta);
                else
                    backend.stepGradient(problem.system, 0.1F, bounds, theta);
            }
            const Point mode = problem.mode(bounded > 0 ? bounds.ceiling : INFINITY);
            QCOMPARE(mode[0] > bounds.ceiling, bounded == 0);
            QCOMPARE_LT(std::hypot(theta.row(0)[0] - mode[0], theta.row(0)[1] - mode[1]), 1e-4);
        }
    }

    /// With S = Σ ω x xᵀ and t = Σ (y − ½) x, only S depends on where the parameters stood.
    void emBlendsTheStatisticsOfEarlierSteps()
    {
        Regression problem;
        RowStatistics running{problem.backend.zeros(1, 2), problem.backend.zeros(1, 4)};
        const std::vector<std::vector<float>> places{{2, -1}, {-0.5F, 3}};
        for (const int step : {0, 1}) {
            problem.backend.copy(places[step], problem.target.coefficients.values);
            problem.setLikelihood({});
            problem.backend.blendStatistics(problem.target.coefficients, step == 0 ? 1 : 0.25F, running,
                                            problem.system);
        }

        Point gradient{};
        std::array<double, 4> curvature{};
        for (int row = 0; row < countOf(problem.votes); ++row) {
            const Point x{problem.inputs[row], 1};
            const auto logit = [&](int step) { return places[step][0] * x[0] + places[step][1]; };
            const auto omega = [&](int step) { return std::tanh(logit(step) / 2) / (2 * logit(step)); };
            const double blended = std::abs(problem.votes[row]) * (0.75 * omega(0) + 0.25 * omega(1));
            for (const int i : {0, 1})
                gradient[i] += (problem.votes[row] / 2 - blended * logit(1)) * x[i];
            for (int entry = 0; entry < 4; ++entry)
                curvature[entry] += blended * x[entry / 2] * x[entry % 2];
        }
        for (const int i : {0, 1})
            QCOMPARE_LT(std::abs(problem.system.gradients.row(0)[i] - gradient[i]), 1e-5);
        for (int entry = 0; entry < 4; ++entry)
            QCOMPARE_LT(std::abs(problem.system.curvatures.row(0)[entry] - curvature[entry]), 1e-5);
    }

    void aGradientStepCutsBackOnlyTheBoundedColumnsOfItsOwnRows()
    {
        CpuBackend backend;
        DeviceMatrix rows = backend.upload(Matrix(3, 3, 0.5F));
        const RowSystems systems{
            .gradients = backend.upload(matrixOf(3, {1, 8, 8, -8, -1, -8})), .first = 1, .count = 2};
        backend.stepGradient(systems, 0.25F, {2, 1}, rows);
        QCOMPARE(backend.download(rows.values),
                 (std::vector<float>{0.5F, 0.5F, 0.5F, 0.75F, 1, 2.5F, 0, 0.25F, -1.5F}));
    }
};

const Suite<CpStepsTest> suite;

} // namespace cp_steps_test

#include "CpStepsTest.moc"
