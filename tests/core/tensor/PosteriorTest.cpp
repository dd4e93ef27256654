#include "core/tensor/Posterior.h"
#include "core/base/Random.h"
#include "core/base/Sequences.h"
#include "tests/support/Suite.h"

#include <rapidcheck.h>

namespace posterior_test {

using namespace lockstep;

class PosteriorTest : public QObject {
    Q_OBJECT

private slots:
    void oneDrawIsItsOwnMeanAndInterval()
    {
        const std::vector draw{3.0F, -1.0F};
        ScorePosterior posterior;
        QVERIFY(posterior.mean().empty());
        posterior.add(draw);
        QVERIFY(!posterior.mean().empty());
        QCOMPARE(posterior.mean(), draw);
        QCOMPARE(posterior.interval().low, draw);
        QCOMPARE(posterior.interval().high, draw);
    }

    void aShortChainGivesExactQuantilesInAnyOrder()
    {
        QVERIFY(rc::check([] {
            const int last = *rc::gen::resize(100, rc::gen::inRange(0, ScorePosterior::mostKept));
            std::vector<int> draws = indicesUpTo(last + 1);
            RandomStream(RandomKey(*rc::gen::arbitrary<std::uint64_t>())).shuffle(draws);
            ScorePosterior posterior;
            for (const int draw : draws)
                posterior.add({static_cast<float>(draw), static_cast<float>(-draw)});
            const ScorePosterior::Interval interval = posterior.interval();
            RC_ASSERT(std::abs(posterior.mean()[0] - 0.5 * last) < 1e-3);
            RC_ASSERT(std::abs(interval.low[0] - 0.05 * last) < 1e-4);
            RC_ASSERT(std::abs(interval.high[0] - 0.95 * last) < 1e-4);
            RC_ASSERT(std::abs(interval.low[1] + 0.95 * last) < 1e-4);
        }));
    }

    /// Each draw is its own number, so the interval shows which were kept.
    void aLongChainIsThinnedEvenlyAndAveragedWhole()
    {
        ScorePosterior posterior;
        for (int draw = 0; draw < 4200; ++draw) {
            posterior.add({static_cast<float>(draw)});
            int stride = 1;
            while (draw / stride >= ScorePosterior::mostKept)
                stride *= 2;
            const int lastKept = draw - draw % stride;
            const ScorePosterior::Interval interval = posterior.interval();
            QCOMPARE_LT(std::abs(interval.low[0] - 0.05 * lastKept), 1e-3);
            QCOMPARE_LT(std::abs(interval.high[0] - 0.95 * lastKept), 1e-3);
            QCOMPARE_LT(std::abs(posterior.mean()[0] - 0.5 * draw), 1e-3);
        }
    }

    void theMeanOfALongChainDoesNotDrift()
    {
        constexpr int count = 200'000;
        RandomStream random{RandomKey(1)};
        RunningMean mean;
        double sum = 0;
        for (int index = 0; index < count; ++index) {
            const std::vector draw{random.uniform(4, 8)};
            mean.add(draw);
            sum += draw[0];
        }
        QCOMPARE_LT(std::abs(mean.value()[0] - sum / count), 1e-3);
    }
};

const Suite<PosteriorTest> suite;

} // namespace posterior_test

#include "PosteriorTest.moc"
