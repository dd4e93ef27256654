#include "core/eval/Auc.h"
#include "core/base/Random.h"
#include "core/base/Sequences.h"
#include "tests/support/Suite.h"

#include <rapidcheck.h>

#include <cmath>

namespace auc_test {

using namespace lockstep;

class AucTest : public QObject {
    Q_OBJECT

private slots:
    void equalsTheShareOfPairsWon()
    {
        QVERIFY(rc::check([] {
            // Few values, so that ties are common.
            const auto score = rc::gen::element(-INFINITY, -1.0F, -0.0F, 0.0F, 0.5F, 2.0F, INFINITY);
            const auto scores = *rc::gen::nonEmpty(rc::gen::container<std::vector<float>>(score));
            const auto indices = rc::gen::nonEmpty(
                rc::gen::container<std::vector<int>>(rc::gen::inRange(0, static_cast<int>(scores.size()))));
            const std::vector<int> positives = *indices;
            const std::vector<int> negatives = *indices;

            double wins = 0;
            double pairs = 0;
            for (const int positive : positives) {
                for (const int negative : negatives) {
                    wins += scores[positive] > scores[negative] ? 1 : 0;
                    wins += scores[positive] == scores[negative] ? 0.5 : 0;
                    ++pairs;
                }
            }
            RC_ASSERT(std::abs(areaUnderRoc(scores, positives, negatives) - wins / pairs) < 1e-12);
        }));
    }

    void countsMorePairsThanAnIntHolds()
    {
        const std::vector scores{1.0F, 0.0F};
        QCOMPARE(areaUnderRoc(scores, std::vector(70'000, 0), std::vector(70'000, 1)), 1.0);
    }

    void isUndefinedWithoutBothClassesOrWithAnUnscoredOne()
    {
        const std::vector scores{1.0F, 0.0F, NAN};
        const auto auc = [&](const std::vector<int>& positives, const std::vector<int>& negatives) {
            return areaUnderRoc(scores, positives, negatives);
        };
        QCOMPARE(auc({0}, {1}), 1.0);
        QVERIFY(std::isnan(auc({}, {1})));
        QVERIFY(std::isnan(auc({0}, {})));
        QVERIFY(std::isnan(auc({0, 2}, {1})));
        QVERIFY(std::isnan(auc({0}, {1, 2})));
    }

    void theStandardErrorAtChanceIsThatOfMannAndWhitney()
    {
        QVERIFY(rc::check([] {
            const int m = *rc::gen::inRange(1, 1'000'000);
            const int n = *rc::gen::inRange(1, 1'000'000);
            RC_ASSERT(std::abs(aucStandardError(0.5, m, n) - std::sqrt((m + n + 1.0) / 12 / m / n)) < 1e-12);
            RC_ASSERT(aucStandardError(0, m, n) == 0);
            RC_ASSERT(aucStandardError(1, m, n) == 0);
        }));
    }

    /// Hanley and McNeil's formula is exact where the scores of both classes are exponential.
    void theStandardErrorIsTheSpreadOverSamples()
    {
        constexpr int samples = 20'000;
        constexpr double auc = 0.8;
        RandomStream random{RandomKey(1)};
        for (const auto& [m, n] : {std::pair{5, 40}, {40, 5}}) {
            const std::vector<int> all = indicesUpTo(m + n);
            std::vector<float> scores(all.size());
            double squares = 0;
            for (int sample = 0; sample < samples; ++sample) {
                for (const int index : all)
                    scores[index] = static_cast<float>(random.exponential() * (index < m ? auc : 1 - auc));
                squares +=
                    std::pow(areaUnderRoc(scores, std::span(all).first(m), std::span(all).last(n)) - auc, 2);
            }
            QCOMPARE_LT(std::abs(aucStandardError(auc, m, n) / std::sqrt(squares / samples) - 1), 0.02);
        }
    }
};

const Suite<AucTest> suite;

} // namespace auc_test

#include "AucTest.moc"
