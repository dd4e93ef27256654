#include "core/io/logs/LogReader.h"
#include "tests/support/Logs.h"
#include "tests/support/Suite.h"
#include "tests/support/Support.h"

namespace public_formats_test {

using namespace lockstep;

namespace {

std::filesystem::path fileNamed(const QString& name)
{
    return (qEnvironmentVariable("LOCKSTEP_DATA") + "/formats/" + name).toStdString();
}

/// Without what only some of the files have.
QStringList essenceOf(ReviewLog log, bool withSellers)
{
    log.text.clear();
    log.reviewId.clear();
    log.hasSellers = withSellers;
    for (Time& time : log.time)
        time -= time % secondsPerDay;
    QStringList lines = linesOf(log);
    lines.sort();
    return lines;
}

} // namespace

class PublicFormatsTest : public QObject {
    Q_OBJECT

    static void compareWithClean(const ReviewLog& log, bool hasSellers)
    {
        QCOMPARE(log.hasSellers, hasSellers);
        QCOMPARE(log.size(), 60);
        QCOMPARE(essenceOf(log, hasSellers), essenceOf(*readLog(fileNamed("clean.csv"), {}).log, hasSellers));
    }

private slots:
    void initTestCase()
    {
        if (qEnvironmentVariableIsEmpty("LOCKSTEP_DATA"))
            QSKIP("LOCKSTEP_DATA does not name the folder of public data sets");
    }

    void eachGivesTheCleanFilesReviews_data()
    {
        QTest::addColumn<bool>("hasSellers");
        for (const char* name : {"amazon-2018.json.gz", "amazon-2018-pretty.json", "amazon-2023.jsonl",
                                 "amazon-us.tsv", "multi-line.csv.zip", "yelp-cut-off.json"})
            QTest::newRow(name) << false;
        for (const char* name :
             {"excel-europe.csv", "excel-unicode.txt", "tabs-day-first.csv", "workbook.xlsx"})
            QTest::newRow(name) << true;
    }

    void eachGivesTheCleanFilesReviews()
    {
        QFETCH(const bool, hasSellers);
        const QString name = QTest::currentDataTag();
        const Dataset dataset = readLog(fileNamed(name), {});
        compareWithClean(*dataset.log, hasSellers);
        QCOMPARE(dataset.source.warnings.size(), name == "amazon-us.tsv" ? 1U : 0U);
        QCOMPARE(dataset.rowsRead(), name.contains("cut-off") ? 61 : 60);
        for (const RejectedRow& row : dataset.source.rejected)
            QCOMPARE(row.line, 61);
    }

    void eachExportGivesTheCleanFilesReviews_data()
    {
        QTest::addColumn<bool>("isNamed");
        for (const QString name :
             {"compact-times.csv",    "cut-emoji.json",       "double-colons.dat",     "file-per-product",
              "key-value-blocks.txt", "keyed-by-id",          "maps-scraper.json",     "member-names.zip",
              "month-only.csv",       "partitioned",          "placeholder-names.csv", "prefixed-names.csv",
              "python-literals.json", "rating-with-unit.csv", "reviews-in-a-cell.csv", "russian-dates.csv",
              "shop-replies.csv",     "true-false.csv",       "two-ratings.csv",       "zero-unrated.csv"})
            QTest::newRow(qPrintable(name)) << (name == "file-per-product" || name == "keyed-by-id");
    }

    void eachExportGivesTheCleanFilesReviews()
    {
        QFETCH(const bool, isNamed);
        const QString name = QTest::currentDataTag();
        const ReviewLog log = *readLog(fileNamed("../exports/" + name), {.productFromName = isNamed}).log;
        ReviewLog clean = *readLog(fileNamed("../exports/clean.csv"), {}).log;
        if (name == "true-false.csv" || name == "keyed-by-id")
            std::ranges::transform(clean.rating, clean.rating.begin(),
                                   [](float stars) { return stars >= 4 ? 1.0F : 0.0F; });
        if (name == "month-only.csv")
            std::ranges::transform(clean.time, clean.time.begin(),
                                   [](Time time) { return startOfMonth(dayOf(time)) * secondsPerDay; });
        QStringList extra = essenceOf(log, false);
        for (const QString& line : essenceOf(clean, false))
            extra.removeOne(line);
        QCOMPARE(log.size(), name == "zero-unrated.csv" ? 69 : 60);
        QCOMPARE(extra.filter("(anonymous)").size(), name == "placeholder-names.csv" ? 20 : 0);
        QCOMPARE(extra.filter("||").size(), name == "zero-unrated.csv" ? 9 : 0);
        QCOMPARE(extra.size(), extra.filter("(anonymous)").size() + extra.filter("||").size());
    }

    void whatIsAmbiguousIsAsked()
    {
        VERIFY_CONTAINS(inputErrorOf([] { readLog(fileNamed("ambiguous-dates.csv"), {}); }), "--date-format");
        VERIFY_CONTAINS(inputErrorOf([] { readLog(fileNamed("ratings-no-header.csv"), {}); }),
                        "which column is the reviewer");
        compareWithClean(*readLog(fileNamed("ratings-no-header.csv"),
                                  {.columns = {{Role::Reviewer, "1"}, {Role::Product, "2"}},
                                   .catalog = fileNamed("catalog.csv")})
                              .log,
                         true);
    }
};

const Suite<PublicFormatsTest> suite;

} // namespace public_formats_test

#include "PublicFormatsTest.moc"
