#include "core/base/Text.h"
#include "core/log/Activity.h"
#include "core/log/Twins.h"
#include "tests/support/Logs.h"
#include "tests/support/Suite.h"

#include <rapidcheck.h>

namespace sittings_test {

using namespace lockstep;

namespace {

constexpr Time minute = 60;
constexpr Time day = secondsPerDay;

struct Row {
    std::string product;
    std::string seller;
    std::optional<Time> time = 0;
    std::string mark;
    float stars = 5;
    std::string reviewer = "a";
};

/// The rows' marks are a column with this role.
ReviewLog logWith(const std::vector<Row>& rows, KeptColumn::Role role = KeptColumn::Role::Order,
                  const std::string& column = "mark")
{
    ReviewLogBuilder builder({column});
    for (const Row& row : rows) {
        const std::array<std::string_view, 1> cells{row.mark};
        builder.add({row.reviewer, row.product, row.seller, row.stars, row.time, {}, {}, cells});
    }
    ReviewLog log = builder.finish();
    log.keptColumns[0].role = role;
    return log;
}

/// The products of the first account's visits, as in "p q".
QString visitsIn(const ReviewLog& log)
{
    const Activity activity(log);
    std::vector<std::string> products;
    for (const int visit : activity.visitsBy(0))
        products.push_back(log.productIds[Activity::productOf(activity.visits()[visit].track)]);
    return QString::fromStdString(join(products, " "));
}

/// Twenty accounts' reviews over a year stand on p and on q, and so many more on each alone.
ReviewLog partlyCopied(int ownReviews, const std::string& sellerOfP, const std::string& sellerOfQ)
{
    std::vector<DatedReview> reviews;
    for (int account = 0; account < 20 + 2 * ownReviews; ++account) {
        const std::string id = std::format("u{:04}", account);
        if (account < 20 || account % 2 == 0)
            reviews.push_back({id, "p", 5, 18 * account % 365, sellerOfP});
        if (account < 20 || account % 2 == 1)
            reviews.push_back({id, "q", 5, 18 * account % 365, sellerOfQ});
    }
    return logOf(reviews);
}

} // namespace

class SittingsTest : public QObject {
    Q_OBJECT

private slots:
    void oneSellersReviewsWithinAnHourOfEachOtherAreOneVisit()
    {
        QCOMPARE(visitsIn(logWith({{"q", "s", 0}, {"p", "s", 50 * minute}, {"r", "s", 100 * minute}})), "p");
        QCOMPARE(visitsIn(logWith({{"p", "s", 0}, {"q", "s", 61 * minute}})), "p q");
        QCOMPARE(visitsIn(logWith({{"p", "s", day - minute}, {"q", "s", day + minute}})), "p");
    }

    void whereThereAreOnlyDaysASittingIsADay()
    {
        QCOMPARE(visitsIn(logWith({{"p", "s", day}, {"q", "s", day}, {"r", "s", 2 * day}})), "p r");
    }

    void withoutDatesASellerCountsOnce()
    {
        const std::optional<Time> none;
        QCOMPARE(visitsIn(logWith({{"p", "s", none}, {"q", "s", none}, {"r", "t", none}})), "p r");
    }

    void otherSellersAndOtherOpinionsAreOtherChoices()
    {
        QCOMPARE(visitsIn(logWith({{"p", "s"}, {"q", "t"}})), "p q");
        QCOMPARE(visitsIn(logWith({{"p", "s"}, {"q", "s", 0, "", 1}, {"r", "s", 0, "", 4}})), "p q");
        QCOMPARE(visitsIn(logWith({{"p", ""}, {"q", ""}})), "p q");
    }

    void oneOrderIsOneVisitHoweverSlowlyItIsReviewed()
    {
        const std::vector<Row> rows{
            {"p", "s", 0, "o1"}, {"q", "s", 9 * day, "o1"}, {"r", "s", 20 * day, "o2"}};
        QCOMPARE(visitsIn(logWith(rows)), "p r");
        QCOMPARE(visitsIn(logWith(rows, KeptColumn::Role::None)), "p q r");
    }

    void anOrderJoinsTheProductsOfOneShopButNeverTwoSellers()
    {
        QCOMPARE(visitsIn(logWith({{"p", "", 0, "o1"}, {"q", "", day, "o1"}})), "p");
        QCOMPARE(visitsIn(logWith({{"p", "s", 0, "o1"}, {"q", "t", day, "o1"}})), "p q");
    }

    void aBlankOrAPlaceholderIsNoOrder()
    {
        QCOMPARE(visitsIn(logWith({{"p", "s", 0, ""}, {"q", "s", day, ""}})), "p q");
        for (const bool isOfOneShop : {true, false}) {
            std::vector<Row> rows{{"p", "s", 0, "1001"}, {"q", "s", day, "1001"}};
            for (const std::string other : {"b", "c", "d"})
                rows.push_back({"of " + other, isOfOneShop ? "s" : other, 0, "1001", 5, other});
            QCOMPARE(visitsIn(logWith(rows)), isOfOneShop ? "p q" : "p");
        }
    }

    void copiesAreOneReviewAtAnyShareWithOrWithoutSellers()
    {
        for (const int ownReviews : {0, 10, 500}) {
            for (const std::string seller : {"s", ""}) {
                const ReviewLog log = partlyCopied(ownReviews, seller, seller);
                QCOMPARE(findListings(log), (std::vector{0, 0}));
                QCOMPARE(countOf(Activity(log).visits()), 20 + 2 * ownReviews);
            }
        }
    }

    void listingsOfDifferentSellersAreNeverTwins()
    {
        const ReviewLog log = partlyCopied(0, "s", "t");
        QCOMPARE(findListings(log), (std::vector{0, 1}));
        QCOMPARE(countOf(Activity(log).visits()), 40);
    }

    void aFewWhoReviewBothAtOnceMakeNoTwins()
    {
        std::vector<DatedReview> reviews;
        for (int account = 0; account < 20; ++account) {
            reviews.push_back({std::to_string(account), "p", 5, 18 * account});
            reviews.push_back({std::to_string(account), "q", 5, 18 * account + account % 2});
        }
        QCOMPARE(findListings(logOf(reviews)), (std::vector{0, 1}));
    }

    void aReviewForATesterProgrammeIsNoVisit()
    {
        const std::vector<Row> rows{{"p", "s", 0, "Y"}, {"q", "t", 0, "N"}, {"r", "u", 0, "Vine"}};
        QCOMPARE(visitsIn(logWith(rows, KeptColumn::Role::Vine)), "q");
        QCOMPARE(visitsIn(logWith(rows, KeptColumn::Role::None, "verified")), "p q");
        QCOMPARE(visitsIn(logWith(rows, KeptColumn::Role::None)), "p q r");
    }

    void everyReviewIsStoodForByOneOfItsAccountSellerAndPolarity()
    {
        QVERIFY(rc::check([] {
            std::vector<Row> rows(*rc::gen::inRange(1, 60));
            const auto pick = [](int count) { return *rc::gen::resize(100, rc::gen::inRange(0, count)); };
            for (Row& row : rows) {
                const int product = pick(6);
                row = {std::to_string(product),  std::to_string(product / 3),     pick(600) * minute,
                       std::to_string(pick(30)), static_cast<float>(1 + pick(5)), std::to_string(pick(3))};
            }
            const ReviewLog log = logWith(rows);
            const Activity activity(log);
            for (int review = 0; review < log.size(); ++review) {
                const int first = activity.sittingOf(review);
                RC_ASSERT(activity.sittingOf(first) == first);
                RC_ASSERT(log.product[first] <= log.product[review]);
                RC_ASSERT(log.reviewer[first] == log.reviewer[review]);
                RC_ASSERT(log.seller[first] == log.seller[review]);
                RC_ASSERT(log.polarity(first) == log.polarity(review));
            }
        }));
    }
};

const Suite<SittingsTest> suite;

} // namespace sittings_test

#include "SittingsTest.moc"
