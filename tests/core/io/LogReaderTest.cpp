#include "core/io/logs/LogReader.h"

#include "core/base/Text.h"
#include "tests/support/Logs.h"
#include "tests/support/Suite.h"
#include "tests/support/Support.h"

#include <QCryptographicHash>
#include <rapidcheck.h>

namespace log_reader_test {

using namespace lockstep;
using namespace std::string_literals;

namespace {

const ImportOptions byPosition{.columns = {{Role::Reviewer, "1"}, {Role::Product, "2"}}};

Dataset read(std::string_view contents, const ImportOptions& options = {})
{
    return readLog(Scratch().write("log.csv", contents), options);
}

QStringList reviewsIn(std::string_view contents, const ImportOptions& options = {})
{
    return linesOf(*read(contents, options).log);
}

QStringList rejectionsOf(const Dataset& dataset)
{
    QStringList lines;
    for (const RejectedRow& row : dataset.source.rejected)
        lines.append(QString::fromStdString(std::format("{}: {}", row.line, row.reason)));
    return lines;
}

/// "name: a,b" for each extra column.
QStringList extrasIn(std::string_view contents, const ImportOptions& options = {})
{
    const Dataset dataset = read(contents, options);
    QStringList lines;
    for (const KeptColumn& extra : dataset.log->keptColumns)
        lines.append(
            QString::fromStdString(extra.name + ": " + join(gather(extra.values, extra.codes), ",")));
    return lines;
}

QString warningsOf(const Dataset& dataset)
{
    return QString::fromStdString(join(dataset.source.warnings, "\n"));
}

std::string asField(const std::string& text, char delimiter, bool alwaysQuoted)
{
    const std::string special = "\"\n"s + delimiter + (delimiter == ' ' ? "\t" : "");
    if (!alwaysQuoted && text.find_first_of(special) == std::string::npos)
        return text;
    return '"' + join(split(text, '"'), "\"\"") + '"';
}

} // namespace

class LogReaderTest : public QObject {
    Q_OBJECT

private slots:
    void everyLayoutGivesTheSameReviews_data()
    {
        QTest::addColumn<QByteArray>("contents");
        QTest::addColumn<bool>("hasHeader");
        const auto add = [](const char* name, std::string_view contents, bool hasHeader = true) {
            QTest::newRow(name) << QByteArray::fromStdString(std::string(contents)) << hasHeader;
        };
        add("commas", "reviewer,product,rating,date\n007,NA,4.5,2024-05-03\n7,é,1,2024-05-31\n");
        add("tabs, epoch", "UserId\tItemId\tstars\ttimestamp\n007\tNA\t4.5\t1714694400\n7\té\t1\t1717113600");
        add("spaces", "user  item rating date\n  007 NA\t4.5  2024-05-03 \n7   é 1 2024-05-31\n");
        add("spaces, decimal commas", "user item rating date\n007 NA 4,5 2024-05-03\n7 é 1,0 2024-05-31\n");
        add("bars, CR", "user|item|rating|date\r007|NA|4.5|2024-05-03\r7|é|1|2024-05-31\r");
        add("European spreadsheet",
            "\uFEFFMay export;;;\r\n;;;\r\nCustomer ID ;ASIN;Rating (1-5);Review Date\r\n"
            "007;NA;4,5;03.05.2024\r\n;;;\r\n7;é;1,0;31.05.2024\r\n");
        add("quoted and padded",
            "\"user\", \"item\", \"rating\", \"date\"\n\"007\" , NA , \"4.5 out of 5 stars\", "
            "\"May 3, 2024\"\n\n 7,\"é\",1/5,31 May 2024,\"\"\n");
        add("other order, decoys",
            ",date,shop_rating,item,rating,user\n0,5/3/2024,3,NA,4.5,007\n1,5/31/2024,3,é,1,7\n");
        const std::u16string_view wide =
            u"\uFEFFuser\titem\trating\tdate\n007\tNA\t4.5\t45415\n7\té\t1\t45443\n";
        add("UTF-16, spreadsheet days", {reinterpret_cast<const char*>(wide.data()), 2 * wide.size()});
        add("no header", "007,NA,4.5,1714694400\n7,é,1,1717113600\n", false);
        add("no header, date first", "007 NA 2024-05-03 4.5\n7 é 2024-05-31 1\n", false);
        add("no header, grouped digits", "007;NA;4,5;1.714.694.400\n7;é;1;1.717.113.600\n", false);
    }

    void everyLayoutGivesTheSameReviews()
    {
        QFETCH(QByteArray, contents);
        QFETCH(bool, hasHeader);
        const Dataset dataset = read(contents.toStdString(), hasHeader ? ImportOptions() : byPosition);
        QCOMPARE(linesOf(*dataset.log), (QStringList{"007|NA|4.5|2024-05-03", "7|é|1|2024-05-31"}));
        QCOMPARE(dataset.rowsRead(), 2);
        QCOMPARE(warningsOf(dataset), "");
    }

    void readsBackRandomLogsInRandomLayouts()
    {
        QVERIFY(rc::check([] {
            const char delimiter = *rc::gen::element(',', '\t', ';', ' ');
            const std::string lineEnd = *rc::gen::element("\n"s, "\r\n"s);
            const bool alwaysQuoted = *rc::gen::arbitrary<bool>();
            const auto piece = rc::gen::element("a"s, "0"s, "評"s, ","s, ";"s, " "s, "\t"s, "\""s, "\n"s);
            const auto anyText =
                rc::gen::map(rc::gen::resize(4, rc::gen::container<std::vector<std::string>>(piece)),
                             [](const auto& pieces) { return "<" + join(pieces, "") + ">"; });
            const auto anyId = rc::gen::suchThat(
                anyText, [](const std::string& id) { return id.find('\n') == std::string::npos; });
            std::string contents;
            const auto addRow = [&](std::vector<std::string> cells) {
                for (std::string& cell : cells)
                    cell = asField(cell, delimiter, alwaysQuoted);
                contents += join(cells, std::string(1, delimiter)) + lineEnd;
            };

            addRow({"reviewer", "product", "seller", "rating", "date", "text"});
            ReviewLogBuilder builder;
            const int rows = *rc::gen::inRange(1, 30);
            for (int row = 0; row < rows; ++row) {
                const std::array texts{*anyId, *anyId, *anyId, *anyText};
                const int stars = *rc::gen::inRange(1, 6);
                const Time time = *rc::gen::inRange<Time>(1'000'000'000, endOfTime);
                builder.add({texts[0], texts[1], texts[2], static_cast<float>(stars), time, texts[3]});
                addRow({texts[0], texts[1], texts[2], std::to_string(stars),
                        *rc::gen::element(isoTime(time), std::to_string(time)), texts[3]});
            }
            RC_LOG() << contents;
            const Dataset dataset = read(contents);
            RC_ASSERT(dataset.rowsRead() == rows);
            RC_ASSERT(linesOf(*dataset.log) == linesOf(builder.finish()));
        }));
    }

    void theUserNamesColumnsByHeaderOrPosition()
    {
        const std::string contents = "Bericht;;;\nKunde;Ware;Sterne;seller\nk;w;4;s\n";
        ImportOptions options{
            .columns = {{Role::Reviewer, "kunde"}, {Role::Product, "2"}, {Role::Rating, "3"}}};
        QCOMPARE(reviewsIn(contents, options), QStringList{"k|w|s|4"});
        options.columns[Role::Seller] = "0";
        QCOMPARE(reviewsIn(contents, options), QStringList{"k|w|4"});
        QCOMPARE(reviewsIn("Bericht;;\nKunde;Ware;Sterne\nk;w;4\nl;w;\n", options),
                 (QStringList{"k|w|4", "l|w|"}));
    }

    void sellersMayBeReviewedDirectly()
    {
        QCOMPARE(reviewsIn("buyer,shop\nb,s\n", {.columns = {{Role::Product, "0"}}}), QStringList{"b|s|s"});
    }

    void sellersDatesAndRatingsMayBeMissing()
    {
        for (const char* contents : {"user,item\nu,p\n", "user,item,seller,rating,date\nu,p,,,\n",
                                     "user,item,rating,date\nu,p,NULL,NULL\n"}) {
            const Dataset dataset = read(contents);
            QCOMPARE(linesOf(*dataset.log), QStringList{"u|p"});
            VERIFY_CONTAINS(warningsOf(dataset), "--column date=");
            VERIFY_CONTAINS(warningsOf(dataset), "--column rating=");
        }
    }

    void aReviewWithoutARatingIsKept()
    {
        // The first row of each has words above numbers, as a header would.
        for (const std::string none : {"", "NA", "n/a", "\\N"})
            QCOMPARE(reviewsIn("a,p," + none + "\nb,p,4\nc,p,5\n", byPosition),
                     (QStringList{"a|p|", "b|p|4", "c|p|5"}));
    }

    void aTitleIsNotAHeader()
    {
        const Dataset dataset = read("May report,,,\na,p,4,1714694400\nb,p,5,1714694400\n", byPosition);
        QCOMPARE(linesOf(*dataset.log), (QStringList{"a|p|4|2024-05-03", "b|p|5|2024-05-03"}));
        QCOMPARE(rejectionsOf(dataset), QStringList{"1: it has no product"});
    }

    void idsInBracesAreNotJson()
    {
        QCOMPARE(reviewsIn("{3F25-04E0},{9A0C-0305}\n", byPosition), QStringList{"{3F25-04E0}|{9A0C-0305}"});
    }

    void anUnusualScaleIsPointedOut()
    {
        const Dataset dataset = read("user,item,rating\na,p,-10\nb,p,1\nc,p,7\n");
        QCOMPARE(dataset.log->scale, (RatingScale{-10, 10}));
        VERIFY_CONTAINS(warningsOf(dataset), "from -10 to 10, so those above 0");
    }

    void everyRowIsKeptMergedOrRejectedWithItsLine()
    {
        std::string contents = "0,p,5,2024-05-03,sorted to the top\n"
                               "user,item,rating,date,text\n"
                               "a,p,5,2024-05-03,\"two\r\nlines\"\n"
                               "\n"
                               ",p,5,2024-05-03,\n"
                               "b,,5,2024-05-03,\n"
                               "b,p,good,2024-05-03,\n"
                               "b,p,55,2024-05-03,\n"
                               "b,p,5,2024-02-30,\n"
                               "b,p,5,,\n"
                               "b,p,5\n"
                               "b,p,5,2024-05-03,fine, but slow\n"
                               "user,item,rating,date,text\n";
        for (int row = 0; row < 40; ++row)
            contents += std::format("u{},p,4,2024-05-03,\n", row % 30);

        const Dataset dataset = read(contents);
        QCOMPARE(rejectionsOf(dataset),
                 (QStringList{"1: it stands above the header", "6: it has no reviewer",
                              "7: it has no product", "8: the rating \"good\" is not a number",
                              "9: the rating 55 is off the scale from 1 to 5",
                              "10: \"2024-02-30\" is not a date between 1970 and 2100", "11: it has no date",
                              "12: it has 3 fields, not 5", "13: it has 6 fields, not 5",
                              "14: it repeats the header"}));
        QCOMPARE(dataset.source.rejected[3].text, "b,p,good,2024-05-03,");
        QCOMPARE(dataset.log->size(), 31);
        QCOMPARE(dataset.source.rowsMerged, 10);
        QCOMPARE(dataset.rowsRead(), 51);
    }

    void aStrayQuoteSwallowsNoRows()
    {
        QCOMPARE(reviewsIn("user,text,item\na,\"Pro kit,p\nb,fine,p\n"),
                 (QStringList{"a|p|\"Pro kit", "b|p|fine"}));
        QCOMPARE(reviewsIn("user\titem\ttext\na\tp\t\"Pro kit\nb\tp\t12\"\n"),
                 (QStringList{"a|p|\"Pro kit", "b|p|12\""}));
        QCOMPARE(reviewsIn("user,item,text\na,p,\"Pro kit\nb,p,fine\nc,p,12\"\n"),
                 (QStringList{"a|p|\"Pro kit", "b|p|fine", "c|p|12\""}));
        QCOMPARE(reviewsIn("user,item,text\na,p,\"Good\ncheap, fast, fine\",\n"),
                 QStringList{"a|p|Good\ncheap, fast, fine"});
        QCOMPARE(reviewsIn("user,item,text\na,p,\"Good\ncheap, fast, fine\"\n"),
                 QStringList{"a|p|Good\ncheap, fast, fine"});
    }

    void aBadByteInATextCostsNoReview()
    {
        const Dataset dataset =
            read("user,item,text\na,p,caf\xE9\nb,p,a stray \0 in an otherwise fine text\n"s);
        QCOMPARE(dataset.log->text, (std::vector{"caf\uFFFD"s, "a stray \0 in an otherwise fine text"s}));
        VERIFY_CONTAINS(warningsOf(dataset), "The text of 1 review");
    }

    void recordsWhereTheLogCameFrom()
    {
        const QByteArray contents = "Item;User\np;u\n";
        const Source source = read(contents.toStdString()).source;
        QCOMPARE(source.name, "log.csv");
        QCOMPARE(source.sha256,
                 QCryptographicHash::hash(contents, QCryptographicHash::Sha256).toHex().toStdString());
        QCOMPARE(source.settings,
                 (decltype(source.settings){
                     {"column product", "Item"}, {"column reviewer", "User"}, {"delimiter", ";"}}));
    }

    void stopsWhenAsked()
    {
        const Scratch scratch;
        std::stop_source source;
        source.request_stop();
        QVERIFY_THROWS_EXCEPTION(
            Stopped, readLog(scratch.write("log.csv", "user,item\nu,p\n"), {}, {.stop = source.get_token()}));
    }

    void badInputNamesItsCauseAndTheFix_data()
    {
        QTest::addColumn<QByteArray>("contents");
        QTest::addColumn<QString>("cause");
        QTest::addColumn<QString>("fix");
        const auto add = [](const char* name, const QByteArray& contents, const char* cause,
                            const char* fix) { QTest::newRow(name) << contents << cause << fix; };
        add("empty", "", "log.csv is empty", "Export it again");
        add("blank", "\xEF\xBB\xBF \r\n\n", "is empty", "Export it again");
        add("compressed", qCompress(QByteArray("user,item\nu,p\n").repeated(9)), "is binary",
            "Save it as CSV");
        add("one column", "user\nu\n", "only one column", "a reviewer and a product");
        add("delimiters only", ",,\n,,\n", "only one column", "a reviewer and a product");
        add("header only", "user,item\n", "no reviews", "Export it again");
        add("short rows", "user,item,date\nu,p\n", "At line 2, it has 2 fields, not 3", "header");
        add("no header", "u,p,5\nv,p,4\n", "has no header", "--column reviewer=1");
        add("unknown names", "user,thing,stars\nu,p,5\n", "known to hold the product", "--column");
        add("mostly bad", "user,item,date\nu,p,soon\nv,p,never\nw,p,2024-05-03\n", "2 of the 3 rows",
            "--column");
        add("day or month", "user,item,date\nu,p,03/05/2024\n", "\"03/05/2024\"", "--date-format");
        add("undecoded id", "user,item\nu,p\nRen\xE9,p\n", "Line 3", "--encoding");
    }

    void badInputNamesItsCauseAndTheFix()
    {
        QFETCH(QByteArray, contents);
        QFETCH(QString, cause);
        QFETCH(QString, fix);
        const QString error = inputErrorOf([&] { read(contents.toStdString()); });
        VERIFY_CONTAINS(error, cause);
        VERIFY_CONTAINS(error, fix);
    }

    void badOptionsAreExplained()
    {
        const auto errorWith = [](const ImportOptions& options) {
            return inputErrorOf([&] { read("user,item,\nu,p,\n", options); });
        };
        VERIFY_CONTAINS(errorWith({.columns = {{Role::Date, "when"}}}),
                        "Its columns are 1 \"user\", 2 \"item\"");
        VERIFY_CONTAINS(errorWith({.columns = {{Role::Date, "#"}}}), "no column named \"#\"");
        VERIFY_CONTAINS(errorWith({.columns = {{Role::Date, "4"}}}), "has only 3 columns");
        VERIFY_CONTAINS(errorWith({.columns = {{Role::Reviewer, "1"}, {Role::Seller, "user"}}}), "two roles");
        VERIFY_CONTAINS(errorWith({.encoding = "klingon"}), "not a known encoding");
        VERIFY_CONTAINS(inputErrorOf([] { roleFromKey("buyer"); }), "Use reviewer, product");
        VERIFY_CONTAINS(inputErrorOf([] { readLog(Scratch().path("log.csv"), {}); }), "No such file");
    }

    void anyBytesAreReadOrRefusedAsBadInput()
    {
        QVERIFY(rc::check([] {
            const auto piece =
                rc::gen::element("user"s, "item"s, "date"s, "rating"s, "1"s, "2024-05-03"s, ","s, ","s, ";"s,
                                 " "s, "\t"s, "\""s, "\n"s, "\n"s, "\r"s, "\uFEFF"s, "\u00A0"s);
            const std::string contents = join(*rc::gen::container<std::vector<std::string>>(piece), "");
            RC_LOG() << contents;
            int kept = 0;
            const QString error = inputErrorOf([&] { kept = read(contents, byPosition).log->size(); });
            RC_ASSERT((kept > 0) == error.isEmpty());
        }));
    }

    void answeringEachQuestionGetsTheLogRead()
    {
        const std::string contents = "user,item,date\nRen\xE9,p,03/05/2024\n";
        ImportOptions options;
        for (int question = 0; question < 2; ++question) {
            try {
                read(contents, options);
                QFAIL("nothing was asked");
            } catch (const AmbiguousInput& error) {
                options.answerTo(error) = error.answers().front().value;
            }
        }
        QCOMPARE(reviewsIn(contents, options), QStringList{"René|p|2024-05-03"});
    }

    void verifiedPurchasesAreYesOrNoInAnySpelling()
    {
        QCOMPARE(extrasIn("user,item,Verified Purchase\na,p,TRUE\nb,p,n\nc,p,1.0\nd,p,N/A\ne,p,vine\n"),
                 QStringList{"verified: yes,no,yes,,vine"});
        QCOMPARE(extrasIn("user,item,paid\na,p,0\n", {.columns = {{Role::Verified, "paid"}}}),
                 QStringList{"verified: no"});
    }

    void ordersAndTestersMarksAreKeptAsWrittenAfterTheOtherColumns()
    {
        constexpr auto contents = "user,item,Order No.,vine,device\na,p,007,Y,d1\nb,p,N/A,N,d2\n";
        QCOMPARE(extrasIn(contents, {.keep = {"device"}}),
                 (QStringList{"device: d1,d2", "Order No.: 007,", "vine: Y,N"}));
        for (const ImportOptions& options : {ImportOptions(), ImportOptions{.modes = {"Order No."}}}) {
            const Dataset dataset = read(contents, options);
            QCOMPARE(dataset.log->keptColumns.size(), 3U);
            QCOMPARE(dataset.log->keptColumns.back().name, "device");
            QCOMPARE(dataset.log->columnOf(KeptColumn::Role::Order)->name, "Order No.");
            QCOMPARE(dataset.log->columnOf(KeptColumn::Role::Vine)->name, "vine");
        }
        QCOMPARE(read(contents, {.columns = {{Role::Order, "device"}}})
                     .log->columnOf(KeptColumn::Role::Order)
                     ->name,
                 "device");
        QVERIFY(!read(contents, {.columns = {{Role::Order, "0"}}}).log->columnOf(KeptColumn::Role::Order));
    }

    void eachFileMayNameItsOrdersInItsOwnWay()
    {
        const Scratch scratch;
        const Dataset dataset = readLogs({scratch.write("a.csv", "user,item,order_id\na,p,1\n"),
                                          scratch.write("b.csv", "Order Number,user,item\n2,b,p\n")},
                                         {});
        QCOMPARE(dataset.log->keptColumns.size(), 1U);
        QCOMPARE(dataset.log->columnOf(KeptColumn::Role::Order)->values, (std::vector{"1"s, "2"s}));
    }

    void keptColumnsStayWithTheirReviews()
    {
        constexpr auto contents = "user,item,date,device,\n"
                                  "b,p,2024-05-02,,007\nb,p,2024-05-02,tablet,007\n" // one review
                                  "c,p,never,kiosk,8\na,p,2024-05-03,null,7\nd,p,2024-05-01,評価,7\n";
        QCOMPARE(extrasIn(contents, {.ignoresTraceNames = true}), QStringList());
        QCOMPARE(extrasIn(contents, {.keep = {"5", "device", "4", "user"}}),
                 (QStringList{"device: 評価,tablet,", "column 5: 7,007,7"}));
        VERIFY_CONTAINS(inputErrorOf([&] { read(contents, {.keep = {"9"}}); }), "--keep 9: log.csv has only");
        VERIFY_CONTAINS(inputErrorOf([&] { read(contents, {.keep = {"address"}}); }), "address");
    }

    void aPreviewShowsWhatIsKnownAndGuessesNoId()
    {
        const LogPreview preview =
            previewLog(Scratch().write("log.csv", "u,p,5,1714694400\nv,q,4,1714694400\n"), {},
                       [](const auto&) { return ImportSettings(); });
        QCOMPARE(preview.rows.back(), (std::vector{"v"s, "q"s, "4"s, "1714694400"s}));
        QCOMPARE(preview.roles, (ColumnRoles{{Role::Rating, 2}, {Role::Date, 3}}));
    }
};

const Suite<LogReaderTest> suite;

} // namespace log_reader_test

#include "LogReaderTest.moc"
