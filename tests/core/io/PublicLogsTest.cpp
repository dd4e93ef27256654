#include "core/io/logs/LogReader.h"
#include "tests/support/Suite.h"

namespace public_logs_test {

using namespace lockstep;

namespace {

const ColumnChoices byPosition{{Role::Reviewer, "1"}, {Role::Product, "2"}};

std::filesystem::path logNamed(std::string_view name)
{
    return std::filesystem::path(qgetenv("LOCKSTEP_DATA").toStdString()) / "logs" / name;
}

} // namespace

class PublicLogsTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        if (qEnvironmentVariableIsEmpty("LOCKSTEP_DATA"))
            QSKIP("LOCKSTEP_DATA does not name the folder of public data sets");
    }

    void amazonDense()
    {
        const Dataset dataset = readLog(logNamed("amazon-dense.tsv"), {byPosition});
        QCOMPARE(dataset.log->size(), 195'791);
        QVERIFY(dataset.log->hasRatings() && dataset.log->hasDates());
    }

    void amazonSparse()
    {
        const Dataset dataset = readLog(logNamed("amazon-sparse.csv"), {});
        QCOMPARE(dataset.log->size(), 50'698);
        QVERIFY(dataset.log->hasRatings() && dataset.log->hasDates());
        QVERIFY(dataset.log->find(Kind::Seller, "0132793040"));
    }

    void amazonSpam()
    {
        const Dataset dataset =
            readLog(logNamed("amazon-spam.txt"),
                    {.columns = byPosition, .labels = logNamed("amazon-spam-labels.txt")});
        QCOMPARE(dataset.log->size() + dataset.source.rowsMerged, 51'346);
        QVERIFY(dataset.log->hasRatings() && !dataset.log->hasDates());
        QCOMPARE(countOf(dataset.labels.reviewers), dataset.log->count(Kind::Reviewer));
        QCOMPARE(countOf(dataset.labels.reviewers) + countOf(dataset.skippedLabels()), 5'055);
    }

    void bitcoinOtc()
    {
        const Dataset dataset =
            readLog(logNamed("bitcoin-otc.csv"), {.columns = byPosition,
                                                  .labels = logNamed("bitcoin-otc-labels.csv"),
                                                  .labelsFor = "sellers",
                                                  .positive = "-1"});
        QCOMPARE(dataset.log->size(), 35'592);
        QCOMPARE(dataset.log->scale, (RatingScale{-10, 10}));
        QCOMPARE(isoDate(dataset.log->day(0)), "2010-11-08");
        QCOMPARE(countOf(dataset.labels.sellers), 316);
        QVERIFY(hasBothClasses(dataset.labels.sellers));
    }
};

const Suite<PublicLogsTest> suite;

} // namespace public_logs_test

#include "PublicLogsTest.moc"
