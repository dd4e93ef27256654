#include "Campaigns.h"
#include "core/casework/RingWords.h"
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
void verifyExplained(const FindingsIndex& findingsIndex, Explanation explanation, const char* words)
{
    const ReviewLog& log = findingsIndex.log();
    QVERIFY(!findingsIndex.findings().explained.empty());
    const Ring& pattern = findingsIndex.findings().explained.front();
    QCOMPARE(keyOf(pattern.explanation), keyOf(explanation));
    VERIFY_CONTAINS(wordsFor(findingsIndex, pattern), words);
    VERIFY_CONTAINS(wordsFor(findingsIndex, pattern), "It is not counted as a ring");
    for (const Member& member : pattern.members) {
        QVERIFY(findingsIndex.involvements({Kind::Reviewer, member.reviewer}).empty());
        VERIFY_CONTAINS(reasonsFor(findingsIndex, Kind::Reviewer, log.reviewerIds[member.reviewer]),
                        QString::fromStdString("explained pattern 1 (" + nameOf(explanation) + ")"));
    }
}

void verifyNobodyIsFlagged(const FindingsIndex& findingsIndex)
{
    QCOMPARE(findingsIndex.findings().rings.size(), 0U);
    for (const Kind kind : allKinds)
        QCOMPARE(findingsIndex.flaggedCount(kind), 0);
}

} // namespace

class InnocenceTest : public QObject {
    Q_OBJECT

private slots:
    void twinListingsAreExplained()
    {
        const FindingsIndex findingsIndex = findingsIndexOf(logOf(twinListings()));
        verifyExplained(findingsIndex, Explanation::TwinListings,
                        "60 accounts reviewed 3 products of 1 seller");
        verifyNobodyIsFlagged(findingsIndex);
        QCOMPARE(findingsIndex.findings().explained.at(0).reviews.size(), 180U);
    }

    void regularsAreExplained()
    {
        const FindingsIndex findingsIndex = findingsIndexOf(logOf(regulars()));
        verifyExplained(findingsIndex, Explanation::Regulars, "regulars, who come to the same releases");
        verifyNobodyIsFlagged(findingsIndex);
        QCOMPARE_GE(findingsIndex.findings().explained.at(0).members.size(), 40U);
    }

    void aSharedTasteIsExplainedWithAndWithoutDates()
    {
        for (const bool hasDates : {true, false}) {
            const FindingsIndex findingsIndex =
                findingsIndexOf(hasDates ? logOf(oneTaste()) : undatedLogOf(oneTaste()));
            verifyExplained(findingsIndex, Explanation::SharedTaste, "people of one taste");
            verifyNobodyIsFlagged(findingsIndex);
            QVERIFY(bestMatch(findingsIndex.log(), findingsIndex.findings().explained, names("x", 40))
                        .isRecovered());
        }
    }

    void threeAccountsAreExplainedButFourAreARing()
    {
        const FindingsIndex findingsIndex =
            findingsIndexOf(logOf(with(crowd(), {.accounts = 3, .products = 10})));
        verifyExplained(findingsIndex, Explanation::FewAccounts, "a household or friends");
        verifyNobodyIsFlagged(findingsIndex);
        QCOMPARE(findRings(logOf(with(crowd(), {.accounts = 4, .products = 10}))).size(), 1U);
    }

    void anAttackOnFlaggedSellersIsAWarning()
    {
        const FindingsIndex findingsIndex = findingsIndexOf(logOf(with(with(crowd(), {}), complaints)));
        verifyExplained(findingsIndex, Explanation::Warning, "likely a warning by honest users");
        QCOMPARE(findingsIndex.findings().rings.size(), 1U);
        QCOMPARE(findingsIndex.findings().rings[0].polarity, Polarity::Praise);
        QCOMPARE(findingsIndex.flaggedCount(Kind::Reviewer), 12);
        QCOMPARE(bestMatch(findingsIndex.log(), findingsIndex.findings().explained, names("w", 12)).f1, 1.0);
    }

    void anAttackOnSellersLabelledAbusiveIsAWarning()
    {
        const FindingsIndex findingsIndex =
            findingsIndexOf(logOf(with(crowd(), complaints)), {"s0", "s1", "s2", "s50"});
        verifyExplained(findingsIndex, Explanation::Warning, "likely a warning by honest users");
        verifyNobodyIsFlagged(findingsIndex);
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
        const FindingsIndex findingsIndex =
            findingsIndexOf(logOf(with(with(crowd(), complaints), {.firstProduct = 20})), abusive);
        QVERIFY(findingsIndex.findings().explained.empty());
        const Match smear = bestMatch(findingsIndex.log(), findingsIndex.findings().rings, names("w", 12));
        QCOMPARE(smear.f1, 1.0);
        VERIFY_CONTAINS(wordsFor(findingsIndex, findingsIndex.findings().rings[smear.ring]),
                        "are its targets");
        QVERIFY(findingsIndex.isFlagged(entityIn(findingsIndex.log(), Kind::Reviewer, "w0")));
        QVERIFY(!findingsIndex.isFlagged(entityIn(findingsIndex.log(), Kind::Seller, "s0")));
    }

    void anAttackOnAFlaggedSellerAndAnHonestOneIsARing()
    {
        const FindingsIndex findingsIndex = findingsIndexOf(logOf(with(
            with(crowd(), {.accounts = 20, .products = 4}), {.prefix = "w", .stars = 1, .firstDay = 400})));
        QVERIFY(findingsIndex.findings().explained.empty());
        QCOMPARE(bestMatch(findingsIndex.log(), findingsIndex.findings().rings, names("w", 12)).f1, 1.0);
        QCOMPARE(findingsIndex.flaggedCount(Kind::Seller), 2);
        QVERIFY(findingsIndex.mainInvolvement(entityIn(findingsIndex.log(), Kind::Seller, "s2"))->isTarget);
    }

    void praiseForSellersLabelledAbusiveIsNoWarning()
    {
        QCOMPARE(findingsIndexOf(logOf(with(crowd(), {})), names("s", 3)).findings().rings.size(), 1U);
    }
};

const Suite<InnocenceTest> suite;

} // namespace innocence_test

#include "InnocenceTest.moc"
