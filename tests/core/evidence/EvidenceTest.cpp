#include "Campaigns.h"
#include "core/sample/Marketplace.h"
#include "core/wording/Phrases.h"
#include "core/wording/RingWords.h"
#include "tests/support/Suite.h"
#include "tests/support/Support.h"

#include <rapidcheck.h>

#include <set>

namespace evidence_test {

using namespace lockstep;

namespace {

/// What a reader counts who goes through the log, review by review, with a ring's members and slots in hand.
struct Recount {
    std::vector<Slot> campaign;
    std::vector<Member> members;
    std::vector<int> reviews;
    std::set<int> sellers;
    int allReviews = 0;
    int hits = 0;
    int visits = 0;

    Recount(const ReviewLog& log, const Ring& ring) : campaign(ring.campaign), members(ring.members)
    {
        for (Slot& slot : campaign)
            slot.hits = slot.reviews = 0;
        for (Member& member : members)
            member.hits = member.reviews = 0;
        const auto sittingOf = [&](int review) {
            return std::tuple(log.reviewer[review], log.seller[review], log.day(review),
                              log.polarity(review));
        };
        std::map<decltype(sittingOf(0)), int> firstProducts;
        for (int review = 0; review < log.size(); ++review) {
            int& first = firstProducts.try_emplace(sittingOf(review), log.product[review]).first->second;
            first = std::min(first, log.product[review]);
        }
        std::set<std::tuple<int, int, Polarity>> visited;
        for (int review = 0; review < log.size(); ++review) {
            const int first = firstProducts.at(sittingOf(review));
            const bool counts = first == log.product[review] &&
                                visited.emplace(log.reviewer[review], first, log.polarity(review)).second;
            const auto member = std::ranges::find(members, log.reviewer[review], &Member::reviewer);
            const auto slotOf = [&](int product) {
                return std::ranges::find_if(campaign, [&](const Slot& slot) {
                    return slot.product == product && log.polarity(review) == ring.polarity &&
                           Period{slot.firstDay, slot.lastDay}.contains(log.day(review));
                });
            };
            const auto slot = slotOf(log.product[review]);
            if (member != members.end() && (slot != campaign.end() || slotOf(first) != campaign.end())) {
                reviews.push_back(review);
                sellers.insert(log.seller[review]);
            }
            if (!counts)
                continue;
            ++visits;
            if (member != members.end())
                ++member->reviews;
            if (slot == campaign.end())
                continue;
            ++slot->reviews;
            ++allReviews;
            if (member != members.end()) {
                ++slot->hits;
                ++member->hits;
                ++hits;
            }
        }
    }
};

void verifyCounts(const FindingsIndex& findings, const Ring& ring)
{
    const ReviewLog& log = findings.log();
    const Recount seen(log, ring);
    QVERIFY(seen.campaign == ring.campaign);
    QVERIFY(seen.members == ring.members);
    QCOMPARE(ring.reviews, seen.reviews);

    const QString words = wordsFor(findings, ring);
    const auto verifySays = [&](const std::string& part) { VERIFY_CONTAINS(words, part.c_str()); };
    const std::string noun = ring.polarity == Polarity::Praise ? "favourable reviews" : "critical reviews";
    verifySays(std::format("{} accounts gave", seen.members.size()));
    verifySays(std::format("to {} products of {}", countDistinct(log.product, seen.reviews),
                           counted(countOf(seen.sellers), "seller")));
    verifySays(std::format("they wrote {} of the {} {} that these products got", withCommas(seen.hits),
                           withCommas(seen.allReviews), noun));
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
        const FindingsIndex findings = findingsIndexOf(
            *generateMarketplace(
                 {.reviews = 15'000, .tactics = tacticsNamed(tactics), .withDates = withDates})
                 .dataset.log);
        QCOMPARE_GE(findings.values().rings.size(), withDates ? 4U : 3U);
        for (const Ring& ring : findings.values().rings) {
            verifyCounts(findings, ring);
            QCOMPARE(wordsFor(findings, ring).contains("Without dates this is weaker evidence"), !withDates);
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
        const FindingsIndex findings = findingsIndexOf(
            *generateMarketplace({.reviews = 8'000, .tactics = tacticsNamed(tactics), .withDates = false})
                 .dataset.log);
        const Ring& ring = findings.values().rings.at(0);
        const Recount seen(findings.log(), ring);
        const double expected = 1.0 * seen.allReviews * ring.total(&Member::reviews) / seen.visits;
        QCOMPARE(ring.total(&Slot::expected), expected);
        VERIFY_CONTAINS(wordsFor(findings, ring),
                        QString::fromStdString("would write about " + roughly(expected)));
    }

    void strengthFollowsFromTheFalseRings_data()
    {
        QTest::addColumn<double>("falseRings");
        QTest::addColumn<QString>("dated");
        QTest::addColumn<QString>("undated");
        QTest::addColumn<QString>("words");
        QTest::newRow("0.2") << 0.2 << "weak" << "weak" << "about 0.2 groups as strong in this log";
        QTest::newRow("0.04") << 0.04 << "moderate" << "weak" << "about 0.04 groups";
        QTest::newRow("0.002") << 0.002 << "moderate" << "weak" << "fewer than one in 100 logs";
        QTest::newRow("0.00002") << 2e-5 << "strong" << "moderate" << "fewer than one in 10,000 logs";
        QTest::newRow("none") << 0.0 << "very strong" << "strong" << "fewer than one in a million logs";
    }

    void strengthFollowsFromTheFalseRings()
    {
        QFETCH(const double, falseRings);
        QFETCH(const QString, dated);
        QFETCH(const QString, undated);
        QFETCH(const QString, words);
        const FindingsIndex findings = findingsIndexOf(logOf(with(crowd(1500), {})));
        Ring ring = findings.values().rings.at(0);
        ring.falseRings = falseRings;
        QCOMPARE(nameOf(strengthOf(ring, findings.log())), dated.toStdString());
        QCOMPARE(nameOf(strengthOf(ring, undatedLogOf(crowd(9)))), undated.toStdString());
        VERIFY_CONTAINS(wordsFor(findings, ring), words);
    }

    void anUnweighedRingKeepsTheStrengthOfItsScore_data()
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

    void anUnweighedRingKeepsTheStrengthOfItsScore()
    {
        QFETCH(const double, score);
        QFETCH(const QString, dated);
        QFETCH(const QString, undated);
        Ring ring{.score = score};
        ring.clues = {{clues::sameWindow, score}};
        QCOMPARE(nameOf(strengthOf(ring, logOf(crowd(9)))), dated.toStdString());
        QCOMPARE(nameOf(strengthOf(ring, undatedLogOf(crowd(9)))), undated.toStdString());
    }

    void chanceGivesALargerRingMoreRarely()
    {
        const auto falseRingsOf = [](int accounts) {
            return findRings(logOf(with(crowd(), {.accounts = accounts}))).at(0).falseRings.value();
        };
        QCOMPARE_LT(falseRingsOf(60), falseRingsOf(5) / 1000);
    }
};

const Suite<EvidenceTest> suite;

} // namespace evidence_test

#include "EvidenceTest.moc"
