#include "core/base/Text.h"
#include "core/graph/ReviewTensor.h"
#include "core/io/logs/LogReader.h"
#include "tests/support/Logs.h"
#include "tests/support/Suite.h"
#include "tests/support/Support.h"

#include <rapidcheck.h>

namespace append_test {

using namespace lockstep;

namespace {

const std::string header = "user,item,rating,date,review_id,text\n";

Dataset read(const std::vector<std::string>& contents, const ImportOptions& options = {})
{
    const Scratch scratch;
    Paths files(contents.size());
    for (std::size_t file = 0; file < files.size(); ++file)
        files[file] = scratch.write(std::format("{}.csv", file + 1), contents[file]);
    return readLogs(files, options);
}

Dataset appended(const Dataset& dataset, const std::string& contents, const ImportOptions& options = {})
{
    return extendLog(dataset, {Scratch().write("more.csv", contents)}, options);
}

Dataset withCatalog(const Dataset& dataset, const std::string& contents)
{
    return extendLog(dataset, {}, {.catalog = Scratch().write("catalog.csv", contents)});
}

QString warningsOf(const Dataset& dataset)
{
    return QString::fromStdString(join(dataset.source.warnings, "\n"));
}

std::string rowsOf(int count, std::string_view pattern)
{
    std::string rows;
    for (int row = 0; row < count; ++row)
        rows += std::vformat(pattern, std::make_format_args(row));
    return rows;
}

} // namespace

class AppendTest : public QObject {
    Q_OBJECT

private slots:
    void overlappingExportsGiveTheWholeLog()
    {
        QVERIFY(rc::check([] {
            std::vector<std::string> rows(*rc::gen::inRange(2, 40));
            const bool hasIds = *rc::gen::arbitrary<bool>();
            for (int row = 0; row < countOf(rows); ++row)
                rows[row] = std::format("{},p{},{},{},{},\n", *rc::gen::element("a", "b", "Guest"),
                                        *rc::gen::inRange(0, 2), *rc::gen::inRange(2, 6),
                                        isoDate(20'000 + row), hasIds ? std::to_string(row) : "");
            const int end = *rc::gen::inRange(1, countOf(rows));
            const int start = *rc::gen::inRange(0, end + 1);
            const Dataset both = appended(read({header + join(std::span(rows).first(end), "")}),
                                          header + join(std::span(rows).subspan(start), ""));
            RC_ASSERT(linesOf(*both.log) == linesOf(*read({header + join(rows, "")}).log));
            const Batch& batch = both.source.appended.at(0);
            RC_ASSERT(std::tuple(batch.rowsKept, batch.rowsMerged, batch.rowsEdited) ==
                      std::tuple(countOf(rows) - end, end - start, 0));
            RC_ASSERT(std::ranges::count(both.log->batch, 1) == batch.rowsKept);
        }));
    }

    void anEditedReviewReplacesTheOldOne()
    {
        const Dataset before =
            read({header + "a,p,5,2024-05-01,r1,Great\nb,p,5,2024-05-01,,Fine\nc,p,4,2024-05-02,r3,Late\n"});
        const Dataset after = appended(before, header + "a,p,2,2024-06-01,r1,Broke\n" // by its id
                                                        "b,p,3,2024-05-01,,\n"        // by its time
                                                        "b,p,4,2024-07-01,,Again\n"   // a second review
                                                        "c,p,2,2024-04-01,r3,Early\n" // from an older export
                                                        "d,p,4,2024-05-03,r1,Other\n");
        QCOMPARE(linesOf(*after.log), (QStringList{"b|p|3|2024-05-01|Fine|", "c|p|4|2024-05-02|Late|r3",
                                                   "d|p|4|2024-05-03|Other|r1", "a|p|2|2024-06-01|Broke|r1",
                                                   "b|p|4|2024-07-01|Again|"}));
        QCOMPARE(after.source.appended[0].rowsEdited, 2);
        QCOMPARE(after.log->batch, (std::vector{1, 0, 1, 1, 1}));
        QCOMPARE(after.rowsRead(), 8);
    }

    void anExportWithLessDetailAddsAndLosesNothing()
    {
        const Dataset before = read({"user,item,seller,rating,date,review_id,text\n"
                                     "a,p,s,5,2024-05-03T14:00,r1,\nb,p,t,5,2024-05-03T15:00,,Very good\n"});
        const Dataset after = appended(before, header + "a,p,1,2024-05-03,r1,\nb,p,5,2024-05-03,,Very\n");
        QCOMPARE(linesOf(*after.log), (QStringList{"a|p|s|1|2024-05-03||r1", "b|p|t|5|2024-05-03|Very|"}));
        QCOMPARE(after.log->batch, (std::vector{1, 0}));
    }

    void nextWeeksFileIsReadAsTheFirstWas()
    {
        const Dataset first = read({"Kunde;Ware;seller;Tag;Ger\xE4t\nRen\xE9;p;s;31.05.2024;a\n"},
                                   {.columns = {{Role::Reviewer, "Kunde"},
                                                {Role::Product, "2"},
                                                {Role::Date, "Tag"},
                                                {Role::Seller, "0"}},
                                    .modes = {"5"},
                                    .encoding = "windows-1252"});
        const Dataset second = appended(first, "Ger\xE4t;seller;Tag;Ware;Kunde\nb;s;01.06.2024;q;Ren\xE9\n");
        const Dataset third = appended(second, "Tag,Ware,Kunde\n02.06.2024,r,René\n", {.encoding = "utf-8"});
        QCOMPARE(linesOf(*third.log),
                 (QStringList{"René|p|2024-05-31", "René|q|2024-06-01", "René|r|2024-06-02"}));
        QCOMPARE(ReviewTensor(*third.log).modes.back().rows, (std::vector{1, 2, 0}));
        QCOMPARE(ReviewTensor(*third.log).modes.back().name, "kept:Gerät");
    }

    void positionsAreNotCarriedToAFileThatNamesItsColumns()
    {
        const Dataset first = read({"a,p\n"}, {.columns = {{Role::Reviewer, "1"}, {Role::Product, "2"}}});
        QCOMPARE(linesOf(*appended(appended(first, "b,q\n"), "item,user\nr,c\n").log),
                 (QStringList{"a|p", "b|q", "c|r"}));
    }

    void oneFileSettlesTheDatesOfAnotherLikeIt()
    {
        QCOMPARE(linesOf(*read({"user,item,date\na,p,06/01/2024\n", "user,item,date\nb,p,05/31/2024\n"}).log),
                 (QStringList{"b|p|2024-05-31", "a|p|2024-06-01"}));
        VERIFY_CONTAINS(inputErrorOf([] {
                            read({"user,item,day\na,p,06/01/2024\n", "user,item,date\nb,p,05/31/2024\n"});
                        }),
                        "--date-format");
    }

    void filesThatDoNotBelongTogetherAreRefused()
    {
        const std::string stars = "user,item,rating\n" + rowsOf(60, "u{},p,4\n");
        VERIFY_CONTAINS(inputErrorOf([&] { read({stars, "user,item,rating,date\na,p,4,2024-05-01\n"}); }),
                        "dates in 2.csv, but none in 1.csv");
        VERIFY_CONTAINS(inputErrorOf([&] { appended(read({stars}), "user,item\na,p\n"); }),
                        "ratings in the project, but none in more.csv");
        VERIFY_CONTAINS(inputErrorOf([&] { read({stars, "user,item,rating\n" + rowsOf(60, "u{},q,9\n")}); }),
                        "on one scale");
    }

    void moreThanASmallShareOfBadRowsStopsTheImport()
    {
        const auto logWith = [](int bad, std::string_view row) {
            return "user,item,rating\n" + rowsOf(200 - bad, "u{},p,4\n") + rowsOf(bad, row);
        };
        QCOMPARE(read({logWith(20, "u{},q,bad\n")}).source.rejected.size(), 20U);
        const QString error = inputErrorOf([&] { read({logWith(21, "u{},q,bad\n")}); });
        VERIFY_CONTAINS(error, "21 of the 200 rows in 1.csv cannot be read. At line 181, the rating \"bad\"");
        VERIFY_CONTAINS(error, "--max-rejected 11");
        QCOMPARE(read({logWith(21, "u{},q,bad\n")}, {.mostRejected = "11"}).log->size(), 179);
        QCOMPARE(read({logWith(80, ",q{},4\n")}).log->size(), 120);
        QVERIFY(!inputErrorOf([&] { read({logWith(1, ",q{},4\n")}, {.mostRejected = "0"}); }).isEmpty());
    }

    void placeholdersNeverBecomeOneBusyAccount()
    {
        const std::string named = "user,item\nNA,p\nNA,q\nnull,p\n" + rowsOf(5, "a,p{}\n");
        for (const std::string placeholder :
             {"Anonymous", "GUEST", "Amazon Customer", "j*****n", "0", "N/A", "-1", "=\"0\""}) {
            const std::string rows = rowsOf(20, placeholder + ",p\n");
            const Dataset dataset = read({named + rows});
            QCOMPARE(dataset.log->count(Kind::Reviewer), 23);
            VERIFY_CONTAINS(warningsOf(dataset), "The author of 20 reviews");
            QCOMPARE(appended(dataset, "user,item\n" + rowsOf(3, placeholder + ",q{}\n"))
                         .log->count(Kind::Reviewer),
                     26);
        }
        QCOMPARE(read({named + rowsOf(12, "0,p{}\n")}).log->count(Kind::Reviewer), 4);
        QCOMPARE(read({named}, {.anonymous = {"a"}}).log->count(Kind::Reviewer), 7);
    }

    void aPlaceholderThatGrowsBusyOverTheWeeksIsNoticed()
    {
        const Dataset first = read({"user,item\na,p\n" + rowsOf(6, "0,p{}\n")});
        QCOMPARE(first.log->count(Kind::Reviewer), 2);
        const Dataset second = appended(first, "user,item\n0,p0\n" + rowsOf(6, "0,q{}\n"));
        QCOMPARE(std::pair(second.log->size(), second.log->count(Kind::Reviewer)), std::pair(13, 13));
    }

    /// Projects hold these ids, and a later export must give the same review the same one.
    void anAnonymousIdNeverChanges()
    {
        QCOMPARE(read({header + "Guest,p,5,2024-05-01,,\n"}).log->reviewerIds[0],
                 "(anonymous) 66B2B0851A770AAE");
    }

    void idsThatExcelDamagedArePointedOut()
    {
        const Dataset dataset = read({"user;item\n1.23E+11;=\"007\"\n4,5E+12;1E5\nE+1;#NAME?\n"});
        VERIFY_CONTAINS(warningsOf(dataset), "2 reviewer ids, such as \"1.23E+11\"");
        VERIFY_CONTAINS(warningsOf(dataset), "1 product id, such as \"#NAME?\"");
        QVERIFY(dataset.log->findProduct("007"));
    }

    void idsThatExcelDamagedJoinNoAccountsSellersOrReviews()
    {
        const Dataset dataset =
            read({"user,item,seller,date,review_id\n1.23E+11,p,5E+12,2024-05-01,7E+17\n"
                  "1.23E+11,p,5E+12,2024-06-01,7E+17\n1e+05,q,5E+12,2024-05-01,\n1e+05,r,s,2024-05-01,\n"});
        QCOMPARE(dataset.log->size(), 4);
        QCOMPARE(dataset.log->count(Kind::Reviewer), 3);
        QCOMPARE(dataset.log->sellerIds, (std::vector<std::string>{"(no seller) p", "(no seller) q", "s"}));
    }

    void aNameCountsOnlyIfItsValuesSuit()
    {
        QCOMPARE(
            linesOf(
                *read({"user_id,username,item,rating,stars,timestamp,date\n,a,p,PG-13,4,10:15,2024-05-03\n"})
                     .log),
            QStringList{"a|p|4|2024-05-03"});
    }

    void aCatalogueNamesTheSellersNowAndLater()
    {
        const Scratch scratch;
        const Dataset products = read({"user,item\na,p\nb,q\nc,r\n"},
                                      {.labels = scratch.write("labels.csv", "product,label\np,1\n")});
        const Dataset sellers = withCatalog(products, "Shop,SKU\ns,p\nt,z\ns,q\nt,q\n,r\n");
        QCOMPARE(linesOf(*sellers.log), (QStringList{"a|p|s", "b|q|(no seller) q", "c|r|(no seller) r"}));
        QCOMPARE(sellers.skippedInCatalog.size(), 3U);
        QCOMPARE(sellers.skippedLabels().at(0).text, "p,1");

        const Dataset later = appended(withCatalog(sellers, "p,u\nq,u\n"), "user,item,seller\nd,z,\ne,r,v\n");
        QCOMPARE(linesOf(*later.log), (QStringList{"a|p|u", "b|q|u", "c|r|v", "d|z|t", "e|r|v"}));
        QCOMPARE(later.log->sellerIds, (std::vector<std::string>{"t", "u", "v"}));
        VERIFY_CONTAINS(warningsOf(withCatalog(sellers, "p,u\n")), "another seller for 1 review");
        VERIFY_CONTAINS(inputErrorOf([&] { withCatalog(products, "s,p\n"); }), "the product comes first");
    }

    void labelsFollowTheirIds()
    {
        const Scratch scratch;
        const Dataset before = read({"user,item\nm,p\nz,p\n"},
                                    {.labels = scratch.write("labels.csv", "user,label\nm,1\nz,0\n")});
        std::vector<Label> expected = before.labels.reviewers;
        for (Label& label : expected)
            ++label.entity;
        QCOMPARE(appended(before, "user,item\na,p\n").labels.reviewers, expected);
    }

    void theEncodingServesLaterTextsAndOutlivesAPlainWeek()
    {
        const std::string row = "a,p,5,2024-05-31,1,Tr\xE8s bien\n";
        Dataset dataset = read({header + row}, {.encoding = "windows-1252"});
        dataset = appended(dataset, header + "b,p,5,2024-06-01,2,Good\n");
        dataset = appended(dataset, header + row + "c,p,5,2024-06-02,3,D\xE9\xE7u\n");
        QCOMPARE(dataset.log->text, (std::vector<std::string>{"Très bien", "Good", "Déçu"}));
        QCOMPARE(dataset.source.appended.back().rowsEdited, 0);
    }

    void anAppendedFileIsReadInTheStoredEncodingUnlessItNamesItsOwn()
    {
        const Dataset first =
            read({header + "Jose,p,5,2024-05-31,1,Caf\xE9\n"}, {.encoding = "windows-1252"});
        QCOMPARE(appended(first, header + "Ana,q,5,2024-06-01,2,Th\xE9\n").log->text[1], "Thé");
        QCOMPARE(appended(first, "\xEF\xBB\xBF" + header + "Ana,q,5,2024-06-01,2,Thé\n").log->text[1], "Thé");

        const Dataset cut =
            appended(first, header + "José,q,5,2024-06-01,2,Cut \xC3\n", {.encoding = "utf-8"});
        QCOMPARE(cut.log->reviewerIds, (std::vector<std::string>{"Jose", "José"}));
        VERIFY_CONTAINS(warningsOf(cut), "could not be decoded");
        VERIFY_CONTAINS(inputErrorOf([&] { appended(cut, header + "Ren\xE9,q,5,2024-06-02,3,Good\n"); }),
                        "--encoding");
    }
};

const Suite<AppendTest> suite;

} // namespace append_test

#include "AppendTest.moc"
