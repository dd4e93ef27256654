#include "Campaigns.h"
#include "core/base/Parallel.h"
#include "core/casework/Core.h"
#include "core/sample/Marketplace.h"
#include "core/wording/EntityWords.h"
#include "tests/support/Recovery.h"
#include "tests/support/Suite.h"
#include "tests/support/Support.h"

namespace rings_test {

using namespace lockstep;

class RingsTest : public QObject {
    Q_OBJECT

private slots:
    void findsExactlyThePlantedGroup_data()
    {
        QTest::addColumn<int>("stars");
        QTest::addColumn<int>("daysBetweenProducts");
        QTest::newRow("praise") << 5 << 0;
        QTest::newRow("attack") << 1 << 0;
        QTest::newRow("staggered over a year") << 5 << 70;
    }

    void findsExactlyThePlantedGroup()
    {
        QFETCH(const int, stars);
        QFETCH(const int, daysBetweenProducts);
        const ReviewLog log =
            logOf(with(crowd(), {.stars = stars, .daysBetweenProducts = daysBetweenProducts}));
        const std::vector<Ring> rings = findRings(log);
        QCOMPARE(rings.size(), 1U);
        QCOMPARE(bestMatch(log, rings, names("x", 12)).f1, 1.0);
        QCOMPARE(rings[0].polarity, stars == 5 ? Polarity::Praise : Polarity::Attack);
        QCOMPARE(rings[0].campaign.size(), 6U);
        QCOMPARE(rings[0].reviews.size(), 72U);
        QCOMPARE(rings[0].proposers, std::vector<std::string>{"lockstep"});
    }

    void keepsTwoRingsApartThatShareAProduct()
    {
        const ReviewLog log =
            logOf(with(with(crowd(), {.accounts = 20}), {.prefix = "y", .firstProduct = 5}));
        const std::vector<Ring> rings = findRings(log);
        QCOMPARE(rings.size(), 2U);
        QCOMPARE(bestMatch(log, std::span(rings).first(1), names("x", 20)).f1, 1.0);
        QCOMPARE(bestMatch(log, std::span(rings).last(1), names("y", 12)).f1, 1.0);
    }

    void oneOffAccountsDoNotRaiseTheCostOfNamingMembers()
    {
        // They write years later, so chance around the ring is the same with and without them.
        Reviews reviews = with(crowd(), {});
        const double alone = findRings(logOf(reviews)).at(0).score;
        for (int account = 0; account < 30'000; ++account)
            reviews.push_back(
                {"once" + std::to_string(account), "q" + std::to_string(account % 500), 5, 5000});
        const double dearerSlots = 6 * std::log(6.0);
        QCOMPARE_GT(findRings(logOf(reviews)).at(0).score, alone - dearerSlots - 5);
    }

    void aLaunchIsNoRing()
    {
        QVERIFY(findRings(logOf(with(crowd(), {.accounts = 80, .products = 1}))).empty());
    }

    void withoutDatesASharedTasteIsNoRing()
    {
        Reviews reviews = with(crowd(30'000), {.firstProduct = 300});
        RandomStream random{RandomKey(3)};
        for (int account = 0; account < 150; ++account)
            for (int i = 0; i < 10; ++i)
                reviews.push_back(
                    {"fan" + std::to_string(account), i < 5 ? "jazz" + std::to_string(random.below(30))
                                                            : "p" + std::to_string(random.below(200))});
        const ReviewLog log = undatedLogOf(reviews);
        const std::vector<Ring> rings = findRings(log);
        QCOMPARE(rings.size(), 1U);
        QCOMPARE(bestMatch(log, rings, names("x", 12)).f1, 1.0);
    }

    void honestMarketplacesHaveNoRings()
    {
        for (const std::uint64_t seed : {1, 2, 3, 4})
            QVERIFY(findRings(*generateMarketplace({15'000, seed, false}).dataset.log).empty());
    }

    void recoversMostRingsOfAMarketplace()
    {
        const Marketplace marketplace = generateMarketplace({.seed = 5});
        const ReviewLog& log = *marketplace.dataset.log;
        const std::vector<Ring> rings = findRings(log);
        const auto recovered = std::ranges::count_if(marketplace.truth, [&](const PlantedRing& ring) {
            return bestMatch(log, rings, ring.reviewers).f1 >= 0.8;
        });
        QCOMPARE_GE(countOf(marketplace.truth), 5);
        QCOMPARE_GE(recovered, countOf(marketplace.truth) - 1);
        QCOMPARE_LE(rings.size(), marketplace.truth.size());
        QVERIFY(std::ranges::is_sorted(rings, std::greater(), &Ring::score));

        setThreadCount(1);
        const std::vector<Ring> onOneThread = findRings(log);
        setThreadCount(0);
        QVERIFY(onOneThread == rings);
    }

    void aRepeatedProposalOnlyAddsItsProposer()
    {
        const ReviewLog log = logOf(with(crowd(), {}));
        const Activity activity(log);
        const ChanceModel chance(activity);
        RingSearch search(activity, chance);
        for (const auto& [proposer, first] : {std::pair{"a", 0}, {"b", 6}}) {
            Proposal proposal;
            for (int i = first; i < first + 4; ++i)
                proposal.reviewers.push_back(log.find(Kind::Reviewer, "x" + std::to_string(i)).value().index);
            search.consider(proposer, {proposal}, {});
        }
        QCOMPARE(search.patterns().rings.size(), 1U);
        QCOMPARE(search.patterns().rings[0].members.size(), 12U);
        QCOMPARE(search.patterns().rings[0].proposers, (std::vector<std::string>{"a", "b"}));
    }

    void reasonsGiveTheCounts()
    {
        const FindingsIndex findings = findingsIndexOf(logOf(with(crowd(), {})));
        VERIFY_CONTAINS(
            reasonsFor(findings, Kind::Seller, "s0"),
            "12 accounts of ring 1 gave 5 stars to 2 of its 2 products between 28 Oct and 1 Nov 1970. "
            "The ring did the same to 2 other sellers. The ring wrote 24 of its");
        VERIFY_CONTAINS(reasonsFor(findings, Kind::Reviewer, "x3"),
                        "With 11 other accounts in ring 1, it gave 5 stars to 6 products");
        QCOMPARE(reasonsFor(findings, Kind::Seller, "s50"), "It is in no ring, and nothing else stands out.");
    }

    void theVictimOfAnAttackIsATarget()
    {
        const FindingsIndex findings = findingsIndexOf(logOf(with(crowd(), {.stars = 1})));
        VERIFY_CONTAINS(reasonsFor(findings, Kind::Seller, "s0"), "a target, not a culprit");
        QVERIFY(!findings.mainInvolvement(findings.log().find(Kind::Reviewer, "x0").value())->isTarget);
    }

    void everyCoreHoldsItsEntityAndOnlyItsOwnEdges()
    {
        const FindingsIndex findings = findingsIndexOf(logOf(with(crowd(1500), {})));
        const ReviewLog& log = findings.log();
        for (int node = 0; node < log.nodeCount(); node += 7) {
            const Entity entity = log.entityOf(node);
            const Core core = coreAround(findings, entity);
            QCOMPARE(std::ranges::count(core.entities[entity.kind], entity.index), 1);
            QCOMPARE(core.group != nullptr, findings.mainInvolvement(entity) != nullptr);
            for (const Kind kind : allKinds)
                QVERIFY(std::ranges::is_permutation(core.entities[kind],
                                                    distinctValues(log.column(kind), core.reviews)));
        }
    }
};

const Suite<RingsTest> suite;

} // namespace rings_test

#include "RingsTest.moc"
