#include "Campaigns.h"
#include "core/data/Marketplace.h"
#include "core/rings/RingWords.h"
#include "tests/support/Support.h"

#include <QTest>
#include <rapidcheck.h>

#include <set>

using namespace lockstep;

namespace {

/// What a reader counts who goes through the log, review by review, with a ring's members and slots in hand.
struct Recount {
    std::vector<Slot> campaign;
    std::vector<Member> members;
    std::vector<int> reviews;
    std::set<int> sellers;
    int allReviews = 0;

    Recount(const ReviewLog& log, const Ring& ring) : campaign(ring.campaign), members(ring.members)
    {
        for (Slot& slot : campaign)
            slot.hits = slot.reviews = 0;
        for (Member& member : members)
            member.hits = member.reviews = 0;
        for (int review = 0; review < log.size(); ++review) {
            const auto member = std::ranges::find(members, log.reviewer[review], &Member::reviewer);
            const auto slot = std::ranges::find(campaign, log.product[review], &Slot::product);
            const bool takesItsSide =
                ring.polarity == Polarity::Praise ? log.rating[review] > 3 : log.rating[review] < 3;
            if (member != members.end())
                ++member->reviews;
            if (slot == campaign.end() || !takesItsSide || log.day(review) < slot->firstDay ||
                log.day(review) > slot->lastDay)
                continue;
            ++slot->reviews;
            ++allReviews;
            if (member != members.end()) {
                ++slot->hits;
                ++member->hits;
                reviews.push_back(review);
                sellers.insert(log.seller[review]);
            }
        }
    }
};

void verifyCounts(const Casebook& casebook, const Ring& ring)
{
    const ReviewLog& log = casebook.log();
    const Recount seen(log, ring);
    QVERIFY(seen.campaign == ring.campaign);
    QVERIFY(seen.members == ring.members);
    QCOMPARE(ring.reviews, seen.reviews);

    const QString words = wordsFor(casebook, ring);
    const auto verifySays = [&](const std::string& part) { VERIFY_CONTAINS(words, part.c_str()); };
    const std::string noun = ring.polarity == Polarity::Praise ? "favourable reviews" : "critical reviews";
    verifySays(std::format("{} accounts gave", seen.members.size()));
    verifySays(
        std::format("to {} products of {}", seen.campaign.size(), counted(countOf(seen.sellers), "seller")));
    verifySays(std::format("they wrote {} of the {} {} that these products got",
                           withCommas(countOf(seen.reviews)), withCommas(seen.allReviews), noun));
    const Slot& example = *std::ranges::max_element(seen.campaign, {}, &Slot::evidence);
    verifySays(std::format("For example, they wrote {} of the {} {} of {}", example.hits, example.reviews,
                           noun, log.productIds[example.product]));
    if (log.hasDates())
        verifySays(periodInWords(log.day(seen.reviews.front()), log.day(seen.reviews.back())));
}

} // namespace

class EvidenceTest : public QObject {
    Q_OBJECT

private slots:
    void everyCountCanBeCheckedByHand_data()
    {
        QTest::addColumn<bool>("withDates");
        QTest::newRow("dates") << true;
        QTest::newRow("no dates") << false;
    }

    void everyCountCanBeCheckedByHand()
    {
        QFETCH(const bool, withDates);
        const std::vector<std::string> tactics{"blatant", "smear", "covered", "drip", "staggered"};
        const Casebook casebook =
            casebookOf(*generateMarketplace(
                            {.reviews = 15'000, .tactics = tacticsNamed(tactics), .withDates = withDates})
                            .dataset.log);
        QCOMPARE_GE(casebook.findings().rings.size(), 4U);
        for (const Ring& ring : casebook.findings().rings) {
            verifyCounts(casebook, ring);
            QCOMPARE(wordsFor(casebook, ring).contains("Without dates this is weaker evidence"), !withDates);
        }
    }

    void theCountsHoldForAnyCampaign()
    {
        const Reviews market = crowd(2000);
        QVERIFY(rc::check([&] {
            const ReviewLog log = logOf(with(market, {.accounts = *rc::gen::inRange(10, 40),
                                                      .firstProduct = *rc::gen::inRange(0, 190),
                                                      .products = *rc::gen::inRange(4, 10),
                                                      .stars = *rc::gen::element(1, 2, 4, 5),
                                                      .firstDay = *rc::gen::inRange(0, 500),
                                                      .daysBetweenProducts = *rc::gen::inRange(0, 20)}));
            const std::vector<Ring> rings = findRings(log);
            RC_ASSERT(rings.size() == 1U);
            const Recount seen(log, rings[0]);
            RC_ASSERT(seen.campaign == rings[0].campaign);
            RC_ASSERT(seen.reviews == rings[0].reviews);
        }));
    }

    void chanceIsTheMembersShareOfAllReviews()
    {
        const std::vector<std::string> tactics{"blatant"};
        const Casebook casebook = casebookOf(
            *generateMarketplace({.reviews = 8'000, .tactics = tacticsNamed(tactics), .withDates = false})
                 .dataset.log);
        const Ring& ring = casebook.findings().rings.at(0);
        const Recount seen(casebook.log(), ring);
        const double expected = 1.0 * seen.allReviews * ring.total(&Member::reviews) / 8'000;
        QCOMPARE(ring.total(&Slot::expected), expected);
        VERIFY_CONTAINS(wordsFor(casebook, ring),
                        QString::fromStdString("chance would give about " + roughly(expected)));
    }

    void strengthRisesWithTheScoreAndIsAStepLowerWithoutDates_data()
    {
        QTest::addColumn<double>("score");
        QTest::addColumn<QString>("dated");
        QTest::addColumn<QString>("undated");
        QTest::newRow("29") << 29.9 << "weak" << "weak";
        QTest::newRow("30") << 30.0 << "moderate" << "weak";
        QTest::newRow("99") << 99.9 << "moderate" << "weak";
        QTest::newRow("100") << 100.0 << "strong" << "moderate";
        QTest::newRow("399") << 399.9 << "strong" << "moderate";
        QTest::newRow("400") << 400.0 << "very strong" << "strong";
        QTest::newRow("huge") << 1e9 << "very strong" << "strong";
    }

    void strengthRisesWithTheScoreAndIsAStepLowerWithoutDates()
    {
        QFETCH(const double, score);
        QFETCH(const QString, dated);
        QFETCH(const QString, undated);
        QCOMPARE(strengthOf({.score = score}, logOf(crowd(9))), dated.toStdString());
        QCOMPARE(strengthOf({.score = score}, undatedLogOf(crowd(9))), undated.toStdString());
    }

    void aLargerRingIsCalledStronger()
    {
        for (const auto& [accounts, words] : {std::pair{5, "is moderate:"}, {60, "is very strong:"}}) {
            const Casebook casebook = casebookOf(logOf(with(crowd(), {.accounts = accounts})));
            VERIFY_CONTAINS(wordsFor(casebook, casebook.findings().rings.at(0)), words);
        }
    }
};

QTEST_APPLESS_MAIN(EvidenceTest)
#include "EvidenceTest.moc"
