// Honest crowds that look like rings, and rings that look like honest crowds.

#include "Campaigns.h"
#include "core/sample/HonestCrowds.h"
#include "core/sample/SampleDetails.h"
#include "core/wording/RingWords.h"
#include "tests/support/Recovery.h"
#include "tests/support/Suite.h"
#include "tests/support/Support.h"

#include <set>

namespace fans_test {

using namespace lockstep;

namespace {

/// The crowd of that name, as the accounts x0, x1, … on the products n0, n1, … of the sellers m0, m1, ….
Reviews withHonest(Reviews reviews, std::string_view name, std::uint64_t seed, const std::vector<int>& stars)
{
    RandomStream random{RandomKey(seed)};
    const std::vector<HonestCrowd> crowds = makeHonestCrowds(730, random);
    const HonestCrowd& honest = *std::ranges::find(crowds, name, &HonestCrowd::name);
    for (const auto& [account, product, day] : honest.reviews)
        reviews.push_back({std::format("x{}", account), std::format("n{}", product),
                           stars[random.below(countOf(stars))], day,
                           std::format("m{}", honest.products[product].seller)});
    for (int account = 0; account < honest.accounts; ++account)
        for (int left = random.below(honest.reviewsElsewhere + 1); left > 0; --left)
            reviews.push_back(reviewOf(std::format("x{}", account), random.below(200), 5, random.below(730)));
    return reviews;
}

const std::vector<int> mixedStars{5, 5, 5, 5, 4, 4, 4, 3, 2};

/// The y accounts praise the four products of the series, in one week.
Reviews withRingOnTheSeries(Reviews reviews)
{
    for (int account = 0; account < 25; ++account)
        for (int product = 0; product < 4; ++product)
            reviews.push_back({std::format("y{}", account), std::format("n{}", product), 5,
                               500 + (account + 2 * product) % 7, "m0"});
    return reviews;
}

/// With a column that has one value for the x accounts' reviews of the n products, and another for the rest.
ReviewLog logWithColumn(const Reviews& reviews, const KeptColumn& column, std::string_view theirs,
                        std::string_view others)
{
    ReviewLogBuilder builder({column.name});
    for (const DatedReview& review : reviews) {
        const std::array cells{review.reviewer[0] == 'x' && review.product[0] == 'n' ? theirs : others};
        builder.add({review.reviewer,
                     review.product,
                     review.seller,
                     static_cast<float>(review.stars),
                     review.day * secondsPerDay,
                     {},
                     {},
                     cells});
    }
    ReviewLog log = builder.finish();
    log.keptColumns[0].role = column.role;
    return log;
}

QString joined(const std::vector<std::string>& sentences)
{
    return QString::fromStdString(join(sentences, " "));
}

} // namespace

class FansTest : public QObject {
    Q_OBJECT

private slots:
    void anHonestCrowdIsNoRing_data()
    {
        QTest::addColumn<QString>("name");
        for (const char* name : {"fans", "series", "baskets", "testers"})
            QTest::newRow(name) << name;
    }

    void anHonestCrowdIsNoRing()
    {
        QFETCH(const QString, name);
        for (const int strangers : {3000, 20'000})
            for (const std::uint64_t seed : {1, 2, 3, 4})
                QCOMPARE(findRings(logOf(withHonest(crowd(strangers), name.toStdString(), seed, mixedStars)))
                             .size(),
                         0U);
    }

    void fansNeedNoBadReviewsToBeKnown()
    {
        for (const std::uint64_t seed : {1, 2, 3}) {
            const Patterns patterns = findPatterns(logOf(withHonest(crowd(), "fans", seed, {5})));
            QCOMPARE(patterns.rings.size(), 0U);
            QCOMPARE(patterns.explained.at(0).explanation, "shared-taste");
        }
    }

    void buyersOfTwoNewProductsAreNoRing()
    {
        Reviews reviews = crowd(30'000);
        for (int account = 0; account < 600; ++account)
            reviews.push_back({std::format("x{}", account), "first", 5, 690 + account % 40, "m0"});
        for (int account = 530; account < 700; ++account)
            reviews.push_back({std::format("x{}", account), "second", 5, 720 + account % 10, "m1"});
        const Patterns patterns = findPatterns(logOf(reviews));
        QCOMPARE(patterns.rings.size(), 0U);
    }

    void aRingUnderCoverIsNoLaunchIfTheLogGoesOn()
    {
        Reviews reviews = crowd(20'000);
        for (int product = 0; product < 8; ++product)
            for (int account = 0; account < 160; ++account)
                if (account % 5 != product % 5)
                    reviews.push_back(
                        {account < 40 ? std::format("x{}", account) : std::format("c{}-{}", product, account),
                         std::format("quiet{}", product), 5, 200 + account % 14,
                         std::format("m{}", product / 2)});
        QCOMPARE(findRings(logOf(reviews)).size(), 1U);
    }

    void reviewsThatAreCopiedToFourColoursAreNoRing()
    {
        Reviews reviews = crowd();
        for (int colour = 0; colour < 4; ++colour) {
            const std::string product = std::format("n{}", colour);
            for (int account = 0; account < 37; ++account)
                reviews.push_back(
                    {std::format("x{}", account), product, 4 + account % 2, 200 + 3 * account, "m"});
            for (int own = 0; own < 30; ++own)
                reviews.push_back({std::format("u{}", 30 * colour + own), product, 5, 24 * own, "m"});
        }
        const Patterns patterns = findPatterns(logOf(reviews));
        QCOMPARE(patterns.rings.size(), 0U);
        QCOMPARE(patterns.explained.at(0).explanation, "twin-listings");
        QCOMPARE(patterns.explained[0].reviews.size(), 4U * 37);
    }

    void theSameDayAndStarsAtFiveSellersAreARing()
    {
        Reviews reviews = crowd();
        for (int account = 0; account < 37; ++account)
            for (int seller = 0; seller < 5; ++seller)
                reviews.push_back({std::format("x{}", account), std::format("n{}", seller), 5,
                                   300 + 3 * account / 2, std::format("m{}", seller)});
        const FindingsIndex findings = findingsIndexOf(logOf(reviews));
        QCOMPARE(findings.values().rings.size(), 1U);
        QCOMPARE(bestMatch(findings.log(), findings.values().rings, names("x", 37)).f1, 1.0);
        QCOMPARE(findings.flaggedCount(Kind::Seller), 5);
    }

    void aRingsWholeSittingsAreItsReviews()
    {
        Reviews reviews = crowd();
        for (int account = 0; account < 20; ++account)
            for (int product = 0; product < 8; ++product)
                reviews.push_back(reviewOf(std::format("x{}", account), product, 5, 300 + account % 5));
        const ReviewLog log = logOf(reviews);
        const Ring ring = findRings(log).at(0);
        QCOMPARE(ring.total(&Member::hits), 20 * 4);
        QCOMPARE(ring.reviews.size(), 20U * 8);
        VERIFY_CONTAINS(joined(describeChoice(log, ring)), "the ring's 160 reviews count as 80");
    }

    void timingGivesAwayARingAmongFansAndTheFansStayOut()
    {
        for (const std::uint64_t seed : {1, 2, 3}) {
            const ReviewLog log =
                logOf(withRingOnTheSeries(withHonest(crowd(20'000), "series", seed, mixedStars)));
            const std::vector<Ring> rings = findRings(log);
            QCOMPARE(rings.size(), 1U);
            QCOMPARE_GE(bestMatch(log, rings, names("y", 25)).f1, 0.95);
            VERIFY_CONTAINS(joined(describeTiming(log, rings[0])),
                            "Launches and habits do not explain their timing.");
        }
    }

    void whoAndWhenCanBeCheckedByHand()
    {
        const ReviewLog log = logOf(withRingOnTheSeries(withHonest(crowd(20'000), "series", 1, {5})));
        const Ring ring = findRings(log).at(0);
        const Clue& taste = ring.clues.at(1);
        QCOMPARE(taste.count("evidence_left") + ring.clues.at(2).count("evidence_left"), ring.score);
        QCOMPARE(ring.clues.at(0).weight + taste.weight + ring.clues.at(2).weight, ring.score);

        const Activity activity(log);
        std::map<int, std::set<int>> outsiders;
        int byMembers = 0;
        for (const Activity::Visit& visit : activity.visits()) {
            const int product = log.product[visit.review];
            if (log.productIds[product][0] != 'n')
                continue;
            if (std::ranges::count(ring.members, visit.account, &Member::reviewer) > 0)
                ++byMembers;
            else
                outsiders[visit.account].insert(product);
        }

        int visits = 0;
        int pairs = 0;
        int both = 0;
        for (const auto& [account, products] : outsiders) {
            visits += countOf(products);
            pairs += countOf(products) * (countOf(products) - 1) / 2;
            both +=
                products.contains(taste.products.at(0)) && products.contains(taste.products.at(1)) ? 1 : 0;
        }
        const QString who = joined(describeChoice(log, ring));
        VERIFY_CONTAINS(
            who, std::format("{} other reviewers went from one to another {} times", outsiders.size(), pairs)
                     .c_str());
        VERIFY_CONTAINS(
            who, std::format("people who reviewed {} review {} {} times as often as others do: {} did",
                             log.productIds[taste.products.at(0)], log.productIds[taste.products.at(1)],
                             roughly(both / taste.count("closest_expected")), both)
                     .c_str());
        const QString when = joined(describeTiming(log, ring));
        VERIFY_CONTAINS(when, std::format("Of their {} favourable reviews", byMembers).c_str());
        VERIFY_CONTAINS(when, std::format("of other people's {} ", visits).c_str());
    }

    void oneAccountCannotVouchForARing()
    {
        Reviews reviews = with(crowd(), {.accounts = 15, .firstProduct = 300, .products = 10});
        const double alone = findRings(logOf(reviews)).at(0).score;
        for (int product = 0; product < 10; ++product) {
            reviews.push_back(reviewOf("collector", 300 + product, 5, 10 + 3 * product));
            for (int stranger = 0; stranger < 10; ++stranger)
                reviews.push_back(
                    reviewOf(std::format("z{}-{}", product, stranger), 300 + product, 5, 70 * stranger));
        }
        QCOMPARE_GT(findRings(logOf(reviews)).at(0).score, alone / 2);
    }

    void testersAreKnownInALogThatIsTooShortToShowLaunches()
    {
        Reviews testers = withHonest(crowd(20'000), "testers", 1, mixedStars);
        Reviews paid = withHonest(crowd(20'000), "testers", 1, {5});
        for (Reviews* reviews : {&testers, &paid})
            for (DatedReview& review : *reviews)
                review.day = 100;
        const Patterns patterns = findPatterns(logOf(testers));
        QCOMPARE(patterns.rings.size(), 0U);
        QCOMPARE(patterns.explained.at(0).explanation, "testers");
        QCOMPARE(findRings(logOf(paid)).size(), 1U);
    }

    void testersAreKnownByTheirStarsUnlessTheyBought()
    {
        const Reviews testers = withHonest(crowd(20'000), "testers", 1, mixedStars);
        const KeptColumn verified{std::string(KeptColumn::verified)};
        for (const ReviewLog& log : {logOf(testers), logWithColumn(testers, verified, "no", "yes")}) {
            const Patterns patterns = findPatterns(log);
            QCOMPARE(patterns.rings.size(), 0U);
            QCOMPARE(patterns.explained.at(0).explanation, "testers");
        }
        QCOMPARE(findRings(logWithColumn(testers, verified, "yes", "yes")).size(), 1U);
    }

    void nothingButPraiseAtLaunchesIsARingUnlessTheLogMarksIt()
    {
        const Reviews paid = withHonest(crowd(20'000), "testers", 1, {5, 5, 5, 4});
        QCOMPARE(findRings(logOf(paid)).size(), 1U);
        QCOMPARE(findRings(logWithColumn(paid, {std::string(KeptColumn::verified)}, "no", "yes")).size(), 1U);

        const FindingsIndex marked =
            findingsIndexOf(logWithColumn(paid, {.name = "vine", .role = KeptColumn::Role::Vine}, "Y", "N"));
        QCOMPARE(marked.values().rings.size(), 0U);
        VERIFY_CONTAINS(wordsFor(marked, marked.values().explained.at(0)), "The log marks these reviews");
    }

    void longTextsAreMeasuredInLetters()
    {
        Reviews reviews = withHonest(crowd(20'000), "testers", 1, {5});
        for (int buyer = 0; buyer < 160; ++buyer)
            reviews.push_back({std::format("u{}", buyer), std::format("n{}", buyer % 16), 5, 729,
                               std::format("m{}", buyer % 16)});
        const auto ringsIfTheyWrite = [&](const char* text) {
            ReviewLog log = logWithColumn(reviews, {std::string(KeptColumn::verified)}, "no", "yes");
            for (int review = 0; review < log.size(); ++review)
                log.text.emplace_back(log.reviewerIds[log.reviewer[review]][0] == 'x' ? text : "very good");
            return findRings(log).size();
        };
        QCOMPARE(ringsIfTheyWrite("very good, and here is why"), 0U);
        QCOMPARE(ringsIfTheyWrite("отлично!!"), 1U);
    }

    void theSampleHasEveryCrowdAndFlagsNoneOfThem()
    {
        for (const std::uint64_t seed : {1, 2}) {
            Marketplace market = generateMarketplace({.seed = seed});
            QCOMPARE(market.innocent.size(), 4U);
            const FindingsIndex findings = findingsIndexOf(*withSampleDetails(market, seed).dataset.log);
            for (const PlantedRing& honest : market.innocent)
                for (const std::string& seller : honest.sellers)
                    QVERIFY2(!findings.isFlagged(entityIn(findings.log(), Kind::Seller, seller)),
                             honest.tactic.c_str());
            for (const char* explanation : {clues::sharedTaste, clues::testers})
                QVERIFY(std::ranges::count(findings.values().explained, explanation, &Ring::explanation) > 0);
        }
    }
};

const Suite<FansTest> suite;

} // namespace fans_test

#include "FansTest.moc"
