#include "core/project/ChanceTail.h"

#include "core/base/Random.h"
#include "tests/support/Suite.h"

#include <rapidcheck.h>

#include <algorithm>

namespace chance_tail_test {

using namespace lockstep;

namespace {

/// What a search finds by chance: scores that thin out exponentially from −40.
std::vector<double> chanceScores(int count, double meanExcess, RandomStream& random)
{
    std::vector<double> scores(count);
    for (double& score : scores)
        score = -40 + meanExcess * random.exponential();
    return scores;
}

} // namespace

class ChanceTailTest : public QObject {
    Q_OBJECT

private slots:
    void followsItsFormula()
    {
        const ChanceTail tail = ChanceTail::fittedTo(std::vector<double>{-500, -20, -16, -8, 10, 900});
        QCOMPARE(tail, (ChanceTail{-20, 2, 16}));
        QCOMPARE(tail.falseRings(20), 3.0 / 1024); // 3 · (1 + 40 / (16 + 24))^−(2 + 8)
    }

    void falseRingsStayUnderOneAtAnySize_data()
    {
        QTest::addColumn<int>("groups");
        QTest::addColumn<double>("meanExcess");
        QTest::newRow("small") << 100 << 5.0;
        QTest::newRow("large") << 10'000 << 5.0;
        QTest::newRow("huge") << 50'000 << 4.0;
        QTest::newRow("poorly modelled") << 1'000 << 8.0;
    }

    void falseRingsStayUnderOneAtAnySize()
    {
        QFETCH(const int, groups);
        QFETCH(const double, meanExcess);
        constexpr int logs = 200;
        RandomStream random{RandomKey(1)};
        double reported = 0;
        for (int log = 0; log < logs; ++log) {
            const std::vector<double> scores = chanceScores(groups, meanExcess, random);
            const ChanceTail tail = ChanceTail::fittedTo(scores);
            for (const double score : scores)
                reported += tail.isBeyondChance(score) ? 1 : 0;
        }
        QCOMPARE_LT(reported / logs, 1);
    }

    void realRingsDoNotRaiseTheBar()
    {
        RandomStream random{RandomKey(1)};
        std::vector<double> scores = chanceScores(1000, 5, random);
        const ChanceTail honest = ChanceTail::fittedTo(scores);
        scores.insert(scores.end(), 200, 150);
        QCOMPARE(ChanceTail::fittedTo(scores), honest);
        QVERIFY(honest.isBeyondChance(150));
    }

    void aHigherScoreIsNeverLikelier()
    {
        QVERIFY(rc::check([] {
            const auto anyScore = rc::gen::cast<double>(rc::gen::inRange(-60, 200));
            const ChanceTail tail = ChanceTail::fittedTo(*rc::gen::container<std::vector<double>>(anyScore));
            const double score = *anyScore;
            RC_ASSERT(tail.falseRings(score + 1) <= tail.falseRings(score));
            RC_ASSERT(tail.falseRings(score) > 0);
            RC_ASSERT(!tail.isBeyondChance(leastRingScore - 0.01));
        }));
    }
};

const Suite<ChanceTailTest> suite;

} // namespace chance_tail_test

#include "ChanceTailTest.moc"
