// What the columns and the cells of real exports mean, where a plain reading would be wrong.

#include "Exports.h"
#include "core/io/logs/Ratings.h"
#include "core/io/sheets/DateReader.h"
#include "core/wording/DateWords.h"

#include <QLocale>

namespace meanings_test {

using namespace lockstep;

namespace {

/// Sixty reviews by others among so many sellers, and twenty by "Shop Customer", which `sellerOf` places.
Dataset withBusyName(int sellers, const std::function<int(int)>& sellerOf,
                     const std::string& name = "Shop Customer")
{
    std::string file = "customer,product,seller,date\n";
    for (int row = 0; row < 80; ++row)
        file += std::format("{},p{},s{},2024-01-01\n", row < 20 ? name : std::format("Name {}", row), row,
                            row < 20 ? sellerOf(row) : row % sellers);
    return importOf(file);
}

QString dateOf(const std::vector<std::string_view>& column, std::string_view format = {})
{
    const auto date = DateReader(column, format, {.exported = 1'717'156'800})
                          .readDate(column.front()); // noon on 31 May 2024
    return date ? QString::fromStdString(isoTime(date->time) + std::string(keyOf(date->precision)))
                      .remove("T00:00:00")
                      .replace('Z', ' ')
                      .trimmed()
                : "no date";
}

} // namespace

class MeaningsTest : public QObject {
    Q_OBJECT

private slots:
    void aNameThatIsFarTooCommonIsManyPeople()
    {
        const Dataset spread = withBusyName(10, [](int row) { return row % 10; });
        QCOMPARE(spread.log->count(Kind::Reviewer), 80);
        QCOMPARE(withBusyName(10, [](int) { return 3; }).log->count(Kind::Reviewer), 61);
        QCOMPARE(withBusyName(10, [](int row) { return row % 10; }, "u17").log->count(Kind::Reviewer), 61);
        const Dataset oneShop = withBusyName(1, [](int) { return 0; });
        QCOMPARE(oneShop.log->count(Kind::Reviewer), 80);
        VERIFY_CONTAINS(QString::fromStdString(oneShop.source.warnings.back()),
                        "cannot be told from one person");
    }

    void knowsColumnsByTheirWords()
    {
        for (const char* header : {"consumer.id,businessUnitId,numberOfStars,dates.publishedDate",
                                   "author.steamid,app_id,rating_given,timestamp_created",
                                   "tp_user_id,Place ID,review/overall,reviewedAtUtc"})
            QCOMPARE(imported(header + std::string(",user_location,product_price,rating_count,scraped_at\na,"
                                                   "p,4,2024-05-31,x,3,2,2025-01-01\n")),
                     "a|p|4|2024-05-31");
    }

    void valuesDecideBetweenColumns()
    {
        std::string file = "user_id,author_name,item,rating,rating_star,date,publishedAtDate\n";
        for (int row = 0; row < 6; ++row)
            file += std::format("0,u{},p,1,{},2 weeks ago,2024-05-0{}\n", row, 5 - row % 2, row + 1);
        QCOMPARE(linesOf(*importOf(file).log).front(), "u0|p|5|2024-05-01");
    }

    void asksWhereTwoColumnsFit()
    {
        const std::string file = "user,item,rating,stars\na,p,5,1\nb,q,2,4\n";
        VERIFY_CONTAINS(refusalOf(file), "may both be the rating");
        QCOMPARE(imported(file, {.columns = {{Role::Rating, "stars"}}}), "a|p|1 b|q|4");
        QCOMPARE(imported("user,item,rating,stars\na,p,5,5\nb,q,2,2\n"), "a|p|5 b|q|2");
    }

    void aRefusalListsAllColumns()
    {
        VERIFY_CONTAINS(refusalOf("a,b,c,d,e,f,g,h,i,j,k,l,m,last\n1,1,1,1,1,1,1,1,1,1,1,1,1,1\n"), "last");
    }

    void readsRatingsInWordsAndSigns()
    {
        for (const char* text : {"4 bintang", "4,0 von 5 Sternen", "5つ星のうち4.0", "Rated 4 out of 5",
                                 "4星", "★★★★☆", "⭐️⭐️⭐️⭐️", "٤ نجوم"})
            QVERIFY2(parseRating(text) == 4.0F, text);
        QCOMPARE(parseRating("★★★½"), 3.5F);
        QVERIFY(!parseRating("u4") && !parseRating("4a"));
    }

    void aStatedScaleCounts()
    {
        QCOMPARE(imported("user,item,rating\na,p,5/5\nb,p,4/10\n"), "a|p|5 b|p|2");
        QCOMPARE(importOf("user,item,rating\na,p,16/20\nb,p,7/20\n").log->scale, (RatingScale{1, 20}));
    }

    void namesakesAreToldApart()
    {
        QCOMPARE(imported("reviewer,reviewer_email,item\nJohn,a@x.org,p\nJohn,b@x.org,q\n"),
                 "a@x.org|p b@x.org|q");
    }

    void aProductsMeanIsNoReviewsRating()
    {
        const std::string rows = "\na,p,4.2\nb,p,4.2\nc,p,4.2\nd,p,4.2\ne,p,4.2\n";
        QVERIFY(!importOf("user,item,productRating" + rows).log->hasRatings());
        QCOMPARE(imported("Автор,Товар,Оценка,Дата\na,p,FOUR,/Date(1717113600000)/\n"), "a|p|4|2024-05-31");
    }

    void thumbsThatAreAllUpAreNotOneStar()
    {
        for (const char* file : {"user,item,rating\na,p,True\n", "user,item,voted_up\na,p,1\n",
                                 "user,item,recommended\na,p,Recommended\n"})
            QCOMPARE(importOf(file).log->polarity(0), Polarity::Praise);
        QCOMPARE(importOf("user,item,rating\na,p,Not Recommended\n").log->polarity(0), Polarity::Attack);
    }

    void aZeroAmongStarsIsNoAttack()
    {
        const std::string file = "user,item,rating\na,p,0\nb,p,5\nc,p,1\n";
        QCOMPARE(imported(file), "a|p| b|p|5 c|p|1");
        QCOMPARE(imported(file, {.scale = "0..5"}), "a|p|0 b|p|5 c|p|1");
    }

    void repliesAreNoReviews()
    {
        const Dataset dataset = importOf("user,item,rating,comment_parent\na,p,5,0\nshop,p,,1\nshop,p,,1\n");
        QCOMPARE(reviewsOf(dataset), "a|p|5");
        QCOMPARE(dataset.rowsRead(), 3);
        QCOMPARE(imported("user,item,rating,parent_id\na,p,5,family\nshop,p,,7\n"), "a|p|5");
    }

    void rowsWithoutTimeOrIdMergeOnlyIfAllCellsAgree()
    {
        const Dataset dataset = importOf("user,item,remark\na,p,one\na,p,two\na,p,two\n");
        QCOMPARE(dataset.log->size(), 2);
        QCOMPARE(extendLog(dataset, {Scratch().write("next", "user,item,remark\nb,p,one\n")}, {}).log->size(),
                 3);
    }

    void readsCompactAndJulianDates()
    {
        for (const char* text : {"202405031015", "20240503101500", "20240503T1015Z", "2460433.927083333"})
            QCOMPARE(dateOf({text}), "2024-05-03T10:15:00");
    }

    void readsDatesInOtherLanguages()
    {
        for (const char* text : {"3 мая 2024 г., 14:15", "2024년 5월 3일 오후 2:15", "2024年5月3日 下午2:15",
                                 "3 พฤษภาคม 2567 14:15", "۱۴ اردیبهشت ۱۴۰۳، ۱۴:۱۵", "14:15 3 tháng 5, 2024",
                                 "3. toukokuuta 2024 klo 14.15", "Rezension vom 3. Mai 2024 um 16:15 GMT+2"})
            QCOMPARE(dateOf({text}), "2024-05-03T14:15:00");
        QCOMPARE(dateOf({"3 listopada 2024", "1 grudnia 2024"}), "2024-11-03");
        QCOMPARE(dateOf({"3 listopada 2024", "1 prosinca 2024"}), "2024-10-03");
        QCOMPARE(dateOf({"3 listopada 2024"}, "pl"), "2024-11-03");
    }

    void readsTheLongDatesThatQtWrites()
    {
        QStringList misread;
        for (const char* name : {"ar", "bg", "bn", "ca", "cs", "da", "el", "et", "fi", "he", "hi", "hr",
                                 "hu", "id", "ja", "ka", "ko", "lt", "lv", "ms", "nb", "pl", "ro", "ru",
                                 "sk", "sl", "sr", "sv", "sw", "ta", "tr", "uk", "vi", "zh"}) {
            std::vector<std::string> texts(12);
            for (int month = 1; month <= 12; ++month)
                texts[month - 1] = QLocale(name).toString(QDate(2024, month, 14)).toStdString();
            const DateReader reader(std::vector<std::string_view>(texts.begin(), texts.end()));
            for (int month = 1; month <= 12; ++month)
                if (reader.read(texts[month - 1]) != dayFromDate(2024, month, 14).value() * secondsPerDay)
                    misread << QString::fromStdString(texts[month - 1]);
        }
        QCOMPARE(misread.join("; "), "");
    }

    void keepsHowExactADateIs()
    {
        for (const char* text :
             {"March 2024", "2024-03", "03/2024", "202403", "März 2024", "март 2024 г.", "2024年3月"})
            QCOMPARE(dateOf({text}), "2024-03-01 month");
        for (const char* text :
             {"3 weeks ago", "Edited 3 weeks ago", "vor 3 Wochen", "3 недели назад", "3 週間前"})
            QCOMPARE(dateOf({text}), "2024-05-10 week");
        for (const char* text : {"a year ago", "il y a un an", "год назад"})
            QCOMPARE(dateOf({text}), "2023-05-31 year");
        QCOMPARE(dateOf({"3 months ago"}), "2024-02-29 month");
        QCOMPARE(dateOf({"yesterday"}), "2024-05-30");
        QCOMPARE(dateOf({"two weeks ago"}), "no date");
        QCOMPARE(dateOf({"2024-1", "2024-12-01", "2024-12-02"}), "no date"); // cut off
        QCOMPARE(dateOfReview(*importOf("user,item,date\na,p,March 2024\n").log, 0), "Mar 2024");
    }

    void aLaterExportsRougherDateIsTheSameReview()
    {
        const std::string first = "user,item,date\na,p,6 days ago\nb,p,3 weeks ago\n";
        VERIFY_CONTAINS(refusalOf(first), "--as-of");
        const Dataset next = extendLog(
            importOf(first, {.asOf = "2024-05-31"}),
            {Scratch().write("next", "user,item,date\na,p,2 weeks ago\nb,p,a month ago\nc,p,today\n")},
            {.asOf = "2024-06-11"});
        QCOMPARE(reviewsOf(next), "a|p|2024-05-25 b|p|2024-05-10 c|p|2024-06-11");
    }
};

const Suite<MeaningsTest> suite;

} // namespace meanings_test

#include "MeaningsTest.moc"
