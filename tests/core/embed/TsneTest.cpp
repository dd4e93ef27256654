#include "core/embed/Tsne.h"
#include "core/base/Sequences.h"
#include "core/compute/cpu/CpuBackend.h"
#include "core/embed/Density.h"
#include "tests/support/Suite.h"

namespace tsne_test {

using namespace lockstep;

namespace {

constexpr int clusterCount = 4;

/// Gaussian clusters in ten dimensions; point i belongs to cluster i mod 4.
Matrix clusters(int count, float unit = 1)
{
    RandomStream random{RandomKey(1)};
    Matrix points(count, 10);
    for (int i = 0; i < count; ++i)
        for (int j = 0; j < points.columns; ++j)
            points(i, j) = unit * static_cast<float>(random.normal() + (j == i % clusterCount ? 10 : 0));
    return points;
}

double distance(const Matrix& positions, int a, int b)
{
    return std::hypot(positions(a, 0) - positions(b, 0), positions(a, 1) - positions(b, 1));
}

/// How many points lie nearer, on average, to another cluster than to their own.
int strays(const Matrix& positions)
{
    int count = 0;
    for (int point = 0; point < positions.rows; ++point) {
        std::vector<double> sums(clusterCount);
        for (int other = 0; other < positions.rows; ++other)
            sums[other % clusterCount] += distance(positions, point, other);
        const double own = sums[point % clusterCount];
        count +=
            std::ranges::count_if(sums, [&](double sum) { return sum > own; }) < clusterCount - 1 ? 1 : 0;
    }
    return count;
}

TsneMap mapOf(const Matrix& points, const TsneOptions& options = {}, const std::vector<int>& wanted = {},
              std::uint64_t seed = 1)
{
    CpuBackend backend;
    return tsne(backend, points, wanted, options, RandomKey(seed), {});
}

} // namespace

class TsneTest : public QObject {
    Q_OBJECT

private slots:
    void aDensityFollowsItsSampleAndAddsUpToOne()
    {
        RandomStream random{RandomKey(1)};
        std::vector<float> sample(5000);
        std::ranges::generate(sample, [&] { return random.normal(); });
        const std::vector<float> density = kernelDensity(sample, -5, 5, 101);
        QCOMPARE_LT(std::abs(std::reduce(density.begin(), density.end()) * 0.1 - 1), 0.01);
        QCOMPARE_LT(std::abs(density[50] - 0.399), 0.03);
        QCOMPARE_LT(std::abs(density[70] - 0.054), 0.01);
        QCOMPARE(kernelDensity({}, 0, 1, 3), std::vector<float>(3));
        QVERIFY(std::isfinite(kernelDensity(std::array{0.5F, 0.5F}, 0, 1, 3)[1]));
    }

    void weightsHaveTheGivenPerplexity()
    {
        for (const float unit : {1e-12F, 1.0F, 1e12F}) {
            std::vector<float> squared;
            for (const int i : indicesUpTo(90))
                squared.push_back(unit * static_cast<float>(50 + i * i));
            for (const double perplexity : {2.0, 30.0}) {
                const std::vector<float> weights = neighbourWeights(squared, perplexity);
                double sum = 0;
                double entropy = 0;
                for (const double weight : weights) {
                    sum += weight;
                    entropy -= weight > 0 ? weight * std::log(weight) : 0;
                }
                QCOMPARE_LT(std::abs(sum - 1), 1e-5);
                QCOMPARE_LT(std::abs(std::exp(entropy) / perplexity - 1), 1e-3);
                QVERIFY(std::ranges::is_sorted(weights, std::greater()));
            }
        }
        QCOMPARE(neighbourWeights(std::vector(4, 0.0F), 2), std::vector(4, 0.25F));
    }

    void separatesClusters_data()
    {
        QTest::addColumn<int>("count");
        QTest::addColumn<float>("unit");
        QTest::newRow("ordinary") << 300 << 1.0F;
        QTest::newRow("fewer points than the perplexity") << 20 << 1.0F;
        QTest::newRow("a collapsed embedding") << 200 << 1e-25F;
        QTest::newRow("an exploded embedding") << 200 << 1e25F;
    }

    void separatesClusters()
    {
        QFETCH(const int, count);
        QFETCH(const float, unit);
        const TsneMap map = mapOf(clusters(count, unit));
        QCOMPARE(map.fitted, count);
        QCOMPARE(strays(map.positions), 0);
    }

    void unrollsACurveThatNoProjectionCould()
    {
        // Each step moves along another axis, so two principal components hold little of the order.
        Matrix points(200, 200);
        for (int i = 0; i < points.rows; ++i)
            for (int j = std::max(0, i - 5); j <= i; ++j)
                points(i, j) = 1;
        const Matrix positions = mapOf(points, {.perplexity = 4}).positions;
        int nextToANeighbour = 0;
        for (int point = 0; point < points.rows; ++point) {
            const int nearest = std::ranges::min(indicesUpTo(points.rows), {}, [&](int other) {
                return other == point ? INFINITY : distance(positions, point, other);
            });
            nextToANeighbour += std::abs(nearest - point) == 1 ? 1 : 0;
        }
        QCOMPARE_GE(nextToANeighbour, 190);
    }

    void drawsDegenerateInput_data()
    {
        QTest::addColumn<int>("count");
        QTest::addColumn<int>("columns");
        QTest::addColumn<int>("different");
        for (const int count : {0, 1, 2, 3, 5})
            QTest::addRow("%d points", count) << count << 3 << count;
        QTest::newRow("two equal points") << 2 << 3 << 1;
        QTest::newRow("all equal") << 200 << 3 << 1;
        QTest::newRow("two values") << 200 << 3 << 2;
        QTest::newRow("one column") << 50 << 1 << 50;
    }

    void drawsDegenerateInput()
    {
        QFETCH(const int, count);
        QFETCH(const int, columns);
        QFETCH(const int, different);
        Matrix points(count, columns);
        for (int i = 0; i < count; ++i)
            points(i, 0) = static_cast<float>(i % different);
        const Matrix positions = mapOf(points).positions;
        QCOMPARE(positions.rows, count);
        QCOMPARE(positions.columns, 2);
        for (const float coordinate : positions.values)
            QCOMPARE_LT(std::abs(coordinate), 1000);
    }

    void placesTheRestAmongTheirOwnCluster()
    {
        const TsneMap map = mapOf(clusters(800), {.mostFitted = 120});
        QCOMPARE(map.fitted, 120);
        QCOMPARE(strays(map.positions), 0);

        // Borrowed coordinates would line the points up in a grid.
        std::vector<float> coordinates = map.positions.values;
        sortUnique(coordinates);
        QCOMPARE_GT(countOf(coordinates), 1590);
    }

    void fitsTheWantedPoints()
    {
        // So few that a sample would miss them, and leave them among the clusters.
        Matrix points = clusters(3000);
        const std::vector<int> outliers = indicesUpTo(15);
        for (const int outlier : outliers)
            points(outlier, 9) = 100;
        const auto standApart = [&](const Matrix& positions) {
            double spread = 0;
            double gap = INFINITY;
            for (int other = 1; other < points.rows; ++other) {
                if (other < countOf(outliers))
                    spread = std::max(spread, distance(positions, 0, other));
                else
                    gap = std::min(gap, distance(positions, 0, other));
            }
            return spread < gap;
        };
        QVERIFY(standApart(mapOf(points, {.perplexity = 10, .mostFitted = 80}, outliers).positions));
        QVERIFY(!standApart(mapOf(points, {.perplexity = 10, .mostFitted = 80}).positions));
    }

    void repeatsForASeed()
    {
        const Matrix points = clusters(100);
        QVERIFY(mapOf(points).positions == mapOf(points).positions);
        QVERIFY(mapOf(points).positions != mapOf(points, {}, {}, 2).positions);
    }

    void stopsWhenAsked()
    {
        std::stop_source source;
        double reached = 0;
        const Progress progress{[&](const std::string&, double fraction) {
                                    reached = fraction;
                                    if (fraction > 0.3)
                                        source.request_stop();
                                },
                                source.get_token()};
        CpuBackend backend;
        QVERIFY_THROWS_EXCEPTION(Stopped, tsne(backend, clusters(100), {}, {}, RandomKey(), progress));
        QCOMPARE_LT(reached, 0.31);
    }
};

const Suite<TsneTest> suite;

} // namespace tsne_test

#include "TsneTest.moc"
