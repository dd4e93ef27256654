#include "core/sample/Marketplace.h"
#include "tests/support/Suite.h"
#include "tests/support/Support.h"

#include <rapidcheck.h>

#include <set>

namespace tactics_test {

using namespace lockstep;
using Names = std::vector<std::string>;

namespace {

Marketplace marketWith(const Names& tactics)
{
    return generateMarketplace({.reviews = 10'000, .tactics = tacticsNamed(tactics)});
}

int sharedCount(const Names& some, const Names& others)
{
    return static_cast<int>(std::ranges::count_if(
        some, [&](const std::string& id) { return std::ranges::count(others, id) > 0; }));
}

/// For each of a ring's accounts, all that it wrote.
std::map<int, std::vector<int>> reviewsByAccount(const ReviewLog& log, const PlantedRing& ring)
{
    const std::set<std::string> accounts(ring.reviewers.begin(), ring.reviewers.end());
    std::map<int, std::vector<int>> reviews;
    for (int review = 0; review < log.size(); ++review)
        if (accounts.contains(log.reviewerIds[log.reviewer[review]]))
            reviews[log.reviewer[review]].push_back(review);
    return reviews;
}

std::multiset<std::string> undatedReviews(const ReviewLog& log)
{
    std::multiset<std::string> reviews;
    for (int review = 0; review < log.size(); ++review)
        reviews.insert(log.reviewerIds[log.reviewer[review]] + log.productIds[log.product[review]] +
                       std::to_string(log.wholeStars(review)));
    return reviews;
}

} // namespace

class TacticsTest : public QObject {
    Q_OBJECT

private slots:
    void namesStandForTacticsOrWholeSets()
    {
        const std::vector<Tactic> tactics = tacticsNamed(Names{"drip", "standard", "hard", "drip"});
        QCOMPARE(tactics.size(), 2 + standardTactics().size() + hardTactics().size());
        QCOMPARE(tactics.front().name, "drip");
        QCOMPARE(tactics[1].name, standardTactics().front().name);
        QCOMPARE(tactics.back().name, "drip");

        const Names names = tacticNames();
        QCOMPARE(std::set(names.begin(), names.end()).size(), names.size());
        QCOMPARE(tacticsNamed(names).size(), 2 * (names.size() - 2));
    }

    void anUnknownNameIsRefusedWithTheKnownOnes()
    {
        const QString error = inputErrorOf([] { tacticsNamed(Names{"drip", "sly"}); });
        for (const char* part : {"There is no tactic", "sly", "hard", "two-faced"})
            VERIFY_CONTAINS(error, part);
    }

    void eachChosenTacticIsPlantedOnceInItsOrder()
    {
        const Marketplace market = generateMarketplace({.reviews = 30'000, .tactics = hardTactics()});
        QVERIFY(std::ranges::equal(market.truth, hardTactics(), {}, &PlantedRing::tactic, &Tactic::name));
        QCOMPARE(market.dataset.log->size(), 30'000);
    }

    void aRingSharesWhatItsTacticSaysWithTheOneBefore()
    {
        const std::vector<PlantedRing> rings =
            marketWith({"crew", "moonlighting", "second-agency", "two-faced", "small"}).truth;
        QCOMPARE(rings.size(), 5U);
        const auto shared = [&](int ring, Names PlantedRing::* ids) {
            return sharedCount(rings[ring].*ids, rings[ring - 1].*ids);
        };
        QCOMPARE(shared(1, &PlantedRing::reviewers), countOf(rings[1].reviewers) / 3);
        QCOMPARE(shared(1, &PlantedRing::sellers), 0);
        QCOMPARE(shared(2, &PlantedRing::reviewers), 0);
        QCOMPARE(rings[2].sellers, rings[1].sellers);
        QCOMPARE(rings[3].reviewers, rings[2].reviewers);
        QCOMPARE(shared(3, &PlantedRing::sellers), 0);
        QVERIFY(rings[3].attack);
        QCOMPARE(shared(4, &PlantedRing::reviewers) + shared(4, &PlantedRing::sellers), 0);
    }

    void aRingWithNobodyToShareWithStandsAlone()
    {
        for (const std::string name : {"moonlighting", "second-agency", "two-faced"}) {
            const Tactic tactic = tacticsNamed(Names{name}).at(0);
            const PlantedRing ring = marketWith({name}).truth.at(0);
            QCOMPARE(countOf(ring.reviewers), tactic.accounts);
            QCOMPARE(countOf(ring.products), tactic.products);
        }
    }

    void oneOffAccountsWriteOneReviewEach()
    {
        const Marketplace market = marketWith({"one-offs"});
        const auto reviews = reviewsByAccount(*market.dataset.log, market.truth.at(0));
        QCOMPARE(reviews.size(), 120U);
        for (const auto& entry : reviews)
            QCOMPARE(entry.second.size(), 1U);
    }

    void inARelayEachAccountServesOneStretch()
    {
        const Marketplace market = marketWith({"relay"});
        const ReviewLog& log = *market.dataset.log;
        const Names& products = market.truth.at(0).products;
        std::set<int> days;
        for (const auto& [account, reviews] : reviewsByAccount(log, market.truth[0])) {
            std::set<int> places;
            for (const int review : reviews) {
                places.insert(static_cast<int>(
                    std::ranges::find(products, log.productIds[log.product[review]]) - products.begin()));
                days.insert(log.day(review));
            }
            QCOMPARE_GE(countOf(places), 3);
            QCOMPARE(*places.rbegin() - *places.begin() + 1, countOf(places));
        }
        QCOMPARE_GT(*days.rbegin() - *days.begin(), 300);
    }

    void withoutDatesTheReviewsAreTheSame()
    {
        const Marketplace dated = generateMarketplace({.reviews = 3'000});
        const Marketplace undated = generateMarketplace({.reviews = 3'000, .withDates = false});
        QVERIFY(dated.dataset.log->hasDates() && !undated.dataset.log->hasDates());
        QVERIFY(undatedReviews(*undated.dataset.log) == undatedReviews(*dated.dataset.log));
        QCOMPARE(undated.truth.at(0).reviewers, dated.truth.at(0).reviewers);
    }

    void anyTacticsGiveExactlyTheReviewsAskedForAndATruthThatIsInTheLog()
    {
        QVERIFY(rc::check([] {
            Names names(*rc::gen::inRange(1, 5));
            for (std::string& name : names)
                name = *rc::gen::elementOf(tacticNames());
            const MarketplaceOptions options{.reviews = *rc::gen::resize(100, rc::gen::inRange(1, 6'000)),
                                             .seed = *rc::gen::arbitrary<std::uint64_t>(),
                                             .tactics = tacticsNamed(names),
                                             .withDates = *rc::gen::arbitrary<bool>()};
            const Marketplace market = generateMarketplace(options);
            RC_ASSERT(market.dataset.log->size() == options.reviews);
            for (const PlantedRing& ring : market.truth) {
                RC_ASSERT(!ring.products.empty());
                RC_ASSERT(reviewsByAccount(*market.dataset.log, ring).size() == ring.reviewers.size());
            }
        }));
    }
};

const Suite<TacticsTest> suite;

} // namespace tactics_test

#include "TacticsTest.moc"
