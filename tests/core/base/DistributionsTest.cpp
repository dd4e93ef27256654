#include "core/base/Distributions.h"
#include "core/base/Sequences.h"
#include "tests/support/Suite.h"

#include <rapidcheck.h>

#include <functional>

namespace distributions_test {

using namespace lockstep;
using std::numbers::pi;

namespace {

constexpr int drawCount = 50'000;
/// A correct sampler lies further off once in 150,000 times.
constexpr double mostStandardErrors = 4.5;
/// Of Kolmogorov's statistic, which a correct sampler exceeds once in 8,000 times.
constexpr double mostDistance = 2.2;

std::vector<double> drawsOf(const std::function<double(RandomStream&)>& draw)
{
    RandomStream random(RandomKey(1).fork(QTest::currentDataTag()));
    std::vector<double> draws(drawCount);
    std::ranges::generate(draws, [&] { return draw(random); });
    return draws;
}

/// How far the mean of `statistic` over the draws is from what is expected.
double standardErrorsOff(const std::vector<double>& draws, double expected,
                         const std::function<double(double)>& statistic)
{
    double sum = 0;
    double squares = 0;
    for (const double draw : draws) {
        const double error = statistic(draw) - expected;
        sum += error;
        squares += error * error;
    }
    return std::abs(sum) / std::sqrt(squares - sum * sum / drawCount);
}

/// √n times the largest gap between the draws' distribution and a density, integrated from `low` to `high`.
double kolmogorovDistance(std::vector<double> draws, double low, double high,
                          const std::function<double(double)>& logDensity)
{
    constexpr int steps = 20'000;
    const double step = (high - low) / steps;
    std::vector<double> masses(steps);
    for (int i = 0; i < steps; ++i)
        masses[i] = logDensity(low + (i + 0.5) * step);
    const double peak = std::ranges::max(masses);
    for (double& mass : masses)
        mass = std::exp(mass - peak);
    std::partial_sum(masses.begin(), masses.end(), masses.begin());

    std::ranges::sort(draws);
    double gap = 0;
    for (int i = 0; i < steps; ++i) {
        const auto below = std::ranges::upper_bound(draws, low + (i + 1) * step) - draws.begin();
        gap = std::max(gap, std::abs(static_cast<double>(below) / drawCount - masses[i] / masses.back()));
    }
    return gap * std::sqrt(drawCount);
}

double logCosh(double x)
{
    return std::abs(x) + std::log1p(std::exp(-2 * std::abs(x))) - std::numbers::ln2;
}

/// Term n of the density of 4 PG(1, 0), which is an alternating sum in either of two forms.
double seriesTerm(int n, double x, bool isShortForm)
{
    const double k = n + 0.5;
    return pi * k *
           (isShortForm ? std::pow(2 / (pi * x), 1.5) * std::exp(-2 * k * k / x)
                        : std::exp(-k * k * pi * pi * x / 2));
}

} // namespace

class DistributionsTest : public QObject {
    Q_OBJECT

private slots:
    void polyaGammaHasItsMomentsAndLaplaceTransform_data()
    {
        QTest::addColumn<int>("count");
        QTest::addColumn<double>("logit");
        // The sampler changes its proposals at logits of 3.125 and 40.
        for (const double logit : {0.0, 0.5, -2.0, 3.1, 3.15, -6.0, 39.0, 41.0, -1000.0})
            QTest::addRow("PG(1, %g)", logit) << 1 << logit;
        for (const auto& [count, logit] : {std::pair{2, 0.0}, {4, -1.5}, {11, 5.0}})
            QTest::addRow("PG(%d, %g)", count, logit) << count << logit;
    }

    void polyaGammaHasItsMomentsAndLaplaceTransform()
    {
        QFETCH(const int, count);
        QFETCH(const double, logit);
        const auto draws = drawsOf(
            [&](RandomStream& random) { return drawPolyaGamma(random, count, static_cast<float>(logit)); });
        QCOMPARE_GT(std::ranges::min(draws), 0.0);

        // By definition it is Σ_k Gamma(count) / d_k, and the terms left out add about 1/(2π²K) to the mean.
        constexpr int terms = 100'000;
        double mean = count / (2 * pi * pi * terms);
        double variance = 0;
        for (int k = 0; k < terms; ++k) {
            const double divisor = 2 * pi * pi * (k + 0.5) * (k + 0.5) + logit * logit / 2;
            mean += count / divisor;
            variance += count / (divisor * divisor);
        }
        QCOMPARE_LT(std::abs(count * meanPolyaGamma(logit) / mean - 1), 1e-7);
        QCOMPARE_LT(standardErrorsOff(draws, mean, std::identity()), mostStandardErrors);
        QCOMPARE_LT(standardErrorsOff(draws, variance, [&](double x) { return (x - mean) * (x - mean); }),
                    mostStandardErrors);
        for (const double t : {0.5 / mean, 2 / mean, 8 / mean}) {
            const double transform =
                std::exp(count * (logCosh(logit / 2) - logCosh(std::sqrt(logit * logit / 4 + t / 2))));
            QCOMPARE_LT(standardErrorsOff(draws, transform, [&](double x) { return std::exp(-t * x); }),
                        mostStandardErrors);
        }
    }

    /// Under one proposal in a thousand is rejected, which no moment would show.
    void theSeriesTestAcceptsExactlyUnderTheDensity()
    {
        for (const double x : {0.2, 0.4, 0.63, 0.65, 0.9, 1.5}) {
            const bool isShort = x < detail::seriesBreak;
            double density = 0;
            for (int n = 0; n < 50; ++n)
                density += (n % 2 == 0 ? 1 : -1) * seriesTerm(n, x, !isShort);
            const double level = density / seriesTerm(0, x, isShort);
            QVERIFY(detail::liesUnderSeries(level - 1e-10, x));
            QVERIFY(!detail::liesUnderSeries(level + 1e-10, x));
        }
    }

    void gammaFollowsItsDensity_data()
    {
        QTest::addColumn<double>("shape");
        for (const double shape : {1.0, 1.5, 4.25, 140.0})
            QTest::addRow("%g", shape) << shape;
    }

    void gammaFollowsItsDensity()
    {
        QFETCH(const double, shape);
        const auto draws =
            drawsOf([&](RandomStream& random) { return drawGamma(random, static_cast<float>(shape)); });
        QCOMPARE_GT(std::ranges::min(draws), 0.0);
        QCOMPARE_LT(standardErrorsOff(draws, shape, std::identity()), mostStandardErrors);
        QCOMPARE_LT(kolmogorovDistance(draws, 0, 2 * shape + 20,
                                       [&](double x) { return (shape - 1) * std::log(x) - x; }),
                    mostDistance);
    }

    void theTruncatedNormalFollowsItsDensity_data()
    {
        QTest::addColumn<double>("mean");
        QTest::addColumn<double>("precision");
        QTest::addColumn<double>("ceiling");
        QTest::newRow("narrow, around the mean") << 0.3 << 3.5 << 1.0;
        QTest::newRow("narrow, above the mean") << -1.0 << 1.0 << 1.2;
        QTest::newRow("narrow, below the mean") << 2.2 << 1.0 << 1.2;
        QTest::newRow("nearly flat") << 50.0 << 1e-6 << 1.0;
        QTest::newRow("wide, around the mean") << 0.3 << 6.0 << 1.0;
        QTest::newRow("wide, with the mean near the ceiling") << 9.5 << 1.0 << 10.0;
        QTest::newRow("a half") << 0.0 << 4.0 << 10.0;
        QTest::newRow("a tail that the ceiling cuts") << -0.25 << 4.0 << 0.8;
        QTest::newRow("the upper tail") << -1.0 << 9.0 << 10.0;
        QTest::newRow("the lower tail") << 2.0 << 9.0 << 1.0;
        QTest::newRow("a sliver of the far tail") << -100.0 << 1.0 << 0.015;
        QTest::newRow("the far upper tail") << -10.0 << 1e6 << 1.0;
        QTest::newRow("the far lower tail") << 11.0 << 1e6 << 1.0;
    }

    void theTruncatedNormalFollowsItsDensity()
    {
        QFETCH(const double, mean);
        QFETCH(const double, precision);
        QFETCH(const double, ceiling);
        const auto draws = drawsOf(
            [&](RandomStream& random) { return drawTruncatedNormal(random, mean, precision, ceiling); });
        QCOMPARE_GT(std::ranges::min(draws), 0.0);
        QCOMPARE_LT(std::ranges::max(draws), ceiling);

        // Further from the mean than this, the density is under e⁻²⁰ of its peak.
        const double reach = std::hypot(mean - std::clamp(mean, 0.0, ceiling), std::sqrt(40 / precision));
        const auto logDensity = [&](double x) { return -precision * (x - mean) * (x - mean) / 2; };
        QCOMPARE_LT(kolmogorovDistance(draws, std::max(0.0, mean - reach), std::min(ceiling, mean + reach),
                                       logDensity),
                    mostDistance);
    }

    /// Far out in a tail, the draw is a millionth of the mean's distance from the bound.
    void floatsGiveTheDrawsOfDoubles()
    {
        for (const auto& [mean, precision] :
             {std::pair{0.25F, 4.0F}, {-1.0F, 9.0F}, {-10.0F, 1e6F}, {-300.0F, 1e4F}}) {
            int alike = 0;
            for (int draw = 0; draw < 1000; ++draw) {
                RandomStream one{RandomKey(draw)};
                RandomStream other = one;
                const double exact = drawTruncatedNormal(one, double{mean}, precision, 1);
                alike += std::abs(drawTruncatedNormal(other, mean, precision, 1) / exact - 1) < 1e-3 ? 1 : 0;
            }
            QCOMPARE_GE(alike, 998);
        }
    }

    void drawsOfAnyScaleStayInRange()
    {
        QVERIFY(rc::check([] {
            const auto magnitude = rc::gen::map(rc::gen::resize(100, rc::gen::inRange(-300, 300)),
                                                [](int tenths) { return std::pow(10, tenths / 10.0); });
            RandomStream random{RandomKey(*rc::gen::arbitrary<std::uint64_t>())};
            const double location = *magnitude * *rc::gen::element(-1, 1);
            const double precision = *magnitude;
            const double ceiling = *magnitude;
            for (int draw = 0; draw < 100; ++draw) {
                const double truncated = drawTruncatedNormal(random, location, precision, ceiling);
                RC_ASSERT(truncated >= 0 && truncated <= ceiling);
                const double ratio = drawPolyaGamma(random, 1, location) / meanPolyaGamma(location);
                RC_ASSERT(ratio > 0.01 && ratio < 30);
            }
            RC_ASSERT(drawPolyaGamma(random, 0, location) == 0);
        }));
    }

    void parametersThatAreNotFiniteGiveNan()
    {
        RandomStream random{RandomKey(1)};
        for (const double bad : {NAN, INFINITY, -INFINITY}) {
            QVERIFY(std::isnan(drawGamma(random, bad)));
            QVERIFY(std::isnan(drawPolyaGamma(random, 3, bad)));
            QVERIFY(std::isnan(drawTruncatedNormal(random, bad, 1, 1)));
            QVERIFY(std::isnan(drawTruncatedNormal(random, 0.0, bad, 1)));
            QVERIFY(std::isnan(drawTruncatedNormal(random, 0.5, bad, 1)));
            QVERIFY(std::isnan(drawTruncatedNormal(random, 0.5, 1, bad)));
        }
        QVERIFY(std::isnan(drawTruncatedNormal(random, 0.5, -1, 1)));
    }
};

const Suite<DistributionsTest> suite;

} // namespace distributions_test

#include "DistributionsTest.moc"
