#include "Campaigns.h"
#include "core/evidence/timing/CrowdSeeds.h"
#include "tests/support/Recovery.h"
#include "tests/support/Suite.h"

#include <rapidcheck.h>

namespace hard_rings_test {

using namespace lockstep;

namespace {

/// 300 accounts that each take 3 of 40 jobs over a year, so that two of them seldom meet twice.
Reviews withPool(Reviews reviews)
{
    RandomStream random{RandomKey(5)};
    std::vector<int> products = indicesUpTo(40);
    for (const std::string& account : names("x", 300)) {
        random.shuffle(products);
        for (const int product : std::span(products).first(3))
            reviews.push_back(reviewOf(account, product, 5, 200 + 8 * product + random.below(14)));
    }
    return reviews;
}

/// The products of the ring whose members are exactly these accounts, if there is one.
QStringList productsOf(const ReviewLog& log, std::span<const Ring> rings,
                       const std::vector<std::string>& accounts)
{
    QStringList products;
    if (const Match match = bestMatch(log, rings, accounts); match.f1 == 1)
        for (const int product : rings[match.ring].distinct(log.product))
            products.append(QString::fromStdString(log.productIds[product]));
    return products;
}

} // namespace

class HardRingsTest : public QObject {
    Q_OBJECT

private slots:
    void recoversADripOverAYear()
    {
        Reviews reviews = crowd();
        RandomStream random{RandomKey(5)};
        for (const std::string& account : names("x", 25))
            for (int product = 0; product < 8; ++product)
                if (random.chance(0.8))
                    reviews.push_back(reviewOf(account, product, 5, 200 + random.below(365)));
        const ReviewLog log = logOf(reviews);
        const std::vector<Ring> rings = findRings(log);
        QCOMPARE(rings.size(), 1U);
        QCOMPARE_GE(bestMatch(log, rings, names("x", 25)).f1, 0.95);
        QCOMPARE(rings[0].campaign.size(), 8U);
        for (const Slot& slot : rings[0].campaign)
            QCOMPARE_GT(slot.lastDay - slot.firstDay, campaignDays);
    }

    void recoversALargePoolOfRarelyUsedAccounts()
    {
        const ReviewLog log = logOf(withPool(crowd(20'000)));
        const std::vector<Ring> rings = findRings(log);
        QCOMPARE(rings.size(), 1U);
        QCOMPARE_GE(bestMatch(log, rings, names("x", 300)).f1, 0.9);
    }

    void burstsThatShareReviewersAreSeedEnoughForAPool()
    {
        const ReviewLog log = logOf(withPool(crowd(20'000)));
        const Activity activity(log);
        const ChanceModel chance(activity);
        const std::vector<Proposal> seeds = findCrowdSeeds(activity, chance, findCrowds(activity), {});
        QVERIFY(!seeds.empty());
        QCOMPARE(seeds[0].kind, SeedKind::Crowds);
        RingSearch search(activity, chance);
        search.consider("bursts", seeds, {});
        QCOMPARE_GE(bestMatch(log, search.patterns().rings, names("x", 300)).f1, 0.9);
    }

    void burstsOfStrangersGiveNoSeeds()
    {
        Reviews reviews = crowd();
        for (int sale = 0; sale < 8; ++sale)
            reviews = with(reviews, {.prefix = "u",
                                     .accounts = 30,
                                     .firstAccount = 30 * sale,
                                     .firstProduct = sale,
                                     .products = 1});
        const ReviewLog log = logOf(reviews);
        const Activity activity(log);
        const std::vector<Crowd> crowds = findCrowds(activity);
        QCOMPARE(crowds.size(), 8U);
        QVERIFY(findCrowdSeeds(activity, ChanceModel(activity), crowds, {}).empty());
    }

    void ringsThatShareAccountsStayApart()
    {
        const ReviewLog log = logOf(
            with(with(crowd(), {.accounts = 21}),
                 {.accounts = 21, .firstAccount = 14, .firstProduct = 20, .products = 5, .firstDay = 350}));
        const std::vector<Ring> rings = findRings(log);
        QCOMPARE(rings.size(), 2U);
        QCOMPARE(productsOf(log, rings, names("x", 21)), (QStringList{"p0", "p1", "p2", "p3", "p4", "p5"}));
        QCOMPARE(productsOf(log, rings, names("x", 21, 14)),
                 (QStringList{"p20", "p21", "p22", "p23", "p24"}));
    }

    void ringsThatShareAllTheirSellersStayApart()
    {
        const ReviewLog log = logOf(with(with(crowd(), {.accounts = 20}), {.prefix = "y", .firstDay = 350}));
        const std::vector<Ring> rings = findRings(log);
        QCOMPARE(rings.size(), 2U);
        const QStringList products{"p0", "p1", "p2", "p3", "p4", "p5"};
        QCOMPARE(productsOf(log, rings, names("x", 20)), products);
        QCOMPARE(productsOf(log, rings, names("y", 12)), products);
    }

    void accountsThatPraiseSomeAndAttackOthersAreTwoRings()
    {
        const FindingsIndex findings =
            findingsIndexOf(logOf(with(with(crowd(), {}), {.firstProduct = 20, .products = 4, .stars = 1})));
        const std::vector<Ring>& rings = findings.values().rings;
        QCOMPARE(rings.size(), 2U);
        QCOMPARE(rings[0].kindName(), "praise");
        QCOMPARE(rings[1].kindName(), "attack");
        QCOMPARE(productsOf(findings.log(), std::span(rings).first(1), names("x", 12)).size(), 6);
        QCOMPARE(productsOf(findings.log(), std::span(rings).last(1), names("x", 12)),
                 (QStringList{"p20", "p21", "p22", "p23"}));
        QCOMPARE(findings.flaggedCount(Kind::Seller), 3);
        QVERIFY(!findings.isFlagged(entityIn(findings.log(), Kind::Seller, "s10")));
    }

    void aProductOnWhichAFewOfARingMeetIsNoTarget()
    {
        const Reviews ring = with(crowd(), {.accounts = 30});
        for (const int accounts : {4, 20}) {
            const ReviewLog log = logOf(
                with(ring, {.accounts = accounts, .firstProduct = 300, .products = 1, .firstDay = 400}));
            QCOMPARE(productsOf(log, findRings(log), names("x", 30)).size(), accounts == 20 ? 7 : 6);
        }
    }

    void aCampaignOnTwoProductsIsARing()
    {
        const ReviewLog log = logOf(with(crowd(), {.accounts = 25, .firstProduct = 1, .products = 2}));
        const std::vector<Ring> rings = findRings(log);
        QCOMPARE(rings.size(), 1U);
        QCOMPARE(productsOf(log, rings, names("x", 25)), (QStringList{"p1", "p2"}));
    }

    void aBurstOnOneProductIsNeverARingEvenIfProposed()
    {
        const Reviews market = crowd(1500);
        QVERIFY(rc::check([&] {
            const Campaign burst{.prefix = *rc::gen::element<std::string>("x", "u"),
                                 .accounts = *rc::gen::inRange(4, 200),
                                 .firstProduct = *rc::gen::inRange(0, 200),
                                 .products = 1,
                                 .stars = *rc::gen::element(1, 5),
                                 .firstDay = *rc::gen::inRange(0, 725)};
            const ReviewLog log = logOf(with(market, burst));
            RC_ASSERT(findRings(log).empty());

            Proposal everyone;
            for (const std::string& account : names(burst.prefix, burst.accounts))
                everyone.reviewers.push_back(entityIn(log, Kind::Reviewer, account).index);
            const Activity activity(log);
            const ChanceModel chance(activity);
            RingSearch search(activity, chance);
            search.consider("a model", {everyone}, {});
            RC_ASSERT(search.patterns().rings.empty());
        }));
    }
};

const Suite<HardRingsTest> suite;

} // namespace hard_rings_test

#include "HardRingsTest.moc"
