// The shapes in which shops, scrapers and data lakes write their reviews.

#include "Exports.h"

#include <rapidcheck.h>

namespace layouts_test {

using namespace lockstep;

namespace {

const QString twoReviews = "a|p|5 b|q|1";

Scratch& withFiles(Scratch& scratch, const Files& files)
{
    for (const auto& [name, bytes] : files) {
        create_directories(scratch.path("export/" + name).parent_path());
        scratch.write("export/" + name, bytes);
    }
    return scratch;
}

} // namespace

class LayoutsTest : public QObject {
    Q_OBJECT

private slots:
    void readsEachLayout_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        const auto add = [](const char* name, const char* bytes) {
            QTest::newRow(name) << QByteArray(bytes);
        };
        add("colons", "user::item::rating\na::p::5\nb::q::1\n");
        add("sep", "sep=^\r\nuser^item^rating\r\na^p^5\r\nb^q^1\r\n");
        add("blocks", "beer/beerId: p\nreview/profileName: a\nreview/overall: 5\n\nbeer/beerId: "
                      "q\nreview/profileName: b\nreview/overall: 1\n");
        add("blocks without blanks", "user: a\nitem: p\nstars: 5\nuser: b\nitem: q\nstars: 1");
        add("python", "{u'user': u'a', 'item': 'p', 'stars': 5, 'x': None}\n{'user': 'b', 'item': \"q\", "
                      "'stars': 1, 'y': True}");
        add("infinity",
            R"([{"user": "a\ud83d", "item": "p", "stars": 5, "x": -Infinity}, {"user": "b", "item": "q", "stars": 1}])");
        add("keyed",
            R"({"7": {"user": "a", "item": "p", "stars": 5}, "8": {"user": "b", "item": "q", "stars": 1}})");
        add("keyed lists",
            R"({"p": [{"user": "a", "stars": 5}], "none": [], "q": [{"user": "b", "stars": 1}]})");
        add("nested lines", "{\"id\": \"p\", \"reviews\": [{\"user\": \"a\", \"stars\": 5}]}\n{\"id\": "
                            "\"q\", \"reviews\": [{\"user\": \"b\", \"stars\": 1}]}");
        add("nested in a book",
            R"([{"asin": "p", "author": "Poe", "rating": 4.2, "reviews": [{"name": "a", "score": 5}]}, {"asin": "r", "reviews": []}, {"asin": "q", "reviews": [{"name": "b", "score": 1}]}])");
        add("nested in accounts",
            R"([{"user_id": "a", "history": [{"item_id": "p", "stars": 5}]}, {"user_id": "b", "history": [{"item_id": "q", "stars": 1}]}])");
        add("in a cell",
            "sku,reviews\np,\"[{'user': 'a', 'stars': 5}]\"\nq,\"[{'user': 'b', 'stars': 1}]\"\n");
        add("comments are no reviews",
            R"([{"user": "a", "item": "p", "stars": 5, "replies": [{"user": "z", "date": "2024-01-01"}]}, {"user": "b", "item": "q", "stars": 1}])");
    }

    void readsEachLayout()
    {
        QFETCH(const QByteArray, bytes);
        QCOMPARE(imported(bytes.toStdString()), twoReviews);
    }

    void keyedReviewsHaveTheProductAroundThem()
    {
        QCOMPARE(
            imported(
                R"({"app_id": 9, "reviews": {"1": {"user": "a", "stars": 5}, "2": {"user": "b", "stars": 1}}})"),
            "a|9|5 b|9|1");
    }

    void aBlocksTextMayGoOn()
    {
        QCOMPARE(
            imported("user: a\nitem: p\ntext: one\ntwo\n\nuser: b\nitem: q\ntext: Note\nMy advice: wait\n"),
            "a|p|one\ntwo b|q|Note\nMy advice: wait");
    }

    void anyDelimiterCanBeNamedAndIsRemembered()
    {
        const std::string file = "user<>item<>rating\na<>p<>5\nb<>q<>1\n";
        VERIFY_CONTAINS(refusalOf(file), "--delimiter");
        const Dataset first = importOf(file, {.delimiter = "<>"});
        QCOMPARE(reviewsOf(extendLog(first, {Scratch().write("next", "user<>item<>rating\nc<>p<>4\n")}, {})),
                 twoReviews + " c|p|4");
    }

    void backslashesEscapeOnlyWhereThatMakesSense()
    {
        QCOMPARE(imported("user,item,text\na,p,\"Says \\\"dry\\\", is not\"\nb,q,one\\, two\n"),
                 "a|p|Says \"dry\", is not b|q|one, two");
        QCOMPARE(imported("user,text,item\na,\"C:\\\",p\nb,x,q\n"), "a|p|C:\\ b|q|x");
    }

    void whatSparkEscapesComesBack()
    {
        QVERIFY(rc::check([] {
            const auto text =
                "x\"" + *rc::gen::container<std::string>(rc::gen::element('"', '\\', ',', 'a')) + "x";
            std::string escaped;
            for (const char letter : text)
                escaped += letter == '"' || letter == '\\' ? std::string{'\\', letter} : std::string{letter};
            RC_PRE(text[2] != '"' && text[2] != ',');
            RC_ASSERT(importOf("user,item,text\na,p,\"" + escaped + "\"\nb,q,x\nc,q,x\n").log->text.front() ==
                      text);
        }));
    }

    void aFolderGivesItsPartitionsAsColumns()
    {
        const Files files{{"_SUCCESS", ""},
                          {"_temporary/0.csv", "user,item\nz,z\n"},
                          {"shop=a%2Fb/item=p/part-0.csv", "user,rating\na,5\n"},
                          {"shop=a%2Fb/item=p/part-1.csv", ""},
                          {"shop=t/item=q/part-0.csv", "user,rating\nb,1\nc,x\n"}};
        Scratch scratch;
        const Dataset dataset = readLog(withFiles(scratch, files).path("export/"), {});
        QCOMPARE(reviewsOf(dataset), "a|p|a/b|5 b|q|t|1");
        QCOMPARE(dataset.source.name, "export");
        QCOMPARE(dataset.source.rejected.at(0).file, "export/shop=t/item=q/part-0.csv");
        QCOMPARE(imported(zipOf(files)), reviewsOf(dataset));
    }

    void aFilesNameMayBeItsProduct()
    {
        Scratch scratch;
        withFiles(scratch, {{"com.app.csv.gz", gzipOf("userName,score\na,5\n")},
                            {"q.json", R"([{"userName": "b", "score": 1}])"},
                            {"r.json", "[]"}});
        VERIFY_CONTAINS(inputErrorOf([&] { readLog(scratch.path("export"), {}); }), "--product-from-name");
        QCOMPARE(reviewsOf(readLog(scratch.path("export"), {.productFromName = true})), "a|com.app|5 b|q|1");
    }

    void noMemberOfAZipIsLostForItsName()
    {
        QCOMPARE(imported(zipOf({{"licensed.csv", "user,item\na,p\n"},
                                 {"März.csv", "user,item\nb,p\n"},
                                 {"三月.csv", "user,item\nc,p\n"},
                                 {"LICENSE", "MIT"}})),
                 "a|p b|p c|p");
    }

    void namesDeflate64()
    {
        std::string zip = zipOf({{"a.csv", "user,item\na,p\n"}});
        zip[8] = zip[zip.find("PK\1\2") + 10] = 9;
        VERIFY_CONTAINS(refusalOf(zip), "Deflate64");
    }

    void aFullTextIndexIsNoSecondTable()
    {
        const std::string database =
            databaseOf({{"user", "item"}, {"a", "p"}},
                       "CREATE VIRTUAL TABLE f USING fts5(user, item); INSERT INTO f VALUES ('b', 'q')");
        QCOMPARE(imported(database), "a|p");
        QCOMPARE(imported(database, {.table = "f"}), "b|q");
        QCOMPARE(imported(database, {.query = "SELECT * FROM f WHERE f MATCH 'b'"}), "b|q");
    }

    void followsAWorkbooksOwnNamesAndEpoch()
    {
        const std::string rows =
            worksheetOf({{"user", "item", "date"}, {"_x00E9__xD83D__xDE00_", "_x005F_x0041_", "43981"}});
        QCOMPARE(
            imported(zipOf(
                {{"[Content_Types].xml", "<Types/>"},
                 {"_rels/.rels", "<R><Relationship Type='x/officeDocument' Target='book/Main.xml'/></R>"},
                 {"book/main.xml",
                  "<workbook><workbookPr date1904='1'/><sheet name='a' r:id='r'/></workbook>"},
                 {"book/_rels/main.xml.rels",
                  "<R><Relationship Id='r' Type='x/worksheet' Target='../one.xml'/></R>"},
                 {"one.xml", "<worksheet>" + rows + "</worksheet>"}})),
            "é😀|_x0041_|2024-05-31");
    }

    void readsParquetsIdsAndLists()
    {
        QCOMPARE(imported(typedParquet()),
                 "00010203-0405-0607-0809-0a0b0c0d0e0f|9007199254740991|12345678901234567890|5");
    }
};

const Suite<LayoutsTest> suite;

} // namespace layouts_test

#include "LayoutsTest.moc"
