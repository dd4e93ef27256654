// The gradients and curvatures that logistic CP steps along, against finite differences of its log posterior.

#include "core/base/Sequences.h"
#include "core/compute/cpu/CpuBackend.h"
#include "core/tensor/RankPrior.h"
#include "tests/support/Suite.h"

namespace cp_gradient_test {

using namespace lockstep;

namespace {

constexpr int rank = 3;
constexpr int cellCount = 60;
constexpr int labelledMode = 1;
constexpr float factorShape = 1;
constexpr float factorScale = 0.1F;
constexpr Minibatch allCells{cellCount, RandomKey()};

double logSigmoid(double x)
{
    return -std::log1p(std::exp(-x));
}

/// A small random model, with its log posterior written out term by term.
struct Posterior {
    std::vector<Matrix> factors{Matrix(7, rank), Matrix(5, rank), Matrix(2, rank)};
    Matrix weights{1, rank + 1};
    Matrix coefficients{1, rank + 1};
    std::vector<std::vector<int>> cells;
    std::vector<float> votes{4, -0.5F, 0, -0.5F, 4};
    std::vector<float> precisions{0.5F, 2, 3, 0.01F};
    float cellWeight = 1;

    Posterior()
    {
        RandomStream random{RandomKey(1)};
        for (Matrix* matrix : {&factors.front(), &factors[1], &factors.back(), &weights, &coefficients})
            for (float& entry : matrix->values)
                entry = random.uniform(-1.5F, 1.5F);
        for (const Matrix& factor : factors)
            for (int& row : cells.emplace_back(cellCount))
                row = random.below(factor.rows);
    }

    double logLikelihood() const
    {
        double sum = 0;
        for (int cell = 0; cell < cellCount; ++cell) {
            double logit = weights(0, rank);
            for (int r = 0; r < rank; ++r)
                logit += double{weights(0, r)} * factors[0](cells[0][cell], r) *
                         factors[1](cells[1][cell], r) * factors[2](cells[2][cell], r);
            sum += cellWeight * logSigmoid(cell < cellCount / 2 ? logit : -logit);
        }
        for (int row = 0; row < countOf(votes); ++row) {
            double logit = coefficients(0, rank);
            for (int r = 0; r < rank; ++r)
                logit += double{coefficients(0, r)} * factors[labelledMode](row, r);
            if (votes[row] != 0)
                sum += std::abs(votes[row]) * logSigmoid(votes[row] > 0 ? logit : -logit);
        }
        return sum;
    }

    /// With μ integrated out, a factor entry has a Student's t prior.
    double logPrior() const
    {
        double sum = 0;
        for (const Matrix& factor : factors)
            for (const double u : factor.values)
                sum -= (factorShape + 0.5) * std::log(factorScale + u * u / 2);
        for (int i = 0; i <= rank; ++i)
            sum -= precisions[i] * (std::pow(weights(0, i), 2) + std::pow(coefficients(0, i), 2)) / 2;
        return sum;
    }
};

/// A central difference, over the step that the floats really take.
template <typename Real, typename Function>
double slopeIn(Real& variable, Function function)
{
    const Real original = variable;
    const Real high = original + Real{0x1p-10};
    const Real low = original - Real{0x1p-10};
    variable = high;
    const double above = function();
    variable = low;
    const double below = function();
    variable = original;
    return (above - below) / (high - low);
}

bool near(double actual, double expected)
{
    return std::abs(actual - expected) < 1e-3 * (1 + std::abs(expected));
}

} // namespace

class CpGradientTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        m_model.weights = m_backend.upload(m_posterior.weights);
        for (int mode = 0; mode < countOf(m_posterior.factors); ++mode) {
            m_model.factors.push_back(m_backend.upload(m_posterior.factors[mode]));
            m_model.cells.push_back(m_backend.upload(m_posterior.cells[mode]));
        }
        m_target = {m_backend.upload(m_posterior.coefficients), m_backend.upload(m_posterior.votes)};
    }

    void cleanup()
    {
        m_posterior.cellWeight = m_model.cellWeight = 1;
        m_model.omegas = {};
        m_target.omegas = {};
    }

    void factorRows_data() { addVariants(); }

    void factorRows()
    {
        applyVariant();
        for (int mode = 0; mode < countOf(m_posterior.factors); ++mode) {
            Matrix& factor = m_posterior.factors[mode];
            CellGroups groups{m_backend.zeros<int>(factor.rows + 1), m_backend.zeros<int>(cellCount)};
            m_backend.groupCells(m_model.cells[mode], groups);
            RowSystems systems = systemsFor(factor);
            m_backend.factorSystems(m_model, mode, groups, allCells, systems);
            if (mode == labelledMode)
                m_backend.addLabels(m_model.factors[mode], m_target, systems);
            verifyCurvatures(factor, systems);
            m_backend.addScaleMixturePrior(m_model.factors[mode], {factorShape, factorScale}, systems);
            verifyGradients(factor, systems);
        }
    }

    void weights_data() { addVariants(); }

    void weights()
    {
        applyVariant();
        RowSystems system = systemsFor(m_posterior.weights);
        m_backend.weightSystem(m_model, allCells, system);
        verifyCurvatures(m_posterior.weights, system);
        m_backend.addGaussianPrior(m_model.weights, m_backend.upload(m_posterior.precisions), system);
        verifyGradients(m_posterior.weights, system);
    }

    void targetCoefficients_data() { addVariants(); }

    void targetCoefficients()
    {
        applyVariant();
        RowSystems system = systemsFor(m_posterior.coefficients);
        m_backend.targetSystem(m_model.factors[labelledMode], m_target, system);
        verifyCurvatures(m_posterior.coefficients, system);
        m_backend.addGaussianPrior(m_target.coefficients, m_backend.upload(m_posterior.precisions), system);
        verifyGradients(m_posterior.coefficients, system);
    }

    void minibatchesAreUnbiased_data() { addVariants(); }

    void minibatchesAreUnbiased()
    {
        applyVariant();
        constexpr int rounds = 2000;
        RowSystems system = systemsFor(m_posterior.weights);
        std::vector<double> mean(rank + 1);
        for (int round = 0; round < rounds; ++round) {
            m_backend.weightSystem(m_model, {17, RandomKey(round)}, system);
            for (int i = 0; i <= rank; ++i)
                mean[i] += system.gradients.row(0)[i] / rounds;
        }
        m_backend.weightSystem(m_model, allCells, system);
        for (int i = 0; i <= rank; ++i)
            QCOMPARE_LT(std::abs(mean[i] - system.gradients.row(0)[i]), 0.3 * m_model.cellWeight);
    }

    void theRankPriorSettlesAtItsMaximum()
    {
        constexpr double firstShape = 2;
        const std::vector lambda{5.0F, -1.0F, 0.01F};
        RankPrior prior(rank, firstShape);
        for (int round = 0; round < 500; ++round)
            prior.update(lambda);

        std::vector<double> logTau;
        for (const float precision : prior.precisions())
            logTau.push_back(-std::log(precision));
        // The joint density of λ and the logs of δ.
        const auto logDensity = [&] {
            double sum = 0;
            for (int r = 0; r < rank; ++r) {
                const double logDelta = logTau[r] - (r > 0 ? logTau[r - 1] : 0);
                sum -= (firstShape + 1.0 * r / rank) * logDelta + std::exp(-logDelta);
                sum -= (logTau[r] + lambda[r] * lambda[r] * std::exp(-logTau[r])) / 2;
            }
            return sum;
        };
        for (double& entry : logTau)
            QCOMPARE_LT(std::abs(slopeIn(entry, logDensity)), 1e-3);
    }

    void theRankPriorStaysFiniteOverManyDeadComponents()
    {
        RankPrior prior(256, 10);
        for (int round = 0; round < 3; ++round)
            prior.update(std::vector(256, 0.0F));
        QCOMPARE_GT(prior.precisions().back(), 1e5F);
        QCOMPARE_LT(prior.precisions().back(), 1e7F);
    }

private:
    static void addVariants()
    {
        QTest::addColumn<float>("cellWeight");
        QTest::addColumn<bool>("augmented");
        QTest::newRow("plain") << 1.0F << false;
        QTest::newRow("heavy cells") << 4.0F << false;
        QTest::newRow("mean Polya-Gamma variables") << 1.0F << true;
        QTest::newRow("mean Polya-Gamma variables of heavy cells") << 4.0F << true;
    }

    void applyVariant()
    {
        QFETCH(const float, cellWeight);
        QFETCH(const bool, augmented);
        m_posterior.cellWeight = m_model.cellWeight = cellWeight;
        if (!augmented)
            return;
        m_model.omegas = m_backend.zeros<float>(cellCount);
        m_backend.cellLogits(m_model, m_model.omegas);
        const Buffer<float> counts =
            cellWeight == 1 ? Buffer<float>() : m_backend.upload(std::vector(cellCount, cellWeight));
        m_backend.polyaGamma(m_model.omegas, m_model.weights.row(0) + rank, counts, {}, m_model.omegas);

        std::vector<float> logits(m_posterior.votes.size());
        for (int row = 0; row < countOf(logits); ++row)
            for (int r = 0; r < rank; ++r)
                logits[row] += m_posterior.coefficients(0, r) * m_posterior.factors[labelledMode](row, r);
        m_target.omegas = m_backend.upload(logits);
        m_backend.polyaGamma(m_target.omegas, m_target.coefficients.row(0) + rank, m_target.votes, {},
                             m_target.omegas);
    }

    RowSystems systemsFor(const Matrix& parameters)
    {
        return {m_backend.zeros(parameters.rows, parameters.columns),
                m_backend.zeros(parameters.rows, parameters.columns * parameters.columns), 0, 0,
                parameters.rows};
    }

    void verifyGradients(Matrix& parameters, const RowSystems& systems)
    {
        const auto logPosterior = [&] { return m_posterior.logLikelihood() + m_posterior.logPrior(); };
        for (int row = 0; row < parameters.rows; ++row)
            for (int i = 0; i < parameters.columns; ++i)
                QVERIFY(near(systems.gradients.row(row)[i], slopeIn(parameters(row, i), logPosterior)));
    }

    /// The logit is linear in any one row, so the row's Fisher information is minus the likelihood's Hessian.
    /// Pólya-Gamma variables bound the likelihood from below instead, so their curvature is greater.
    void verifyCurvatures(Matrix& parameters, const RowSystems& systems)
    {
        const int width = parameters.columns;
        for (int row = 0; row < parameters.rows; ++row) {
            for (int entry = 0; entry < width * width; ++entry) {
                const double second = slopeIn(parameters(row, entry / width), [&] {
                    return slopeIn(parameters(row, entry % width),
                                   [&] { return m_posterior.logLikelihood(); });
                });
                const float curvature = systems.curvatures.row(row)[entry];
                if (m_model.omegas.empty())
                    QVERIFY(near(curvature, -second));
                else if (entry / width == entry % width)
                    QCOMPARE_GE(curvature, -second - 1e-5);
            }
        }
    }

    CpuBackend m_backend;
    Posterior m_posterior;
    CpOperands m_model;
    CpTarget m_target;
};

const Suite<CpGradientTest> suite;

} // namespace cp_gradient_test

#include "CpGradientTest.moc"
