#include "core/baselines/Boosting.h"
#include "core/base/Parallel.h"
#include "core/eval/Auc.h"
#include "tests/support/Suite.h"

namespace boosting_test {

using namespace lockstep;

namespace {

constexpr int foldCount = CrossFittedTrees::foldCount;
constexpr int labelledCount = 400;
constexpr int taughtCount = 300;
constexpr RandomKey key(1);

/// A row is abusive if column 0 exceeds column 1. Column 2 is noise with gaps, and column 3 is constant.
struct Problem {
    Matrix features;
    std::vector<std::string> ids;
    std::vector<Label> taught;
    std::vector<Label> watched;
    BoostingOptions options{.depth = 3, .learningRate = 0.3F, .rising = std::vector(4, false)};

    explicit Problem(int rows = 500) : features(rows, 4), ids(rows)
    {
        RandomStream random{RandomKey(2)};
        for (int row = 0; row < rows; ++row) {
            ids[row] = std::to_string(row);
            features(row, 0) = random.uniform(0, 1);
            features(row, 1) = random.uniform(0, 1);
            features(row, 2) = random.chance(0.2) ? NAN : random.uniform(0, 1);
            if (row < labelledCount)
                watched.push_back({row, features(row, 0) > features(row, 1)});
        }
        taught = watched;
        taught.resize(std::min(rows, taughtCount));
    }

    int foldOf(int row) const { return key.fork(ids[row]).below(0, foldCount); }

    std::unique_ptr<CrossFittedTrees> grown(int rounds) const
    {
        auto trees = std::make_unique<CrossFittedTrees>(features, ids, taught, watched, options, key);
        for (int round = 0; round < rounds; ++round)
            trees->grow();
        return trees;
    }
};

double aucOf(const std::vector<float>& logits, std::span<const Label> labels)
{
    const auto [abusive, honest] = entitiesByClass(labels);
    return areaUnderRoc(logits, abusive, honest);
}

} // namespace

class BoostingTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { setThreadCount(0); }

    void learnsARuleForTaughtAndOtherRowsAlike()
    {
        const Problem problem;
        const std::vector<float> logits = problem.grown(40)->logits();
        std::vector<double> margins;
        margins.reserve(2);
        for (const std::span<const Label> labels :
             {std::span(problem.taught), std::span(problem.watched).subspan(taughtCount)}) {
            QCOMPARE_GT(aucOf(logits, labels), 0.95);
            double sum = 0;
            for (const Label& label : labels)
                sum += label.abusive ? logits[label.entity] : -logits[label.entity];
            margins.push_back(sum / countOf(labels));
        }
        QCOMPARE_GT(margins[0], 1.5);
        QCOMPARE_LT(std::abs(margins[1] / margins[0] - 1), 0.2);
    }

    void randomLabelsAreNotRecalled()
    {
        Problem problem;
        problem.options.depth = 10;
        for (Label& label : problem.taught)
            label.abusive = key.uniform(label.entity) < 0.5F;
        QCOMPARE_LT(aucOf(problem.grown(30)->logits(), problem.taught), 0.6);
    }

    void aLabelMovesOtherFoldsButNeverItsOwn()
    {
        const std::vector<float> before = Problem().grown(8)->logits();
        for (const int flipped : {0, 1, 2, 150, taughtCount - 1}) {
            Problem problem;
            problem.taught[flipped].abusive = !problem.taught[flipped].abusive;
            const std::vector<float> after = problem.grown(8)->logits();
            std::array<bool, foldCount> moved{};
            for (int row = 0; row < taughtCount; ++row)
                moved.at(problem.foldOf(row)) |= after[row] != before[row];
            for (int fold = 0; fold < foldCount; ++fold)
                QCOMPARE(moved.at(fold), fold != problem.foldOf(flipped));
        }
    }

    void watchingARowTeachesNothing()
    {
        Problem problem;
        const auto trees = problem.grown(8);
        std::vector<float> logits = trees->logits();
        problem.watched.clear();
        QVERIFY(problem.grown(8)->logits() == logits);
        QVERIFY(problem.grown(1)->watchedLogits() == std::vector<float>(logits.size()));

        std::fill(logits.begin() + labelledCount, logits.end(), 0.0F);
        QVERIFY(trees->watchedLogits() == logits);
    }

    void doesNotDependOnThreads()
    {
        const Problem problem;
        setThreadCount(1);
        const auto serial = problem.grown(20);
        const std::vector<float> logits = serial->logits();
        const Matrix contributions = serial->contributions();
        setThreadCount(2);
        const auto parallel = problem.grown(20);
        QVERIFY(parallel->logits() == logits);
        QVERIFY(parallel->contributions() == contributions);
    }

    void contributionsAddUpToTheLogitLessAConstantPerFold()
    {
        const Problem problem;
        const auto trees = problem.grown(20);
        const std::vector<float> logits = trees->logits();
        const Matrix parts = trees->contributions();
        std::array<std::vector<float>, foldCount> biases;
        std::array<float, 4> sizes{};
        for (int row = 0; row < taughtCount; ++row) {
            biases.at(problem.foldOf(row))
                .push_back(logits[row] - std::reduce(parts.row(row).begin(), parts.row(row).end()));
            for (int column = 0; column < parts.columns; ++column)
                sizes.at(column) += std::abs(parts(row, column));
        }
        for (const std::vector<float>& fold : biases)
            QCOMPARE_LT(std::ranges::max(fold) - std::ranges::min(fold), 1e-4F);
        QCOMPARE_GT(std::min(sizes[0], sizes[1]), 3 * sizes[2]);
        QCOMPARE(sizes[3], 0.0F);
    }

    /// So many rows go to the trees in several blocks, even those of one fold.
    void aCopyOfARowFarDownScoresTheSame()
    {
        constexpr int rows = 45'000;
        constexpr int period = 100;
        Problem problem(rows);
        for (int row = labelledCount + period; row < rows; ++row) {
            std::ranges::copy(problem.features.row(row - period), problem.features.row(row).begin());
            problem.ids[row] = problem.ids[row - period];
        }
        const auto trees = problem.grown(4);
        const std::vector<float> logits = trees->logits();
        const Matrix parts = trees->contributions();
        QVERIFY(logits[rows - 1] != 0 && parts(rows - 1, 0) != 0);
        for (int row = labelledCount + period; row < rows; ++row)
            QVERIFY(logits[row] == logits[row - period] &&
                    std::ranges::equal(parts.row(row), parts.row(row - period)));
    }

    void aRisingColumnNeverLowersAScore()
    {
        // The unlabelled rows differ only in column 1, where more speaks for honesty at first.
        Problem problem;
        for (Label& label : problem.taught)
            label.abusive = label.abusive || problem.features(label.entity, 1) > 0.7F;
        for (int row = labelledCount; row < problem.features.rows; ++row)
            std::ranges::copy(std::array{0.2F, static_cast<float>(row - labelledCount) / 100, 0.5F, 0.0F},
                              problem.features.row(row).begin());
        for (const bool rises : {false, true}) {
            problem.options.rising[1] = rises;
            const std::vector<float> logits = problem.grown(20)->logits();
            QCOMPARE(std::is_sorted(logits.begin() + labelledCount, logits.end()), rises);
            QCOMPARE_GT(logits.back(), logits[labelledCount + 50] + 1);
        }
    }

    void aFoldMayLearnFromOneClassOnly()
    {
        Problem problem;
        for (Label& label : problem.taught)
            label.abusive = label.entity == 0;
        const std::vector<float> logits = problem.grown(10)->logits();
        QVERIFY(std::ranges::all_of(logits, [](float logit) { return std::isfinite(logit); }));
        QCOMPARE_LT(logits[0], -2.0F);
    }

    void aFoldWithNothingToLearnFromGivesEvenOdds()
    {
        Problem problem;
        std::erase_if(problem.taught, [&](const Label& label) { return problem.foldOf(label.entity) != 0; });
        const auto trees = problem.grown(10);
        const std::vector<float> logits = trees->logits();
        for (const Label& label : problem.taught)
            QCOMPARE(logits[label.entity], 0.0F);
        QCOMPARE_GT(aucOf(logits, std::span(problem.watched).subspan(taughtCount)), 0.8);
        QCOMPARE(trees->contributions()(problem.taught[0].entity, 0), 0.0F);
    }

    void foldsMayHoldNoRows()
    {
        const Problem problem(1);
        const auto trees = problem.grown(2);
        QCOMPARE(trees->logits(), std::vector{0.0F});
        QVERIFY(trees->contributions() == Matrix(1, 4));
    }
};

const Suite<BoostingTest> suite;

} // namespace boosting_test

#include "BoostingTest.moc"
