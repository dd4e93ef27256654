#include "core/baselines/PoissonCp.h"
#include "PlantedBlocks.h"
#include "core/base/Parallel.h"
#include "tests/support/Suite.h"

namespace poisson_cp_test {

using namespace lockstep;
using namespace lockstep::planted;

namespace {

struct Training {
    bool isBptf = false;
    ReviewTensor tensor = plantedTensor();
    PoissonOptions options{.rank = 6, .epochs = 40, .shape = 0.1};
    std::uint64_t seed = 1;
    int stopAfter = 0;
    std::vector<double> losses;

    PoissonResult train()
    {
        losses.clear();
        return (isBptf ? trainBptf : trainBnbcp)(tensor, options, RandomKey(seed),
                                                 [&](const EpochRecord& record) {
                                                     losses.push_back(record.front().second);
                                                     return countOf(losses) != stopAfter;
                                                 });
    }
};

double rateOf(const CpFactors& factors, const ReviewTensor& tensor, int cell)
{
    double rate = 0;
    for (int r = 0; r < factors.rank(); ++r) {
        double product = factors.weights(0, r);
        for (int mode = 0; mode < countOf(tensor.modes); ++mode)
            product *= factors.modes[mode](tensor.modes[mode].rows[cell], r);
        rate += product;
    }
    return rate;
}

double digamma(double x)
{
    return (std::lgamma(1.0001 * x) - std::lgamma(0.9999 * x)) / (0.0002 * x);
}

/// Each entry's Gamma or Dirichlet shape, by mode and in the order of a factor's values.
using Shapes = std::vector<std::vector<double>>;

/// The prior's shape, plus each row's reviews shared out in proportion to exp E ln of the components' rates.
Shapes updated(const Shapes& shapes, const std::vector<double>& logScales, const Training& training)
{
    const int rank = training.options.rank;
    const std::vector<ReviewTensor::Mode>& modes = training.tensor.modes;
    Shapes next = shapes;
    for (std::vector<double>& mode : next)
        std::ranges::fill(mode, training.options.shape);
    for (int cell = 0; cell < training.tensor.cellCount(); ++cell) {
        std::vector<double> rates = logScales;
        for (int r = 0; r < rank; ++r) {
            for (int mode = 0; mode < countOf(modes); ++mode)
                rates[r] += digamma(shapes[mode][area(modes[mode].rows[cell], rank) + r]);
            rates[r] = std::exp(rates[r]);
        }
        for (int r = 0; r < rank; ++r)
            for (int mode = 0; mode < countOf(modes); ++mode)
                next[mode][area(modes[mode].rows[cell], rank) + r] +=
                    rates[r] / std::reduce(rates.begin(), rates.end());
    }
    return next;
}

} // namespace

class PoissonCpTest : public QObject {
    Q_OBJECT

    static void addModels()
    {
        QTest::addColumn<bool>("isBptf");
        QTest::newRow("bptf") << true;
        QTest::newRow("bnbcp") << false;
    }

private slots:
    void cleanup() { setThreadCount(0); }

    void eachPlantedBlockGetsAComponent_data() { addModels(); }

    void eachPlantedBlockGetsAComponent()
    {
        QFETCH(const bool, isBptf);
        Training training{isBptf};
        const PoissonResult result = training.train();
        QCOMPARE(result.summary.ending, Ending::Completed);
        QCOMPARE(result.summary.keptEpoch, 40);
        QCOMPARE(countOf(training.losses), 40);
        QCOMPARE_LT(training.losses.back(), training.losses.front() - 1);
        const std::vector<int> densest = descendingOrder(componentDensities(result.factors));
        for (const Block& block : blocks) {
            const int component = isBlock(result.factors, densest[0], block) ? densest[0] : densest[1];
            QVERIFY(isBlock(result.factors, component, block));
            // It also takes up some stray reviews.
            const float excess =
                result.factors.weights(0, component) - static_cast<float>(block.side * block.side);
            QCOMPARE_GT(excess, -5.0F);
            QCOMPARE_LT(excess, 40.0F);
        }
    }

    void theLossIsThePoissonLikelihoodOfTheFactors_data() { addModels(); }

    void theLossIsThePoissonLikelihoodOfTheFactors()
    {
        QFETCH(const bool, isBptf);
        Training training{.isBptf = isBptf, .stopAfter = 5};
        const CpFactors factors = training.train().factors;
        double loss = 0;
        for (int r = 0; r < factors.rank(); ++r) {
            loss += factors.weights(0, r);
            for (const Matrix& factor : factors.modes) {
                double sum = 0;
                for (int row = 0; row < factor.rows; ++row)
                    sum += factor(row, r);
                QCOMPARE_LT(std::abs(sum - 1), 1e-6);
            }
        }
        for (int cell = 0; cell < training.tensor.cellCount(); ++cell)
            loss -= std::log(rateOf(factors, training.tensor, cell));
        QCOMPARE_LT(std::abs(loss / training.tensor.cellCount() - training.losses.back()), 1e-5);
    }

    void oneComponentIsTheSmoothedMargins_data() { addModels(); }

    void oneComponentIsTheSmoothedMargins()
    {
        QFETCH(const bool, isBptf);
        Training training{.isBptf = isBptf, .options = {.rank = 1, .epochs = 50, .shape = 2}};
        const CpFactors factors = training.train().factors;
        const int ones = training.tensor.cellCount();
        QCOMPARE_LT(std::abs(double{factors.weights(0, 0)} - ones), 0.01);
        for (int index = 0; index < countOf(factors.modes); ++index) {
            const ReviewTensor::Mode& mode = training.tensor.modes[index];
            for (int row = 0; row < mode.size; ++row) {
                const auto count = static_cast<double>(std::ranges::count(mode.rows, row));
                QCOMPARE_LT(std::abs(factors.modes[index](row, 0) - (count + 2) / (ones + 2 * mode.size)),
                            1e-7);
            }
        }
    }

    void bnbcpEndsAtAFixedPointOfItsUpdates()
    {
        constexpr int rank = 3;
        Training training{.isBptf = false, .options = {.rank = rank, .epochs = 400, .shape = 0.3}};
        const CpFactors factors = training.train().factors;
        Shapes shapes(factors.modes.size());
        std::vector<double> logScales(rank);
        for (int r = 0; r < rank; ++r) {
            // A component with c reviews has p = (1/R + c)/(1.1 + c) and the weight (0.1 + c) p.
            const double weight = factors.weights(0, r);
            const double half = (weight - 0.1 - 1.0 / rank) / 2;
            const double count = half + std::sqrt(half * half + 1.1 * weight - 0.1 / rank);
            logScales[r] = digamma(0.1 + count) + std::log(weight / (0.1 + count));
            for (int mode = 0; mode < countOf(shapes); ++mode) {
                const Matrix& factor = factors.modes[mode];
                const double total = count + training.options.shape * factor.rows;
                logScales[r] -= digamma(total);
                shapes[mode].resize(factor.values.size());
                for (int row = 0; row < factor.rows; ++row)
                    shapes[mode][area(row, rank) + r] = total * factor(row, r);
            }
        }
        const Shapes next = updated(shapes, logScales, training);
        for (int mode = 0; mode < countOf(shapes); ++mode)
            for (int entry = 0; entry < countOf(shapes[mode]); ++entry)
                QCOMPARE_LT(std::abs(next[mode][entry] - shapes[mode][entry]), 1e-4);
    }

    void stopsWhenAskedOrWhenTheLossLevelsOff_data() { addModels(); }

    void stopsWhenAskedOrWhenTheLossLevelsOff()
    {
        QFETCH(const bool, isBptf);
        Training training{.isBptf = isBptf, .stopAfter = 3};
        const PoissonResult stopped = training.train();
        QCOMPARE(stopped.summary.ending, Ending::Stopped);
        QCOMPARE(stopped.summary.keptEpoch, 3);
        training.stopAfter = 0;
        training.options.epochs = 3;
        QVERIFY(training.train().factors.modes == stopped.factors.modes);

        training.options.epochs = 1000;
        training.options.patience = 4;
        QCOMPARE(training.train().summary.ending, Ending::NoImprovement);
        const std::span<const double> losses = training.losses;
        const double lastLowest = losses[losses.size() - 5];
        QCOMPARE_LT(lastLowest, std::ranges::min(losses.first(losses.size() - 5)));
        QCOMPARE_GE(std::ranges::min(losses.last(4)), lastLowest - 1e-4);
    }

    void dependsOnTheSeedButNotOnThreads_data() { addModels(); }

    void dependsOnTheSeedButNotOnThreads()
    {
        QFETCH(const bool, isBptf);
        Training training{.isBptf = isBptf, .stopAfter = 4};
        const CpFactors first = training.train().factors;
        setThreadCount(1);
        QVERIFY(training.train().factors.modes == first.modes);
        training.seed = 2;
        QVERIFY(training.train().factors.modes != first.modes);
    }

    void theSparsestPriorWithSpareComponentsStaysFinite_data() { addModels(); }

    void theSparsestPriorWithSpareComponentsStaysFinite()
    {
        QFETCH(const bool, isBptf);
        Training training{.isBptf = isBptf, .options = {.rank = 64, .epochs = 30, .shape = 0.01}};
        const PoissonResult result = training.train();
        QCOMPARE(result.summary.ending, Ending::Completed);
        for (const double density : componentDensities(result.factors))
            QVERIFY(std::isfinite(density));
    }
};

const Suite<PoissonCpTest> suite;

} // namespace poisson_cp_test

#include "PoissonCpTest.moc"
