#include "core/baselines/Outliers.h"
#include "core/base/Sequences.h"
#include "tests/support/Suite.h"

#include <Eigen/Eigenvalues>
#include <rapidcheck.h>
#include <svm.h>

namespace outliers_test {

using namespace lockstep;

namespace {

constexpr RandomKey key(1);

enum class Method { Forest, Svm, Pca };

FittedDetector fit(Method method, const Matrix& points, std::span<const int> training,
                   const Progress& progress = {})
{
    if (method == Method::Forest)
        return fitIsolationForest(points, training, {}, key, progress);
    if (method == Method::Svm)
        return fitOneClassSvm(points, training, {}, key, progress);
    return fitPca(points, training, 3, key, progress);
}

void addMethods()
{
    QTest::addColumn<Method>("method");
    QTest::newRow("forest") << Method::Forest;
    QTest::newRow("svm") << Method::Svm;
    QTest::newRow("pca") << Method::Pca;
}

int between(int low, int high)
{
    return *rc::gen::resize(100, rc::gen::inRange(low, high + 1));
}

Matrix noise(int rows, int columns, double density = 1, int seed = 0)
{
    RandomStream random(key.fork(seed));
    Matrix points(rows, columns);
    for (float& value : points.values)
        value = random.chance(density) ? static_cast<float>(random.normal()) : 0;
    return points;
}

/// From the full eigendecomposition of the covariance of the first `training` rows.
Eigen::VectorXd exactErrors(const Matrix& points, int training, int components)
{
    Eigen::MatrixXd centred =
        Eigen::Map<const Eigen::MatrixXf>(points.values.data(), points.columns, points.rows).cast<double>();
    centred.colwise() -= Eigen::VectorXd(centred.leftCols(training).rowwise().mean());
    const Eigen::MatrixXd fitted = centred.leftCols(training);
    const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(
        Eigen::MatrixXd(fitted.lazyProduct(fitted.transpose())));
    const Eigen::MatrixXd dropped = solver.eigenvectors().leftCols(points.columns - components);
    return centred.transpose().lazyProduct(dropped).rowwise().squaredNorm();
}

/// LIBSVM's own, given every entry, after training on the first `training` rows.
std::vector<double> decisionValues(const Matrix& points, int training, const SvmOptions& options)
{
    std::vector<std::vector<svm_node>> nodes(points.rows, std::vector(points.columns + 1, svm_node{-1, 0}));
    std::vector<svm_node*> rows(points.rows);
    for (int row = 0; row < points.rows; ++row) {
        for (int column = 0; column < points.columns; ++column)
            nodes[row][column] = {column + 1, points(row, column)};
        rows[row] = nodes[row].data();
    }
    std::vector<double> labels(training, 1);
    const svm_problem problem{training, labels.data(), rows.data()};
    const svm_parameter parameters{.svm_type = ONE_CLASS,
                                   .kernel_type = RBF,
                                   .gamma = options.gamma,
                                   .cache_size = 1,
                                   .eps = 1e-3,
                                   .nu = options.nu,
                                   .shrinking = 1};
    svm_model* model = svm_train(&problem, &parameters);
    std::vector<double> values(points.rows);
    for (int row = 0; row < points.rows; ++row)
        svm_predict_values(model, rows[row], &values[row]);
    svm_free_and_destroy_model(&model);
    return values;
}

bool allFinite(const std::vector<float>& scores)
{
    return std::ranges::all_of(scores, [](float score) { return std::isfinite(score); });
}

} // namespace

class OutliersTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { setThreadCount(0); }

    void theForestIsolatesPlantedRowsFirst()
    {
        Matrix points = noise(600, 4);
        for (int row = 0; row < 5; ++row)
            for (int column = 0; column < 4; ++column)
                points(row, column) = row == column ? -7 : 7;
        const std::vector<float> scores = fit(Method::Forest, points, indicesUpTo(600)).score();
        QCOMPARE_GT(std::ranges::min(std::span(scores).first(5)), 0.7F);
        QCOMPARE_LT(std::ranges::max(std::span(scores).subspan(5)), 0.7F);
    }

    void theForestGivesConstantDataAHalf()
    {
        const Matrix points(300, 5, 2);
        QCOMPARE(fit(Method::Forest, points, indicesUpTo(300)).score(), std::vector(300, 0.5F));
    }

    /// Every tree cuts the last row off at once, however small the gap: h = 1 for it and 1 + c(9) for the
    /// rest.
    void theForestFindsTheOneColumnThatVaries()
    {
        Matrix points(10, 500, 1);
        points(9, 123) = std::nextafter(1.0F, 2.0F);
        const std::vector<float> scores = fit(Method::Forest, points, indicesUpTo(10)).score();
        constexpr float c9 = 3.535537F;
        constexpr float c10 = 3.748880F;
        QCOMPARE(scores[9], std::exp2(-1 / c10));
        QCOMPARE(scores[0], std::exp2(-(1 + c9) / c10));
    }

    /// Proposition 3 of Schölkopf et al., up to the solver's tolerance.
    void nuLiesBetweenTheSharesOutsideAndNotInside()
    {
        QVERIFY(rc::check([] {
            const int rows = between(10, 120);
            const double nu = between(5, 90) / 100.0;
            const Matrix points = noise(rows, between(1, 8), 0.7, between(0, 1000));
            const std::vector<float> scores =
                fitOneClassSvm(points, indicesUpTo(rows), {.nu = nu}, key, {}).score();
            const auto above = [&](float level) {
                return countOf(filtered(scores, [&](float score) { return score > level; }));
            };
            RC_ASSERT(above(2e-3F) <= nu * rows + 1e-9);
            RC_ASSERT(above(-2e-3F) >= nu * rows - 1e-9);
        }));
    }

    void svmScoresAreMinusLibsvmsDecisionValues()
    {
        QVERIFY(rc::check([] {
            const Matrix points = noise(60, between(1, 20), between(1, 10) / 10.0, between(0, 1000));
            const SvmOptions options{.nu = between(1, 9) / 10.0, .gamma = between(1, 20) / 20.0};
            const std::vector<float> scores =
                fitOneClassSvm(points, indicesUpTo(40), options, key, {}).score();
            const std::vector<double> values = decisionValues(points, 40, options);
            for (int row = 0; row < points.rows; ++row)
                RC_ASSERT(std::abs(scores[row] + values[row]) < 1e-5);
        }));
    }

    void theDefaultGammaIsOneOverColumnsTimesVariance()
    {
        Matrix points(2, 4);
        points.values = {1, 5, 1, 5, 5, 1, 1, 5};
        const std::vector<int> training{0};
        QCOMPARE(fitOneClassSvm(points, training, {}, key, {}).score(),
                 fitOneClassSvm(points, training, {.gamma = 1.0 / 16}, key, {}).score());
    }

    void theSvmFitsASampleOfManyRows()
    {
        const Matrix points = noise(200, 3);
        const FittedDetector detector =
            fitOneClassSvm(points, indicesUpTo(200), {.nu = 1, .mostRows = 20}, key, {});
        QCOMPARE(detector.parameters, 20 * (3 + 1) + 1);
        QVERIFY(allFinite(detector.score()));
    }

    void pcaAgreesWithTheExactDecomposition()
    {
        QVERIFY(rc::check([] {
            Matrix points = noise(80, between(2, 40), between(5, 10) / 10.0, between(0, 1000));
            const auto shift = static_cast<float>(*rc::gen::element(0, 1000));
            for (int row = 0; row < points.rows; ++row)
                for (int column = 0; column < points.columns; ++column)
                    points(row, column) =
                        shift + points(row, column) * std::exp(-0.05F * static_cast<float>(column));
            const int components = between(1, std::min(points.columns - 1, 8));
            const std::vector<float> scores = fitPca(points, indicesUpTo(60), components, key, {}).score();
            const Eigen::VectorXd exact = exactErrors(points, 60, components);
            for (int row = 0; row < points.rows; ++row)
                RC_ASSERT(std::abs(scores[row] - exact[row]) < 1e-3 * exact.mean());
        }));
    }

    void pcaKeepsNoDirectionWithoutVariance()
    {
        Matrix points(5, 3);
        points.values = {0, 0, 1, 1, 1, 1, 2, 2, 1, 7, 7, 1, 1, -1, 3};
        const FittedDetector detector = fitPca(points, indicesUpTo(4), 100, key, {});
        QCOMPARE(detector.parameters, 3 + 3);
        QCOMPARE_LT(detector.score()[3], 1e-9F);
        QCOMPARE(detector.score()[4], 6.0F);
    }

    void degenerateDataGivesFiniteScores_data() { addMethods(); }
    void degenerateDataGivesFiniteScores()
    {
        QFETCH(const Method, method);
        QVERIFY(rc::check([&] {
            Matrix points(between(1, 8), between(0, 5));
            const auto values = *rc::gen::container<std::vector<float>>(
                between(1, 3), rc::gen::element(0.0F, 1.0F, 0.1F, 1e-40F, 3e38F, -3e38F));
            for (float& value : points.values)
                value = *rc::gen::elementOf(values);
            const std::vector<float> scores =
                fit(method, points, indicesUpTo(between(0, points.rows))).score();
            RC_ASSERT(countOf(scores) == points.rows);
            RC_ASSERT(allFinite(scores));
        }));
    }

    void onlyTrainingRowsShapeTheFit_data() { addMethods(); }
    void onlyTrainingRowsShapeTheFit()
    {
        QFETCH(const Method, method);
        const Matrix points = noise(100, 10);
        const std::vector<int> odd = filtered(indicesUpTo(100), [](int row) { return row % 2 == 1; });
        const Matrix alone = rowsOf(points, odd);
        QCOMPARE(gather(fit(method, points, odd).score(), odd), fit(method, alone, indicesUpTo(50)).score());
    }

    void threadsChangeNothing_data() { addMethods(); }
    void threadsChangeNothing()
    {
        QFETCH(const Method, method);
        const Matrix points = noise(700, 50, 0.3);
        setThreadCount(1);
        const std::vector<float> serial = fit(method, points, indicesUpTo(400)).score();
        setThreadCount(2);
        QVERIFY(fit(method, points, indicesUpTo(400)).score() == serial);
    }

    void fittingAndScoringStop_data() { addMethods(); }
    void fittingAndScoringStop()
    {
        QFETCH(const Method, method);
        const Matrix points = noise(50, 5);
        std::stop_source source;
        Progress progress{.stop = source.get_token()};
        const FittedDetector detector = fit(method, points, indicesUpTo(50), progress);
        source.request_stop();
        QVERIFY_THROWS_EXCEPTION(Stopped, detector.score());

        source = {};
        progress = {[&](const std::string&, double done) {
                        if (done > 0)
                            source.request_stop();
                    },
                    source.get_token()};
        QVERIFY_THROWS_EXCEPTION(Stopped, fit(method, points, indicesUpTo(50), progress));
    }
};

const Suite<OutliersTest> suite;

} // namespace outliers_test

#include "OutliersTest.moc"
