#include "Campaigns.h"
#include "core/wording/EntityWords.h"
#include "core/wording/RingWords.h"
#include "tests/support/Recovery.h"
#include "tests/support/Suite.h"
#include "tests/support/Support.h"

namespace innocence_test {

using namespace lockstep;

namespace {

Reviews twinListings()
{
    Reviews reviews = crowd();
    for (int account = 0; account < 60; ++account)
        for (const char* twin : {"small", "medium", "large"})
            reviews.push_back({"x" + std::to_string(account), twin, 5, 2 * account, "shirts"});
    return reviews;
}

/// Each of 60 accounts reviews many of 150 products that come out one by one, nearly half of them in their
/// first month.
Reviews regulars()
{
    Reviews reviews = crowd(60'000);
    std::erase_if(reviews, [](const DatedReview& review) {
        const int product = std::stoi(review.product.substr(1));
        return product < 150 && review.day < 4 * product;
    });
    RandomStream random{RandomKey(3)};
    for (const std::string& account : names("x", 60))
        for (int product = 0; product < 150; ++product)
            if (const double draw = random.uniform(); draw < 0.4)
                reviews.push_back(reviewOf(account, product, 5,
                                           4 * product + random.below(draw < 0.18 ? 30 : 730 - 4 * product)));
    return reviews;
}

/// Each of 40 accounts reviews half of 20 products at any time, and three times as much else.
Reviews oneTaste()
{
    Reviews reviews = crowd(12'000);
    RandomStream random{RandomKey(3)};
    for (const std::string& account : names("x", 40))
        for (int product = 0; product < 200; ++product)
            if (random.chance(product < 20 ? 0.9 : 0.1))
                reviews.push_back(reviewOf(account, product, 5, random.below(730)));
    return reviews;
}

const Campaign complaints{.prefix = "w", .stars = 1, .firstDay = 400};

/// The first explained pattern has this reason, and nobody in it is flagged or counted in a ring for it.
void verifyExplained(const FindingsIndex& findings, const char* explanation, const char* words)
{
    const ReviewLog& log = findings.log();
    QVERIFY(!findings.values().explained.empty());
    const Ring& pattern = findings.values().explained.front();
    QCOMPARE(pattern.explanation, explanation);
    VERIFY_CONTAINS(wordsFor(findings, pattern), words);
    VERIFY_CONTAINS(wordsFor(findings, pattern), "It is not counted as a ring");
    for (const Member& member : pattern.members) {
        QVERIFY(findings.involvements({Kind::Reviewer, member.reviewer}).empty());
        VERIFY_CONTAINS(reasonsFor(findings, Kind::Reviewer, log.reviewerIds[member.reviewer]),
                        QString::fromStdString("explained pattern 1 (" + explanationName(pattern) + ")"));
    }
}

void verifyNobodyIsFlagged(const FindingsIndex& findings)
{
    QCOMPARE(findings.values().rings.size(), 0U);
    for (const Kind kind : allKinds)
        QCOMPARE(findings.flaggedCount(kind), 0);
}

} // namespace

class InnocenceTest : public QObject {
    Q_OBJECT

private slots:
    void twinListingsAreExplained()
    {
        const FindingsIndex findings = findingsIndexOf(logOf(twinListings()));
        verifyExplained(findings, clues::twinListings, "60 accounts reviewed 3 products of 1 seller");
        verifyNobodyIsFlagged(findings);
        QCOMPARE(findings.values().explained.at(0).reviews.size(), 180U);
    }

    void regularsAreExplained()
    {
        const FindingsIndex findings = findingsIndexOf(logOf(regulars()));
        verifyExplained(findings, clues::regulars, "regulars, who come to the same releases");
        verifyNobodyIsFlagged(findings);
        QCOMPARE_GE(findings.values().explained.at(0).members.size(), 40U);
    }

    void aSharedTasteIsExplainedWithAndWithoutDates()
    {
        for (const bool hasDates : {true, false}) {
            const FindingsIndex findings =
                findingsIndexOf(hasDates ? logOf(oneTaste()) : undatedLogOf(oneTaste()));
            verifyExplained(findings, clues::sharedTaste, "people of one taste");
            verifyNobodyIsFlagged(findings);
            QVERIFY(bestMatch(findings.log(), findings.values().explained, names("x", 40)).isRecovered());
        }
    }

    void threeAccountsAreExplainedButFourAreARing()
    {
        const FindingsIndex findings = findingsIndexOf(logOf(with(crowd(), {.accounts = 3, .products = 10})));
        verifyExplained(findings, clues::fewAccounts, "a household or friends");
        verifyNobodyIsFlagged(findings);
        QCOMPARE(findRings(logOf(with(crowd(), {.accounts = 4, .products = 10}))).size(), 1U);
    }

    void anAttackOnFlaggedSellersIsAWarning()
    {
        const FindingsIndex findings = findingsIndexOf(logOf(with(with(crowd(), {}), complaints)));
        verifyExplained(findings, clues::warning, "likely a warning by honest users");
        QCOMPARE(findings.values().rings.size(), 1U);
        QCOMPARE(findings.values().rings[0].polarity, Polarity::Praise);
        QCOMPARE(findings.flaggedCount(Kind::Reviewer), 12);
        QCOMPARE(bestMatch(findings.log(), findings.values().explained, names("w", 12)).f1, 1.0);
    }

    void anAttackOnSellersLabelledAbusiveIsAWarning()
    {
        const FindingsIndex findings =
            findingsIndexOf(logOf(with(crowd(), complaints)), {"s0", "s1", "s2", "s50"});
        verifyExplained(findings, clues::warning, "likely a warning by honest users");
        verifyNobodyIsFlagged(findings);
    }

    void aSmearOnAnyHonestSellerStaysARing_data()
    {
        QTest::addColumn<std::vector<std::string>>("abusive");
        QTest::newRow("no labels") << std::vector<std::string>();
        QTest::newRow("targets labelled honest") << std::vector<std::string>{"s50"};
        QTest::newRow("two of three labelled abusive") << std::vector<std::string>{"s1", "s2"};
    }

    void aSmearOnAnyHonestSellerStaysARing()
    {
        QFETCH(const std::vector<std::string>, abusive);
        const FindingsIndex findings =
            findingsIndexOf(logOf(with(with(crowd(), complaints), {.firstProduct = 20})), abusive);
        QVERIFY(findings.values().explained.empty());
        const Match smear = bestMatch(findings.log(), findings.values().rings, names("w", 12));
        QCOMPARE(smear.f1, 1.0);
        VERIFY_CONTAINS(wordsFor(findings, findings.values().rings[smear.ring]), "are its targets");
        QVERIFY(findings.isFlagged(entityIn(findings.log(), Kind::Reviewer, "w0")));
        QVERIFY(!findings.isFlagged(entityIn(findings.log(), Kind::Seller, "s0")));
    }

    void anAttackOnAFlaggedSellerAndAnHonestOneIsARing()
    {
        const FindingsIndex findings = findingsIndexOf(logOf(with(
            with(crowd(), {.accounts = 20, .products = 4}), {.prefix = "w", .stars = 1, .firstDay = 400})));
        QVERIFY(findings.values().explained.empty());
        QCOMPARE(bestMatch(findings.log(), findings.values().rings, names("w", 12)).f1, 1.0);
        QCOMPARE(findings.flaggedCount(Kind::Seller), 2);
        QVERIFY(findings.mainInvolvement(entityIn(findings.log(), Kind::Seller, "s2"))->isTarget);
    }

    void praiseForSellersLabelledAbusiveIsNoWarning()
    {
        QCOMPARE(findingsIndexOf(logOf(with(crowd(), {})), names("s", 3)).values().rings.size(), 1U);
    }
};

const Suite<InnocenceTest> suite;

} // namespace innocence_test

#include "InnocenceTest.moc"
