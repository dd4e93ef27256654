// Exports that disagree in their layouts, clocks, ids, scales and ways of saying "none".

#include "core/analysis/tables/Tables.h"
#include "core/base/Random.h"
#include "core/base/Text.h"
#include "core/io/logs/LogReader.h"
#include "tests/support/Logs.h"
#include "tests/support/Suite.h"
#include "tests/support/Support.h"

#include <rapidcheck.h>

namespace overlap_test {

using namespace lockstep;

namespace {

Dataset read(const std::vector<std::string>& contents, const ImportOptions& options = {})
{
    const Scratch scratch;
    Paths files;
    for (const std::string& one : contents)
        files.push_back(scratch.write(std::format("{}.csv", files.size() + 1), one));
    return readLogs(files, options);
}

Dataset appended(const Dataset& dataset, const std::string& contents, const ImportOptions& options = {})
{
    return extendLog(dataset, {Scratch().write("more.csv", contents)}, options);
}

struct Written {
    std::string reviewer;
    int product = 0;
    int stars = 0;
    Time time = 0;
};

/// About six reviews a day, a third of them by guests.
std::vector<Written> someReviews(int count, std::uint64_t seed)
{
    RandomStream random{RandomKey(seed)};
    std::vector<Written> reviews;
    for (Time time = 20'000 * secondsPerDay; countOf(reviews) < count; time += 1 + random.below(28'000))
        reviews.push_back({countOf(reviews) % 3 == 0 ? "Guest" : std::format("u{}", reviews.size()),
                           random.below(3), 1 + random.below(5), time});
    return reviews;
}

struct Export {
    int hoursAhead = 0;
    bool numbersRows = false;
    bool hasDatesOnly = false;

    std::string of(std::span<const Written> reviews) const
    {
        std::string rows = "user,item,rating,date,review_id\n";
        for (int row = 1; const Written& review : reviews) {
            const Time time = review.time + Time{3600} * hoursAhead;
            rows += std::format("{},p{},{},{},{}\n", review.reviewer, review.product, review.stars,
                                hasDatesOnly ? isoDate(dayOf(time)) : isoTime(time),
                                numbersRows ? std::to_string(row++) : "");
        }
        return rows;
    }
};

std::string rated(std::string_view ratings, std::string_view column = "rating")
{
    std::string rows = std::format("user,item,{}\n", column);
    for (int row = 0; const std::string& rating : split(ratings, ' '))
        rows += std::format("{}{},p,{}\n", ratings.size(), row++, rating);
    return rows;
}

const std::string outOfTen = rated("10 9 8 9 10 7 2 9 8 10 6 9 5 10 8");
const std::string outOfFive = rated("5 4 5 5 3 1 4 5 5 2 4 5");

} // namespace

class OverlapTest : public QObject {
    Q_OBJECT

private slots:
    void neitherZonesNorRowNumbersDoubleOrLoseAReview()
    {
        QVERIFY(rc::check([] {
            const std::vector<Written> all = someReviews(60, *rc::gen::inRange(0, 1000));
            const int end = *rc::gen::inRange(10, 50);
            const int start = end - *rc::gen::inRange(0, 10);
            const bool numbersRows = *rc::gen::arbitrary<bool>();
            const Export other{start < end ? *rc::gen::inRange(-12, 13) : 0, numbersRows};
            const std::string first = Export{0, numbersRows}.of(std::span(all).first(end));
            const std::string second = other.of(std::span(all).subspan(start));
            const Dataset whole = read({Export().of(all)});
            const Dataset weekly = appended(read({first}), second);
            for (const Dataset& joined : {weekly, appended(weekly, second), read({first, second})}) {
                RC_ASSERT(joined.log->time == whole.log->time && joined.log->rating == whole.log->rating);
                RC_ASSERT(joined.log->count(Kind::Reviewer) == 60);
            }
            RC_ASSERT(weekly.source.appended[0].rowsEdited == 0);
        }));
    }

    void summerTimeAndDatesAloneAreMatchedToo()
    {
        std::vector<Written> all = someReviews(90, 1);
        std::erase_if(all, [](const Written& review) { return review.reviewer == "Guest"; });
        const std::span reviews(all);
        const Dataset timed = read({Export().of(reviews.first(50))});
        const std::string summer = Export{2}.of(reviews.subspan(30));
        const Dataset joined =
            appended(timed, Export{1}.of(reviews.subspan(10, 20)) + summer.substr(summer.find('\n') + 1));
        QCOMPARE(linesOf(*joined.log), linesOf(*read({Export().of(all)}).log));
        VERIFY_CONTAINS(QString::fromStdString(joined.source.warnings.back()), "2 h later");

        const Export dates{.hoursAhead = 9, .hasDatesOnly = true};
        QCOMPARE(appended(timed, dates.of(reviews.subspan(10))).log->size(), 60);
        QCOMPARE(appended(read({Export{.hasDatesOnly = true}.of(reviews.first(50))}),
                          dates.of(reviews.subspan(10)))
                     .log->size(),
                 60);
    }

    void aReviewOnTheNextDayIsNoOverlapAndAGuestMayStillEdit()
    {
        const std::string header = "user,item,rating,date,review_id\n";
        const Dataset first =
            read({header + "a,p,5,2024-05-01,\nb,p,4,2024-05-01,\nGuest,p,4,2024-05-01,R81\n"});
        const Dataset next = appended(first, header + "a,p,5,2024-05-02,\nGuest,p,1,2024-06-02,R81\n");
        QCOMPARE(next.log->size(), 4);
        QCOMPARE(next.source.appended[0].rowsEdited, 1);
    }

    void consecutiveFilesLoseNothingToALookAlikeOnTheNextDay()
    {
        const auto week = [](int first, int last) {
            std::string rows = "user,item,rating,date,text\n";
            for (int day = first; day <= last; ++day)
                for (int row = 0; row < 4; ++row)
                    rows += std::format("Guest,p,5,{0},Good\nu{1},p,5,{0},\n", isoDate(20'000 + day), row);
            return rows;
        };
        QCOMPARE(appended(read({week(0, 6)}), week(7, 13)).log->size(), 14 * 8);
    }

    void guestsEditsUnderLastingNumbersStayEdits()
    {
        const std::string header = "user,item,rating,date,review_id\n";
        const Dataset first = read({header + "Guest,p,5,2024-05-01,9100\nGuest,p,5,2024-05-01,9101\n"});
        const Dataset next = appended(
            first,
            header + "Guest,p,1,2024-06-02,9100\nGuest,p,2,2024-06-03,9101\nGuest,p,2,2024-06-03,9102\n");
        QCOMPARE(next.log->size(), 3);
    }

    void aFullExportFitsPartsFromTwoZonesAndOneWithoutSeconds()
    {
        std::vector<Written> all = someReviews(90, 2);
        const Dataset parts = appended(read({Export().of(std::span(all).first(40))}),
                                       Export{5}.of(std::span(all).subspan(40, 30)));
        QCOMPARE(appended(parts, Export{5}.of(all)).log->size(), 90);

        const Dataset exact = read({Export().of(std::span(all).first(60))});
        for (Written& review : all)
            review.time -= review.time % 60;
        const Dataset resaved = appended(exact, Export().of(std::span(all).subspan(30)));
        QCOMPARE(resaved.log->size(), 90);
        QCOMPARE(resaved.source.appended[0].rowsEdited, 0);
    }

    void aLayoutIsRememberedAcrossFilesOfAnother()
    {
        const std::string german = "Kunde,Ware,Tag,Gerät\n";
        const Dataset first =
            read({german + "a,p,31/05/2024,d1\n"},
                 {{{Role::Reviewer, "Kunde"}, {Role::Product, "Ware"}, {Role::Date, "Tag"}}, {"Gerät"}});
        const Dataset third =
            appended(appended(first, "user,item,date\nb,p,05/30/2024\n"), german + "c,p,01/06/2024,d2\n");
        QCOMPARE(linesOf(*third.log).last(), "c|p|2024-06-01");
        QCOMPARE(third.log->keptColumns.at(0).valueOf(2), "d2");
        const Dataset fourth = appended(third, "user,item,date,Gerät\nd,p,07/01/2024,d3\n");
        QCOMPARE(linesOf(*fourth.log).last(), "d|p|2024-07-01");
        QCOMPARE(fourth.log->keptColumns.at(0).valueOf(3), "d3");
    }

    void ourOwnExportAddsNothing()
    {
        const Scratch scratch;
        const Dataset first =
            read({"user,item,seller,text,=device\n-a,+p,@s,=1+1,-d\n''-b,'q,s,- fine,d\n"}, {.keep = {"5"}});
        QCOMPARE(first.log->reviewerIds, (std::vector<std::string>{"'-b", "-a"}));
        writeTable(reviewsTable(*first.log), scratch.path("own.csv"));
        const Dataset again = extendLog(first, {scratch.path("own.csv")}, {});
        QCOMPARE(linesOf(*again.log), linesOf(*first.log));
        QCOMPARE(again.log->keptColumns.at(0).values, first.log->keptColumns.at(0).values);
    }

    void aWordForNoneIsNoSellerAndNoReviewId()
    {
        const std::string log =
            "user,item,seller,date,review_id\na,p,NULL,2024-05-01,NULL\na,p,\\N,2024-07-01,NULL\n"
            "b,q,null,2024-05-01,\nc,r,NA,2024-05-01,\n";
        const std::vector<std::string> sellers{"(no seller) p", "(no seller) q", "NA"};
        QCOMPARE(read({log}).log->sellerIds, sellers);
        QCOMPARE(read({log}).log->size(), 4);
        QCOMPARE(read({log}, {.catalog = Scratch().write("c.csv", "product,seller\np,NULL\nq,N/A\nr,NA\n")})
                     .log->sellerIds,
                 sellers);
        std::string many = "user,item,seller\nz,own,s\n";
        for (int row = 0; row < 12; ++row)
            many += std::format("u{0},p{0},NA\n", row);
        QCOMPARE(read({many}).log->count(Kind::Seller), 13);
    }

    void filesOnOtherScalesAreNeverJoinedUnasked_data()
    {
        QTest::addColumn<QString>("first");
        QTest::addColumn<QString>("second");
        const auto add = [](const char* name, const std::string& first, const std::string& second) {
            QTest::newRow(name) << QString::fromStdString(first) << QString::fromStdString(second);
        };
        add("thumbs", outOfFive, rated("1 1 0 1"));
        add("only thumbs up", outOfFive, rated("1 1 1 1 1 1"));
        add("twelve five-star reviews", outOfTen, rated("5 5 5 5 5 5 5 5 5 5 5 5"));
        add("a few out of ten", outOfFive, rated("9 4 8 5 3"));
        add("a few stars among thumbs", rated("1 1 0 1 0"), rated("5 1 4 1"));
        add("one that says its scale", outOfTen, rated("5/5"));
        add("one that says a longer one", outOfFive, rated("4/10"));
        add("stars among signed ratings", rated("-5 -4 -3 -2 -5 0 5 2 -1"), outOfFive);
        add("a signed scale", outOfTen, rated("-10 -8 3 4 10"));
    }

    void filesOnOtherScalesAreNeverJoinedUnasked()
    {
        QFETCH(const QString, first);
        QFETCH(const QString, second);
        VERIFY_CONTAINS(inputErrorOf([&] { appended(read({first.toStdString()}), second.toStdString()); }),
                        "on one scale");
        VERIFY_CONTAINS(inputErrorOf([&] { read({first.toStdString(), second.toStdString()}); }),
                        "on one scale");
    }

    void aFewLowRatingsPassAndAStatedScaleSettlesTheRest()
    {
        const Dataset ten = read({outOfTen});
        QCOMPARE(appended(ten, rated("3 5")).log->size(), 17);
        VERIFY_CONTAINS(inputErrorOf([&] { appended(ten, rated("3 5", "stars")); }), "--scale 1..5");
        const std::string fives = rated("5 5 5 5 5 5 5 5 5 5 5 5");
        QCOMPARE(std::ranges::count(appended(ten, fives, {.scale = "1..10"}).log->rating, 5), 13);
        QCOMPARE(std::ranges::count(appended(ten, fives, {.scale = "1..5"}).log->rating, 10), 16);
        VERIFY_CONTAINS(inputErrorOf([&] { appended(appended(ten, fives, {.scale = "1..5"}), rated("5")); }),
                        "--scale");
        QCOMPARE(read({fives}, {.scale = "1..10"}).log->scale, (RatingScale{1, 10}));
        VERIFY_CONTAINS(inputErrorOf([&] { read({fives}, {.scale = "10"}); }), "as in 1..10");
    }
};

const Suite<OverlapTest> suite;

} // namespace overlap_test

#include "OverlapTest.moc"
