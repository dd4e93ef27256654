#include "core/baselines/MZoom.h"
#include "PlantedBlocks.h"
#include "tests/support/Suite.h"

#include <rapidcheck.h>

#include <bit>

namespace m_zoom_test {

using namespace lockstep;
using namespace lockstep::planted;

namespace {

/// A bit for each row that is in it, per mode.
using Masks = std::vector<unsigned>;

/// Up to four reviewers, four products and three weeks.
ReviewTensor tinyTensor()
{
    const auto cells = *rc::gen::nonEmpty(
        rc::gen::container<std::vector<int>>(rc::gen::resize(100, rc::gen::inRange(0, 48))));
    const bool hasDates = *rc::gen::arbitrary<bool>();
    ReviewLogBuilder builder;
    for (const int cell : cells)
        builder.add({std::to_string(cell % 4),
                     std::to_string(cell / 4 % 4),
                     {},
                     NAN,
                     hasDates ? std::optional<Time>(secondsPerDay * 7 * (cell / 16)) : std::nullopt});
    return ReviewTensor(builder.finish());
}

bool holds(const Masks& block, const ReviewTensor& tensor, int cell)
{
    for (int mode = 0; mode < countOf(block); ++mode)
        if ((block[mode] >> tensor.modes[mode].rows[cell] & 1U) == 0)
            return false;
    return true;
}

double densityOf(const Masks& block, int mass, const ReviewTensor& tensor, Density density)
{
    double meanSide = 0;
    double volume = 1;
    double expected = tensor.cellCount();
    for (int mode = 0; mode < countOf(block); ++mode) {
        const double side = std::popcount(block[mode]);
        meanSide += side / countOf(block);
        volume *= side;
        expected *= side / tensor.modes[mode].size;
    }
    if (density == Density::Suspiciousness) // a Poisson log likelihood ratio
        return mass < expected ? 0 : mass * std::log(mass / expected) - (mass - expected);
    return mass / (density == Density::Arithmetic ? meanSide : std::pow(volume, 1.0 / countOf(block)));
}

/// The highest arithmetic density of any block that starts with these masks.
double densestOfAll(const ReviewTensor& tensor, Masks block = {})
{
    if (block.size() == tensor.modes.size()) {
        const auto mass = std::ranges::count_if(indicesUpTo(tensor.cellCount()),
                                                [&](int cell) { return holds(block, tensor, cell); });
        return densityOf(block, static_cast<int>(mass), tensor, Density::Arithmetic);
    }
    const unsigned end = 1U << tensor.modes[block.size()].size;
    double best = 0;
    for (block.push_back(1); block.back() < end; ++block.back())
        best = std::max(best, densestOfAll(tensor, block));
    return best;
}

Masks masksOf(const CpFactors& factors, int component)
{
    Masks block(factors.modes.size());
    for (int mode = 0; mode < countOf(block); ++mode)
        for (int row = 0; row < factors.modes[mode].rows; ++row)
            block[mode] |= factors.modes[mode](row, component) > 0 ? 1U << row : 0;
    return block;
}

} // namespace

class MZoomTest : public QObject {
    Q_OBJECT

    static void addDensities()
    {
        QTest::addColumn<Density>("density");
        QTest::newRow("arithmetic") << Density::Arithmetic;
        QTest::newRow("geometric") << Density::Geometric;
        QTest::newRow("suspiciousness") << Density::Suspiciousness;
    }

private slots:
    void findsThePlantedBlocksDensestFirst_data() { addDensities(); }

    void findsThePlantedBlocksDensestFirst()
    {
        QFETCH(const Density, density);
        const CpFactors found = findDenseBlocks(plantedTensor(), density, 3, {});
        QCOMPARE(found.rank(), 3);
        QVERIFY(isBlock(found, 0, blocks[0]));
        QVERIFY(isBlock(found, 1, blocks[1]));
        QCOMPARE_GT(found.weights(0, 0), found.weights(0, 1));
        QCOMPARE_GT(found.weights(0, 1), 2 * found.weights(0, 2));
    }

    void blocksShareOutTheOnesAndReportTheirDensities_data() { addDensities(); }

    void blocksShareOutTheOnesAndReportTheirDensities()
    {
        QFETCH(const Density, density);
        QVERIFY(rc::check([&] {
            const ReviewTensor tensor = tinyTensor();
            const CpFactors found = findDenseBlocks(tensor, density, 100, {});
            std::vector<int> left = indicesUpTo(tensor.cellCount());
            for (int component = 0; component < found.rank(); ++component) {
                const Masks block = masksOf(found, component);
                std::vector<int> cells = left;
                std::erase_if(cells, [&](int cell) { return !holds(block, tensor, cell); });
                std::erase_if(left, [&](int cell) { return holds(block, tensor, cell); });
                RC_ASSERT(!cells.empty());
                const double reported = found.weights(0, component);
                const double expected = densityOf(block, countOf(cells), tensor, density);
                RC_ASSERT(std::abs(reported - expected) < 1e-5);

                for (int mode = 0; mode < countOf(block); ++mode) {
                    std::vector<float> masses(tensor.modes[mode].size);
                    for (const int cell : cells)
                        ++masses[tensor.modes[mode].rows[cell]];
                    for (int row = 0; row < countOf(masses); ++row)
                        RC_ASSERT(found.modes[mode](row, component) ==
                                  masses[row] / std::ranges::max(masses));
                }
            }
            RC_ASSERT(left.empty());
        }));
    }

    /// The guarantee of Shin, Hooi and Faloutsos, for K modes.
    void theFirstArithmeticBlockHasAKthOfTheHighestDensity()
    {
        QVERIFY(rc::check([] {
            const ReviewTensor tensor = tinyTensor();
            const double found = findDenseBlocks(tensor, Density::Arithmetic, 1, {}).weights(0, 0);
            const double best = densestOfAll(tensor);
            RC_ASSERT(found <= best + 1e-5);
            RC_ASSERT(found >= best / countOf(tensor.modes) - 1e-5);
        }));
    }

    /// No block of a full tensor is suspicious, and rounding takes the formula to either side of 0.
    void aFullTensorGivesNoEmptyBlock()
    {
        std::vector<DatedReview> reviews;
        for (int count = 1; count <= 30; ++count) {
            reviews.push_back({std::to_string(count), "p"});
            ReviewTensor tensor(logOf(reviews));
            tensor.modes.resize(2);
            const CpFactors found = findDenseBlocks(tensor, Density::Suspiciousness, 100, {});
            QCOMPARE_LE(found.rank(), count);
            QCOMPARE(std::reduce(found.modes[0].values.begin(), found.modes[0].values.end()),
                     static_cast<float>(count));
        }
    }

    void stopsBetweenBlocks()
    {
        std::stop_source source;
        std::vector<double> fractions;
        const auto listener = [&](const std::string&, double fraction) {
            fractions.push_back(fraction);
            if (fraction > 0)
                source.request_stop();
        };
        QVERIFY_THROWS_EXCEPTION(Stopped, findDenseBlocks(plantedTensor(), Density::Arithmetic, 4,
                                                          {listener, source.get_token()}));
        QCOMPARE(fractions, (std::vector{0.0, 0.25}));
    }
};

const Suite<MZoomTest> suite;

} // namespace m_zoom_test

#include "MZoomTest.moc"
