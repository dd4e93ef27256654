#include "core/eval/Retrieval.h"
#include "core/base/Sequences.h"
#include "tests/support/Suite.h"

#include <rapidcheck.h>

#include <cfloat>
#include <cmath>

namespace retrieval_test {

using namespace lockstep;

namespace {

/// Few, so that ties are common. Two are neighbouring floats, and the sum of two overflows.
const std::vector<float> levels{-FLT_MAX, -1, -0.0F, 0, 1, 1 + FLT_EPSILON, 2, 0.75F * FLT_MAX, FLT_MAX};

/// Some scores are in neither list.
struct Sample {
    std::vector<float> scores = *rc::gen::container<std::vector<float>>(rc::gen::elementOf(levels));
    std::vector<int> positives;
    std::vector<int> negatives;

    Sample()
    {
        for (int index = 0; index < countOf(scores); ++index)
            if (const int part = *rc::gen::element(0, 1, 2); part < 2)
                (part == 0 ? positives : negatives).push_back(index);
    }

    /// The positives and the negatives that score at least so much.
    std::pair<double, double> from(double least) const
    {
        std::pair<double, double> counts;
        for (const int index : positives)
            counts.first += scores[index] >= least ? 1 : 0;
        for (const int index : negatives)
            counts.second += scores[index] >= least ? 1 : 0;
        return counts;
    }

    std::pair<double, double> above(double threshold) const
    {
        return from(std::nextafter(threshold, INFINITY));
    }

    double f1Of(std::pair<double, double> counts) const
    {
        const double missed = countOf(positives) - counts.first;
        return counts.first / (counts.first + (counts.second + missed) / 2);
    }
};

} // namespace

class RetrievalTest : public QObject {
    Q_OBJECT

private slots:
    void aTieAcrossTheCutCountsInProportion()
    {
        const std::vector<float> scores{9, 5, 5, 5, 5, 1};
        const auto recall = [&](int k) {
            return recallAt(k, scores, std::array{0, 1}, std::array{2, 3, 4, 5});
        };
        QCOMPARE(recall(1), 0.5);
        QCOMPARE(recall(3), 0.75);
        QCOMPARE(recall(5), 1.0);
        QCOMPARE(recall(99), 1.0);
    }

    void aWorkedExample()
    {
        const std::vector scores{9.0F, 7.0F, 7.0F, 4.0F, 3.0F, 2.0F, 1.0F};
        const std::vector positives{0, 1, 6};
        const std::vector negatives{2, 3, 4, 5};
        QCOMPARE(averagePrecision(scores, positives, negatives), (1 + 2.0 / 3 + 3.0 / 7) / 3);
        QCOMPARE(bestThreshold(scores, positives, negatives), 5.5F);
        QCOMPARE(retrieveAbove(3, scores, positives, negatives).precision, 0.5);
        QCOMPARE(retrieveAbove(3, scores, positives, negatives).recall, 2.0 / 3);
    }

    void withoutLabelsNothingIsRetrieved()
    {
        const std::vector scores{1.0F};
        QVERIFY(std::isnan(averagePrecision(scores, {}, {})));
        const Retrieval retrieval = retrieveAbove(bestThreshold(scores, {}, {}), scores, {}, {});
        QCOMPARE(retrieval.precision, 0.0);
        QCOMPARE(retrieval.recall, 0.0);
    }

    void averagePrecisionIsTheMeanOverThePositives()
    {
        QVERIFY(rc::check([] {
            const Sample sample;
            double sum = 0;
            for (const int positive : sample.positives) {
                const auto [right, wrong] = sample.from(sample.scores[positive]);
                sum += right / (right + wrong);
            }
            const double actual = averagePrecision(sample.scores, sample.positives, sample.negatives);
            if (sample.positives.empty())
                RC_ASSERT(std::isnan(actual));
            else
                RC_ASSERT(std::abs(actual - sum / countOf(sample.positives)) < 1e-12);
        }));
    }

    void retrievesWhatIsStrictlyAbove()
    {
        QVERIFY(rc::check([] {
            const Sample sample;
            const float threshold = *rc::gen::elementOf(levels);
            const auto [right, wrong] = sample.above(threshold);
            const Retrieval actual =
                retrieveAbove(threshold, sample.scores, sample.positives, sample.negatives);
            RC_ASSERT(actual.precision == right / std::max(right + wrong, 1.0));
            RC_ASSERT(actual.recall == right / std::max(countOf(sample.positives), 1));
        }));
    }

    void noCutBeatsTheBestThreshold()
    {
        QVERIFY(rc::check([] {
            const Sample sample;
            RC_PRE(!sample.positives.empty());
            double best = 0;
            for (const float level : levels)
                best = std::max(best, sample.f1Of(sample.from(level)));
            const float threshold = bestThreshold(sample.scores, sample.positives, sample.negatives);
            RC_ASSERT(std::abs(sample.f1Of(sample.above(threshold)) - best) < 1e-12);
        }));
    }

    void theThresholdPartsNeighbouringFloats()
    {
        for (const float low : {1.0F, 1 + FLT_EPSILON, 0.0F}) {
            const std::vector scores{std::nextafter(low, INFINITY), low};
            QVERIFY(bestThreshold(scores, std::vector{0}, std::vector{1}) == low);
        }
    }
};

const Suite<RetrievalTest> suite;

} // namespace retrieval_test

#include "RetrievalTest.moc"
