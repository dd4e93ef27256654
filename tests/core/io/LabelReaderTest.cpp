#include "core/io/logs/LabelReader.h"

#include "core/base/Text.h"
#include "tests/support/Logs.h"
#include "tests/support/Suite.h"
#include "tests/support/Support.h"

#include <rapidcheck.h>

namespace label_reader_test {

using namespace lockstep;

namespace {

/// "1" is both a reviewer and a seller.
Dataset unlabelled()
{
    return {std::make_shared<const ReviewLog>(logOf({{"r1", "p", 5, 0, "s1"},
                                                     {"r2", "p", 5, 0, "s2"},
                                                     {"r3", "p", 5, 0, "s3"},
                                                     {"1", "s1", 5, 0, "1"}}))};
}

void attach(Dataset& dataset, std::string_view contents, ImportOptions options = {})
{
    const Scratch scratch;
    options.labels = scratch.write("labels.csv", contents);
    attachLabels(dataset, options);
}

/// Such as "sellers s1=1(bought,swapped) s2=0".
std::string describe(const Dataset& dataset)
{
    std::string text;
    for (const Kind kind : allKinds) {
        text += dataset.labels[kind].empty() ? "" : keyOf(kind);
        for (const Label& label : dataset.labels[kind])
            text += std::format(" {}={:d}", dataset.log->id({kind, label.entity}), label.abusive) +
                    (label.abuses.empty() ? "" : "(" + join(label.abuses, ",") + ")");
    }
    return text;
}

std::string labelsFrom(std::string_view contents, const ImportOptions& options = {})
{
    Dataset dataset = unlabelled();
    attach(dataset, contents, options);
    return describe(dataset) + (dataset.skippedLabels().empty() ? "" : " and some skipped");
}

QString errorOn(std::string_view contents, const ImportOptions& options = {})
{
    return inputErrorOf([&] { labelsFrom(contents, options); });
}

} // namespace

class LabelReaderTest : public QObject {
    Q_OBJECT

private slots:
    void everyLayoutGivesTheSameLabels_data()
    {
        QTest::addColumn<QByteArray>("contents");
        const auto add = [](const char* name, const QByteArray& contents) {
            QTest::newRow(name) << contents;
        };
        add("no header", "s2,0\ns1,1\n");
        add("spaces", "s1 +1\ns2  0.0");
        add("spreadsheet", "\uFEFFKnown cases;\r\n;\r\nShop ID;Is fraud\r\ns1;1,0\r\ns2;0,0\r\n");
        add("words", "name\tlabel\ns1\tYes\ns2\tno\n");
        add("database", "id,banned\ns1,t\ns2,f\n");
        add("unknown names", "Laden,Betrug\ns1,1\ns2,0\n");
        add("label first", "label,name\nTRUE,s1\nFALSE,s2\n");
        add("row numbers", "id,seller,label\n1,s1,1\n2,s2,0\n");
        add("unnamed row numbers", ",name,label\n0,s1,1\n1,s2,0\n");
        add("other columns", "seller,is_new,label,note\ns1,0,1,\ns2,1,0,fine\n");
        add("repeats", "s1,1\ns2,0\ns1,true\n");
    }

    void everyLayoutGivesTheSameLabels()
    {
        QFETCH(QByteArray, contents);
        QCOMPARE(labelsFrom(contents.toStdString()), "sellers s1=1 s2=0");
    }

    void theKindComesFromTheUserTheHeaderOrTheIds()
    {
        QCOMPARE(labelsFrom("r1,1\n"), "reviewers r1=1");
        QCOMPARE(labelsFrom("user_id,label\n1,1\n"), "reviewers 1=1");
        QCOMPARE(labelsFrom("user_id,label\n1,1\n", {.labelsFor = "sellers"}), "sellers 1=1");
        QCOMPARE(labelsFrom("user,shop,label\nr1,s2,1\n", {.labelsFor = "sellers"}), "sellers s2=1");
        VERIFY_CONTAINS(errorOn("1,1\n"), "--labels-for reviewers");
        VERIFY_CONTAINS(errorOn("1,1\n", {.labelsFor = "seller"}), "takes sellers or reviewers");
    }

    void labelsOfProductsCountOnlyWhereProductsStandIn()
    {
        const std::string_view contents = "product,label\ns1,1\n";
        VERIFY_CONTAINS(errorOn(contents), "labels products");
        Dataset dataset{std::make_shared<const ReviewLog>(logOf({{"r1", "s1"}}))};
        attach(dataset, contents);
        QCOMPARE(describe(dataset), "sellers s1=1");
    }

    void asksWhichLabelMeansAbusive()
    {
        VERIFY_CONTAINS(errorOn("s1,+1\ns2,-1\n"), "--positive -1");
        QCOMPARE(labelsFrom("s1,+1\ns2,-1\n", {.positive = "-1"}), "sellers s1=0 s2=1");
        VERIFY_CONTAINS(errorOn("s1,fraud\ns2,clean\n"), "--positive fraud");
        QCOMPARE(labelsFrom("s1,fraud\ns2,clean\n", {.positive = "Fraud"}), "sellers s1=1 s2=0");
        QCOMPARE(labelsFrom("s1,0\ns2,0\n"), "sellers s1=0 s2=0");
    }

    void aMissingLabelDoesNotMeanHonest()
    {
        QCOMPARE(labelsFrom("s1,1\ns2,NA\ns3,NA\n"), "sellers s1=1 and some skipped");
        QCOMPARE(labelsFrom("s1,\ns2,1\ns3,0\n"), "sellers s2=1 s3=0 and some skipped");
    }

    void listsEveryRowThatItSkips()
    {
        Dataset dataset = unlabelled();
        attach(dataset, "seller,label\ns1,1\nghost,1\ns2,1\ns2,0\ns3,maybe\ns3,\ns3,0,0\n");
        QCOMPARE(describe(dataset), "sellers s1=1");
        QStringList skipped;
        for (const RejectedRow& row : dataset.skippedLabels())
            skipped.append(QString::fromStdString(std::format("{}: {}", row.line, row.reason)));
        QCOMPARE(skipped, (QStringList{"3: the log has no such seller", "4: the id is labelled both ways",
                                       "5: the id is labelled both ways", "6: its label is neither 1 nor 0",
                                       "7: it has no label", "8: it has 3 fields, not 2"}));
    }

    void aColumnNamesTheKindOfAbuse()
    {
        for (const std::string name :
             {"kind", "Abuse type", "abuse_kind", "abuse-type", "AbuseType", "TACTIC"})
            QCOMPARE(labelsFrom("seller,label," + name + "\ns1,1,Bought\ns2,1,\ns3,0,\n"),
                     "sellers s1=1(bought) s2=1 s3=0");
        QCOMPARE(labelsFrom("seller,kind,banned\ns1,bought,1\ns2,,0\n"), "sellers s1=1(bought) s2=0");
        QCOMPARE(labelsFrom("seller,label,kind\ns1,1,007\ns2,1,n\n"), "sellers s1=1(007) s2=1(n)");
        QCOMPARE(labelsFrom("seller,label,note\ns1,1,bought\n"), "sellers s1=1");
    }

    void theHonestAndTheUnknownHaveNoKindOfAbuse()
    {
        QCOMPARE(labelsFrom("seller,label,kind\ns1,1,NA\ns2,0,bought\n"), "sellers s1=1 s2=0");
    }

    void aKindOfAbuseHoldsNoControlCharacters()
    {
        QCOMPARE(labelsFrom("seller,label,kind\ns1,1,\"two\nlines\"\n"), "sellers s1=1(two lines)");
    }

    void severalPositiveLabelsAreEachAKindOfAbuse()
    {
        const std::string_view contents = "s1,swapped\ns2,Bought\ns3,clean\ns1,bought\n";
        for (const char* positive : {"bought,swapped", "Swapped, BOUGHT,bought"})
            QCOMPARE(labelsFrom(contents, {.positive = positive}),
                     "sellers s1=1(bought,swapped) s2=1(bought) s3=0");
        QCOMPARE(labelsFrom("s1,a\ns2,b\n", {.positive = "a,b"}), "sellers s1=1(a) s2=1(b)");
        QCOMPARE(labelsFrom("seller,kind\ns1,a\ns2,b\ns3,none of these\n", {.positive = "a,b"}),
                 "sellers s1=1(a) s2=1(b) s3=0");
    }

    void aPositiveLabelMayItselfHoldAComma()
    {
        QCOMPARE(labelsFrom("seller;label\ns1;bad, very\ns2;fine\n", {.positive = "bad, very"}),
                 "sellers s1=1 s2=0");
    }

    void namesThePositiveLabelThatIsMissing()
    {
        const QString error = errorOn("s1,bought\ns2,clean\n", {.positive = "bought,swaped"});
        VERIFY_CONTAINS(error, QString::fromStdString("No label in labels.csv is " + inQuotes("swaped")));
    }

    void anIdThatIsBothHonestAndOfSomeKindIsSkipped()
    {
        Dataset dataset = unlabelled();
        attach(dataset, "s1,a\ns1,b\ns2,a\ns2,clean\ns3,clean\ns3,odd\n", {.positive = "a,b"});
        QCOMPARE(describe(dataset), "sellers s1=1(a,b) s3=0");
        QStringList skipped;
        for (const RejectedRow& row : dataset.skippedLabels())
            skipped.append(QString::fromStdString(std::format("{}: {}", row.line, row.reason)));
        QCOMPARE(skipped, (QStringList{"3: the id is labelled both ways", "4: the id is labelled both ways",
                                       "6: its label is neither a nor b nor clean"}));
        QCOMPARE(labelsFrom("seller,label,kind\ns1,1,a\ns1,0,b\ns2,0,\n"), "sellers s2=0 and some skipped");
    }

    void anIdHasEachKindOfItsRowsOnce()
    {
        QVERIFY(rc::check([] {
            auto kinds = *rc::gen::container<std::vector<std::string>>(
                *rc::gen::inRange(1, 6),
                rc::gen::element<std::string>("bought", "swapped", "smear", "bribed"));
            std::string contents = "seller,label,kind\n";
            for (const std::string& kind : kinds)
                contents += "s2,1," + kind + "\ns1,0,\n";
            sortUnique(kinds);
            RC_ASSERT(labelsFrom(contents) == "sellers s1=0 s2=1(" + join(kinds, ",") + ")");
        }));
    }

    void replacesTheLabelsOfOneKind()
    {
        Dataset dataset = unlabelled();
        attach(dataset, "s1,1\n");
        attach(dataset, "r1,1\n");
        attach(dataset, "s2,0\n");
        QCOMPARE(describe(dataset), "sellers s2=0reviewers r1=1");
    }

    void skippedLabelsOfTheOtherKindStayListed()
    {
        Dataset dataset = unlabelled();
        attach(dataset, "seller,label\ns3,1\nghost,0\n");
        attach(dataset, "reviewer,label\nr1,1\n");
        QCOMPARE(countOf(dataset.skippedLabels()), 1);
        attach(dataset, "seller,label\ns3,1\n");
        QVERIFY(dataset.skippedLabels().empty());
    }

    void aBadFileIsExplainedAndChangesNothing_data()
    {
        QTest::addColumn<QString>("contents");
        QTest::addColumn<QString>("message");
        QTest::newRow("empty") << "" << "labels.csv is empty";
        QTest::newRow("header only") << "seller,label\n" << "has no labels";
        QTest::newRow("ids only") << "s1\ns2\n" << "needs an id and a label";
        QTest::newRow("no id matches") << "x,1\ny,0\n"
                                       << "No id in labels.csv is a seller or reviewer of this log";
        QTest::newRow("the other kind") << "seller,label\nr1,1\n" << "No id in labels.csv is a seller of";
        QTest::newRow("blank labels") << "seller,label\ns1,\n" << "At line 2, it has no label";
        QTest::newRow("which column") << "seller,strikes,banned\ns1,1,0\n" << "which column";
    }

    void aBadFileIsExplainedAndChangesNothing()
    {
        QFETCH(QString, contents);
        QFETCH(QString, message);
        Dataset dataset = unlabelled();
        attach(dataset, "s3,1\nghost,0\n");
        VERIFY_CONTAINS(inputErrorOf([&] { attach(dataset, contents.toStdString()); }), message);
        QCOMPARE(describe(dataset), "sellers s3=1");
        QCOMPARE(countOf(dataset.skippedLabels()), 1);
    }

    void idsAreReadAsAnExportSpellsThem()
    {
        Dataset dataset{
            std::make_shared<const ReviewLog>(logOf({{"r1", "p", 5, 0, "@shop"}, {"r2", "q", 5, 0, "7"}}))};
        attach(dataset, "seller,label\n'@shop,1\n7.0,0\n");
        QCOMPARE(describe(dataset), "sellers 7=0 @shop=1");
    }
};

const Suite<LabelReaderTest> suite;

} // namespace label_reader_test

#include "LabelReaderTest.moc"
