#include "core/log/Activity.h"
#include "core/log/Bursts.h"
#include "tests/support/Logs.h"
#include "tests/support/Suite.h"

#include <rapidcheck.h>

namespace crowds_test {

using namespace lockstep;

namespace {

struct Wave {
    std::string product;
    int day = 0;
    int reviews = 40;
    int stars = 5;
    bool byOneOffs = false;
    int days = 5;
};

/// Each of the products a to e is praised every fourth day for two years, by 300 accounts and a few one-offs.
ReviewLog marketWith(const std::vector<Wave>& waves)
{
    std::vector<DatedReview> reviews;
    for (int day = 0; day < 730; day += 4)
        for (const std::string product : {"a", "b", "c", "d", "e"})
            reviews.push_back(
                {std::format("u{}", day % 40 == 0 ? 1000 + reviews.size() : reviews.size() % 299), product, 5,
                 day});
    // The customers of a sale have each reviewed something before.
    for (const Wave& wave : waves)
        for (int i = 0; i < wave.reviews; ++i) {
            const std::string account = std::format("w{}", reviews.size());
            reviews.push_back({account, wave.product, wave.stars, wave.day + i % wave.days});
            if (!wave.byOneOffs)
                reviews.push_back({account, "earlier", 3, i * 730 / wave.reviews});
        }
    return logOf(reviews);
}

bool covers(const Burst& burst, int day)
{
    return burst.firstDay <= day && burst.lastDay >= day + 4;
}

} // namespace

class CrowdsTest : public QObject {
    Q_OBJECT

private slots:
    void aSteadyMarketHasNone() { QVERIFY(findCrowds(Activity(marketWith({}))).empty()); }

    void aProductMayHaveSeveralAndItsSellerKeepsTheStrongest()
    {
        const ReviewLog log = marketWith({{"c", 100}, {"c", 350, 90}, {"c", 600}});
        const std::vector<Crowd> crowds = findCrowds(Activity(log));
        QCOMPARE(crowds.size(), 3U);
        for (int day = 100; const Crowd& crowd : crowds) {
            QCOMPARE(log.productIds[crowd.burst.product], "c");
            QVERIFY(covers(crowd.burst, day));
            day += 250;
        }
        QVERIFY(strongestBursts(crowds) == std::vector{crowds[1].burst});
    }

    void anAttackIsACrowdButRaisesNoSeller()
    {
        const ReviewLog log = marketWith({{"b", 300, 40, 1}, {"d", 300, 40, 3}});
        const std::vector<Crowd> crowds = findCrowds(Activity(log));
        QCOMPARE(crowds.size(), 1U);
        QCOMPARE(Activity::polarityOf(crowds[0].track), Polarity::Attack);
        QCOMPARE(crowds[0].burst.reviews, 40);
        QVERIFY(strongestBursts(crowds).empty());
    }

    void oneReviewAccountsOutrankAnEqualSale()
    {
        const ReviewLog log = marketWith({{"a", 300, 60}, {"b", 300, 60, 5, true}});
        const std::vector<Burst> bursts = strongestBursts(findCrowds(Activity(log)));
        QCOMPARE(bursts.size(), 2U);
        const Burst& sale = bursts[0];
        const Burst& bought = bursts[1];
        QCOMPARE(bought.reviews, sale.reviews);
        QCOMPARE(bought.oneOffs, sale.oneOffs + 60);
        QCOMPARE_GT(bought.oneOffs, 3 * bought.expectedOneOffs);
        QCOMPARE_GT(bought.evidence, 2 * sale.evidence);
    }

    void thereAreNoneWithoutDates()
    {
        ReviewLog log = marketWith({{"c", 100}});
        log.time.clear();
        QVERIFY(findCrowds(Activity(log)).empty());
    }

    void noTwoOverlapAndEachHoldsExactlyItsVisits()
    {
        QVERIFY(rc::check([] {
            std::vector<Wave> waves{{"e", 400, 80}};
            waves.resize(*rc::gen::inRange(2, 8));
            for (Wave& wave : std::span(waves).subspan(1))
                wave = {*rc::gen::element<std::string>("a", "b"),
                        *rc::gen::inRange(200, 320),
                        *rc::gen::inRange(20, 150),
                        *rc::gen::element(1, 5),
                        *rc::gen::arbitrary<bool>(),
                        *rc::gen::inRange(1, 60)};
            const ReviewLog log = marketWith(waves);
            const Activity activity(log);
            const std::vector<Crowd> crowds = findCrowds(activity);
            RC_ASSERT(!crowds.empty());
            for (int firstFree = 0; const auto& [burst, track, firstVisit] : crowds) {
                const auto visits = activity.visitsOn(track, burst.firstDay, burst.lastDay);
                RC_ASSERT(firstVisit >= firstFree);
                RC_ASSERT(firstVisit == visits.data() - activity.visits().data());
                RC_ASSERT(burst.reviews == countOf(visits));
                RC_ASSERT(burst.lastDay - burst.firstDay < 21);
                RC_ASSERT(burst.reviews > burst.expected);
                firstFree = firstVisit + burst.reviews;
            }
        }));
    }
};

const Suite<CrowdsTest> suite;

} // namespace crowds_test

#include "CrowdsTest.moc"
