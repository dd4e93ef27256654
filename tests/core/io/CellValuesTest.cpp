#include "core/io/sheets/CellValues.h"

#include "core/io/logs/Ratings.h"
#include "core/io/sheets/DateReader.h"
#include "tests/support/Suite.h"
#include "tests/support/Support.h"

#include <QTimeZone>
#include <rapidcheck.h>

namespace cell_values_test {

using namespace lockstep;
using Column = std::vector<std::string_view>;

namespace {

/// How the first date of a column is read.
std::string firstOf(const Column& column, std::string_view format = {})
{
    const std::optional<Time> time = DateReader(column, format).read(column.front());
    return time ? isoTime(*time) : "no date";
}

QString errorOn(const Column& column, std::string_view format = {})
{
    return inputErrorOf([&] { firstOf(column, format); });
}

/// `count` of each rating.
std::vector<float> ratings(std::initializer_list<std::pair<float, int>> counts)
{
    std::vector<float> all;
    for (const auto& [rating, count] : counts)
        all.insert(all.end(), count, rating);
    return all;
}

} // namespace

class CellValuesTest : public QObject {
    Q_OBJECT

private slots:
    void readsNumbersAsEachCountryWritesThem()
    {
        QCOMPARE(numberInCell("4,5"), 4.5);
        QCOMPARE(numberInCell("4,000"), 4.0);
        QCOMPARE(numberInCell("\u22121"), -1.0);
        for (const char* text : {"1,234,567", "1.234.567", "1 234 567", "1\u202F234\u202F567", "1'234'567"})
            QCOMPARE(numberInCell(text), 1'234'567.0);
        for (const char* text : {"", "3.5.2024", "1,234.567", "1,23,4567", "1,2345678,9", "one"})
            QVERIFY2(!numberInCell(text), text);
    }

    void spellsStoredNumbersAsTyped()
    {
        for (const auto& [stored, typed] : {std::pair{"7.0", "7"},
                                            {"1.2345678901e+10", "12345678901"},
                                            {"4.5", "4.5"},
                                            {"007", "007"},
                                            {"9007199254740993124", "9007199254740993124"},
                                            {"9.007199254740993e18", "9.00719925474099E+18"}})
            QCOMPARE(plainNumber(stored), typed);
    }

    void readsDatesAsShopsAndProgramsPrintThem()
    {
        for (const char* text :
             {"Reviewed in the United States on March 9, 2023", "9. März 2023", "9 de marzo de 2023",
              "9 mars 2023", "2023年3月9日", "Wed Mar 08 16:00:00 PST 2023",
              "Thu Mar 09 2023 01:00:00 GMT+0100 (Central European Time)", "2023-03-09 07:00:00 +0700 WIB",
              "March 9, 2023 at 12:00 AM"})
            QCOMPARE(firstOf({text}), "2023-03-09T00:00:00Z");
        QCOMPARE(firstOf({"2023-03-09 10:00 CST"}), "no date");
    }

    void readsRatings()
    {
        for (const char* text : {"4", "4.0", "4,0", "４", "４．０", "4 Stars", "4/5", "4.0 out of 5 stars"})
            QCOMPARE(parseRating(text), 4.0F);
        for (const char* text : {"", "good", "4/5/2024", "inf", "1e30"})
            QVERIFY2(!parseRating(text), text);
    }

    void findsTheScaleDespiteSlips()
    {
        QCOMPARE(inferScale(ratings({{5, 97}, {0.5F, 2}, {55, 1}})), (RatingScale{1, 5}));
        QCOMPARE(inferScale(ratings({{5, 80}, {0, 20}})), (RatingScale{0, 5}));
        QCOMPARE(inferScale(ratings({{9, 50}, {2, 50}})), (RatingScale{1, 10}));
        QCOMPARE(inferScale(ratings({{4, 990}, {-3, 10}})), (RatingScale{-5, 5}));
        QCOMPARE(inferScale(ratings({{1, 9}, {-1, 1}})), (RatingScale{-1, 1}));
        QCOMPARE(inferScale(ratings({{200, 5}, {700, 5}})), (RatingScale{200, 700}));
    }

    void readsOneMomentInEverySpelling()
    {
        for (const char* text : {"2024-05-31T14:15:00Z",
                                 "2024-05-31 14:15",
                                 "2024/5/31 14:15:00.250",
                                 "2024-05-31T16:15:00+02:00",
                                 "2024-05-31 09:15:00 -0500",
                                 "2024-06-01T00:15:00+10",
                                 "2024-05-31 14:15:00 UTC",
                                 "31.05.2024 14:15",
                                 "5/31/2024 2:15 PM",
                                 "May 31st, 2024, 2:15\u202Fpm",
                                 "Fri, 31 May 2024 14:15:00 GMT",
                                 "31-May-24 14:15",
                                 "1717164900",
                                 "1717164900.73",
                                 "1717164900,73",
                                 "1717164900000",
                                 "1717164900000000",
                                 "1717164900000000000",
                                 "1,717,164,900",
                                 "45443.59375",
                                 "45443,59375"})
            QVERIFY2(firstOf({text}) == "2024-05-31T14:15:00Z", text);
        QCOMPARE(firstOf({"20240531"}), "2024-05-31T00:00:00Z");
        QCOMPARE(firstOf({"5/31/2024 12:05 AM"}), "2024-05-31T00:05:00Z");
    }

    void readsWhatQtWrites()
    {
        QVERIFY(rc::check([] {
            const Time time = *rc::gen::resize(100, rc::gen::inRange<Time>(0, endOfTime));
            const int zone = 1800 * *rc::gen::resize(100, rc::gen::inRange(-24, 29));
            const QDateTime local =
                QDateTime::fromSecsSinceEpoch(time, QTimeZone::fromSecondsAheadOfUtc(zone));
            const std::string text =
                local.toString(*rc::gen::element(Qt::ISODate, Qt::ISODateWithMs, Qt::RFC2822Date))
                    .toStdString();
            RC_ASSERT(firstOf({text}) == isoTime(time));
        }));
    }

    void refusesWhatIsNoDate()
    {
        const DateReader reader(Column{"1717164900"});
        for (const char* text :
             {"", "soon", "0", "-5", "2023-02-29", "2024-13-01", "2024-05", "1969-12-31", "2101-01-01",
              "2024-05-31 25:00", "2024-05-31 14:15 CST", "2024-05-31 and more", "1e300"})
            QVERIFY2(!reader.read(text), text);
    }

    void theColumnTellsWhetherTheDayComesFirst()
    {
        QCOMPARE(firstOf({"03/05/2024", "31/05/2024"}), "2024-05-03T00:00:00Z");
        QCOMPARE(firstOf({"03/05/24", "05/31/24"}), "2024-03-05T00:00:00Z");
        VERIFY_CONTAINS(errorOn({"03/05/2024", "04/05/2024"}), "--date-format %d/%m/%Y (day first)");
        VERIFY_CONTAINS(errorOn({"03/05/2024", "31/05/2024", "05/31/2024"}), "--date-format");
    }

    void asksWhetherTwoDigitsAtTheStartAreTheYear()
    {
        VERIFY_CONTAINS(errorOn({"24-05-03", "24-05-17", "23-11-29"}), "--date-format %y/%m/%d (the year)");
        VERIFY_CONTAINS(errorOn({"24-May-03", "24-May-17"}), "--date-format %y/%m/%d");
        QCOMPARE(firstOf({"03-05-24", "17-05-24", "29-11-23"}), "2024-05-03T00:00:00Z");
    }

    void aFormatSettlesTheOrder()
    {
        QCOMPARE(firstOf({"03/05/24"}, "%d/%m/%Y"), "2024-05-03T00:00:00Z");
        QCOMPARE(firstOf({"03/05/24"}, "%m/%d/%y"), "2024-03-05T00:00:00Z");
        QCOMPARE(firstOf({"03/05/24"}, "%y/%m/%d"), "2003-05-24T00:00:00Z");
        QCOMPARE(firstOf({"2024-05-03"}, "%F"), "2024-05-03T00:00:00Z");
        VERIFY_CONTAINS(errorOn({"03/05/24"}, "dd/mm/yy"), "lacks %d");
        VERIFY_CONTAINS(errorOn({"2024-03-05"}, "%Y-%d-%m"), "an order that cannot be read");
        VERIFY_CONTAINS(errorOn({"05-24-03"}, "%m-%y-%d"), "an order that cannot be read");
    }

    void asksWhatSmallNumbersCount()
    {
        VERIFY_CONTAINS(errorOn({"60", "120"}), "--date-format %s");
        QCOMPARE(firstOf({"60", "120"}, "%s"), "1970-01-01T00:01:00Z");
    }
};

const Suite<CellValuesTest> suite;

} // namespace cell_values_test

#include "CellValuesTest.moc"
