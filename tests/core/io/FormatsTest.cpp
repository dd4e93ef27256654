#include "GraphFiles.h"
#include "LogFiles.h"
#include "core/base/Text.h"
#include "core/io/logs/LogReader.h"
#include "core/io/tables/Table.h"
#include "tests/support/Logs.h"
#include "tests/support/Suite.h"
#include "tests/support/Support.h"

#include <QTimeZone>
#include <rapidcheck.h>

namespace formats_test {

using namespace lockstep;
using namespace std::string_literals;

namespace {

const Grid twoReviews{{"user", "item"}, {"007", "p"}, {"7", "q"}};
const QStringList twoLines{"007|p", "7|q"};

Dataset read(std::string_view bytes, const ImportOptions& options = {})
{
    return readLog(Scratch().write("export", bytes), options);
}

QStringList reviewsIn(std::string_view bytes, const ImportOptions& options = {})
{
    return linesOf(*read(bytes, options).log);
}

QString errorOn(std::string_view bytes, const ImportOptions& options = {})
{
    return inputErrorOf([&] { read(bytes, options); });
}

std::string inAnyFormat(const Grid& grid)
{
    const std::array<std::function<std::string()>, 9> writers{
        [&] { return delimitedOf(grid); },
        [&] { return "\uFEFFAll reviews\n\n" + delimitedOf(grid, ';'); },
        [&] { return jsonOf(grid); },
        [&] { return jsonOf(grid, "\r\n", 2); },
        [&] { return "[" + jsonOf(grid, ",") + "]"; },
        [&] { return R"({"pages": [1], "data": {"reviews": [)" + jsonOf(grid, ",\n", 1) + "]}}"; },
        [&] { return parquetOf(grid); },
        [&] { return databaseOf(grid); },
        [&] { return workbookOf({{{"name='a'", worksheetOf({{"Title"}, {}}) + worksheetOf(grid)}}}); }};
    const std::string bytes = (*rc::gen::elementOf(writers))();
    const int wrapper = *rc::gen::resize(100, rc::gen::inRange(0, 4));
    return wrapper == 0   ? bytes
           : wrapper == 1 ? gzipOf(bytes)
           : wrapper == 2 ? zstdOf(bytes)
                          : zipOf({{"a/b", bytes}, {"__MACOSX/a/._b", "\5\26"}});
}

std::string anyOf(const std::vector<std::string>& choices)
{
    return *rc::gen::elementOf(choices);
}

/// In one of the ways in which files spell a time.
std::string spelled(Time time, int way)
{
    const QDateTime moment = QDateTime::fromSecsSinceEpoch(time, QTimeZone::UTC);
    const std::array ways{std::to_string(time),
                          std::to_string(time * 1000),
                          isoTime(time),
                          moment.toOffsetFromUtc(-12'600).toString(Qt::ISODate).toStdString(),
                          moment.toString("MMM d, yyyy h:mm:ss AP").toStdString(),
                          std::format("{:.8f}", 25'569 + static_cast<double>(time) / secondsPerDay)};
    return ways.at(way);
}

} // namespace

class FormatsTest : public QObject {
    Q_OBJECT

private slots:
    void readsBackRandomLogsFromSeveralFilesInRandomFormats()
    {
        QVERIFY(rc::check([] {
            const Scratch scratch;
            const std::vector<std::string> ids{"007",
                                               "7",
                                               "NA",
                                               "null",
                                               "a,b",
                                               "a;b",
                                               "it's",
                                               "\"x\"",
                                               "評価",
                                               "<&>",
                                               "12345678901234567890123"};
            ReviewLogBuilder builder;
            Paths files;
            int rows = 0;
            for (int file = *rc::gen::inRange(0, 3); file >= 0; --file) {
                Grid grid{{anyOf({"reviewerID", "USER_ID", "Customer"}),
                           anyOf({"asin", "Item Id", "business_id"}), anyOf({"shopid", "Vendor"}),
                           anyOf({"overall", "Star Rating"}), anyOf({"date", "created_at"}), "text",
                           "helpful"}};
                const int way = *rc::gen::resize(100, rc::gen::inRange(0, 6));
                for (int row = *rc::gen::inRange(0, 8); row >= 0; --row, ++rows) {
                    const int stars = *rc::gen::inRange(2, 6);
                    const Time time = *rc::gen::inRange<Time>(1'000'000'000, 2'000'000'000);
                    grid.push_back({anyOf(ids), anyOf(ids), anyOf(ids),
                                    std::to_string(stars) + anyOf({"", ",0", ".0 out of 5 stars"}),
                                    spelled(time, way), anyOf({"", "two\nlines", "=1+1", "a\tb"}), "3"});
                    const auto& cells = grid.back();
                    builder.add({cells[0], cells[1], cells[2] == "null" ? std::string_view() : cells[2],
                                 static_cast<float>(stars), time, cells[5]});
                }
                const int turn = *rc::gen::inRange(0, 7);
                for (auto& row : grid)
                    std::ranges::rotate(row, row.begin() + turn);
                files.push_back(scratch.write(std::to_string(file), inAnyFormat(grid)));
            }
            const Dataset dataset = readLogs(files, {});
            RC_ASSERT(dataset.rowsRead() == rows);
            RC_ASSERT(linesOf(*dataset.log) == linesOf(builder.finish()));
        }));
    }

    void aFileThatIsCutOrGarbledIsReadOrRefusedAsBadInput()
    {
        QVERIFY(rc::check([] {
            std::string bytes = inAnyFormat(twoReviews);
            const auto place = *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, bytes.size()));
            if (*rc::gen::arbitrary<bool>())
                bytes.resize(place);
            else
                bytes[place] = *rc::gen::arbitrary<char>();
            int kept = 0;
            const QString error = inputErrorOf([&] { kept = read(bytes).log->size(); });
            RC_ASSERT((kept > 0) == error.isEmpty());
        }));
    }

    void packedDataThatIsCutOffIsNeverTakenForWhole()
    {
        for (const std::string& bytes : {gzipOf("user,item\na,p\nb,p\n"), zstdOf("user,item\na,p\nb,p\n"),
                                         zipOf({{"a", "user,item\na,p\n"}})})
            for (std::size_t size = 4; size < bytes.size(); ++size)
                VERIFY_CONTAINS(errorOn(bytes.substr(0, size)), "cut off");
    }

    void jsonKeepsIdsExactAndFindsNestedKeys()
    {
        QCOMPARE(
            reviewsIn(
                R"({"user": {"id": 123456789012345678901234}, "tags": [{"item": "no"}], "item": 7.0, "stars": null})"
                R"({"item": "\u00e9", "user": {"id": "u"}, "stars": 4.5})"),
            (QStringList{"123456789012345678901234|7|", "u|é|4.5"}));
    }

    void pythonsNanIsABlankAndAWarningAboveIsOneRow()
    {
        const Dataset dataset = read("Warning: using a password\n"
                                     R"({"user": "NaN", "item": "p", "price": 2, "stars": 4})"
                                     "\n"
                                     R"({"user": "7", "item": "q", "price": NaN, "stars": NaN})");
        QCOMPARE(linesOf(*dataset.log), (QStringList{"7|q|", "NaN|p|4"}));
        QCOMPARE(dataset.source.rejected.size(), 1U);
    }

    void pagesOfAWebServiceAreReadInTurn()
    {
        QCOMPARE(reviewsIn("{\"list\": [{\"user\": \"007\", \"item\": \"p\"}], \"next\": 2}\n{\"list\": "
                           "[{\"user\": 7, \"item\": \"q\"}]}"),
                 twoLines);
    }

    void aBadJsonRecordCostsOneRow()
    {
        for (const std::string bad : {"{\"us", R"({"user": "x", "tags": [)", R"({"user": x})", "Timeout"}) {
            const Dataset dataset =
                read("{\"user\": \"007\", \"item\": \"p\"}\n" + bad + "\n\n{\"user\": 7, \"item\": \"q\"}\n");
            QCOMPARE(linesOf(*dataset.log), twoLines);
            QCOMPARE(dataset.source.rejected.size(), 1U);
            QCOMPARE(dataset.source.rejected[0].line, 2);
            QCOMPARE(dataset.source.rejected[0].text, bad);
        }
        VERIFY_CONTAINS(
            errorOn(R"([{"user":1,"item":2},{"user":x},{"user":3,"item":4},{"user":5,"item":6}])"),
            "not valid JSON at line 1");
        VERIFY_CONTAINS(errorOn(R"({"user": {"0": "a"}, "item": {"0": "p"}})"), "orient=");
        VERIFY_CONTAINS(errorOn("[ ]"), "is empty");
    }

    void parquetKeepsItsTypes()
    {
        const Scratch scratch;
        writeTable({{{"user", Table::Counts{7}},
                     {"item", Table::Numbers{16'777'216}},
                     {"stars", Table::Numbers{4.5F}},
                     {"date", Table::Times{1'714'727'700}}}},
                   scratch.path("t.parquet"));
        QCOMPARE(reviewsIn(readFile(scratch.path("t.parquet"))),
                 QStringList{"7|16777216|4.5|2024-05-03T09:15:00Z"});
    }

    void aWorkbooksCellsAreReadAsTheyAreShown()
    {
        WorkbookParts parts{
            .sheets = {{"name='a'", worksheetOf({{"user", "item", "seller", "date", "text"}}) +
                                        "<row r='9'><c><v>1.3279304E8</v></c><c s='1'><v>815</v></c><c "
                                        "r='D9' s='2'><v>45415.5</v></c>"
                                        "<c t='s'><v>0</v></c></row>"}},
            .sharedTexts =
                "<si><r><t>a_x000D_</t></r><r><t>_x005F_x000D_</t></r><rPh><t>guide</t></rPh></si>",
            .styles =
                "<numFmt numFmtId='164' formatCode='00000'/><cellStyleXfs><xf numFmtId='14'/></cellStyleXfs>"
                "<cellXfs><xf numFmtId='0'/><xf numFmtId='164'/><xf numFmtId='22'/></cellXfs>"};
        QCOMPARE(reviewsIn(workbookOf(parts)),
                 QStringList{"132793040|00815|2024-05-03T12:00:00Z|a\r_x000D_"});
        parts.properties = "date1904='1'";
        VERIFY_CONTAINS(reviewsIn(workbookOf(parts)).value(0), "2028-05-04");
        parts.sharedTexts.clear();
        VERIFY_CONTAINS(errorOn(workbookOf(parts)), "is damaged");
    }

    void theSheetOfReviewsIsFoundAndSeveralAreAskedAbout()
    {
        WorkbookParts parts{{{"name='Notes'", worksheetOf({{"made", "today"}})},
                             {"name='Old' state='hidden'", worksheetOf({{"user", "item"}, {"a", "b"}})},
                             {"name='May'", worksheetOf(twoReviews)}}};
        QCOMPARE(reviewsIn(workbookOf(parts)), twoLines);
        parts.sheets.emplace_back("name='June'", worksheetOf({{"user", "item"}, {"c", "d"}}));
        VERIFY_CONTAINS(errorOn(workbookOf(parts)), "--table June");
        QCOMPARE(reviewsIn(workbookOf(parts), {.table = "june"}), QStringList{"c|d"});
        VERIFY_CONTAINS(errorOn(workbookOf(parts), {.table = "July"}), "\"May\", \"June\"");
    }

    void aDatabaseIsQueriedButNeverChanged()
    {
        const Scratch scratch;
        const std::string bytes =
            databaseOf(twoReviews, "CREATE TABLE other (a, b); INSERT INTO other VALUES (x'00ff', 7.0)");
        const std::filesystem::path file = scratch.write("shop.db", bytes);
        QCOMPARE(linesOf(*readLog(file, {}).log), twoLines);
        QCOMPARE(linesOf(*readLog(file, {.query = "SELECT a AS user, b AS item FROM other"}).log),
                 QStringList{"00ff|7"});
        for (const std::string& query :
             {"DELETE FROM t"s, "VACUUM INTO '" + scratch.path("copy").string() + "'",
              "SELECT * FROM nowhere"s})
            QVERIFY2(!inputErrorOf([&] { readLog(file, {.query = query}); }).isEmpty(), query.c_str());
        QVERIFY(readFile(file) == bytes);
        QCOMPARE(scratch.fileNames(), QStringList{"shop.db"});
        VERIFY_CONTAINS(errorOn("user,item\na,b\n", {.query = "SELECT 1"}), "not a SQLite database");
    }

    void aZipGivesAllItsLogsAndNamesTheRest()
    {
        const Dataset dataset = read(zipOf({{"1.csv", "user,item\n007,p\n"},
                                            {"2.json.gz", gzipOf(R"({"user": 7, "item": "q"})")},
                                            {"README", "Hello"},
                                            {"wind.csv", "city,wind\nOslo,3\n"}}));
        QCOMPARE(linesOf(*dataset.log), twoLines);
        VERIFY_CONTAINS(QString::fromStdString(dataset.source.warnings.back()),
                        "export/wind.csv was left out");
    }

    void otherKindsOfWorkbookAreNamed()
    {
        VERIFY_CONTAINS(errorOn("\xD0\xCF\x11\xE0\xA1"), "old .xls");
        VERIFY_CONTAINS(errorOn(zipOf({{"content.xml", "<a/>"}})), "Save it as .xlsx");
    }

    void labelsComeInTheSameFormats()
    {
        const Scratch scratch;
        const auto labels = scratch.write(
            "labels", workbookOf({{{"name='a'", worksheetOf({{"user", "label"}, {"007", "1"}})}}}));
        QCOMPARE(read(delimitedOf(twoReviews), {.labels = labels}).labels.reviewers.size(), 1U);
    }
};

const Suite<FormatsTest> suite;

} // namespace formats_test

#include "FormatsTest.moc"
