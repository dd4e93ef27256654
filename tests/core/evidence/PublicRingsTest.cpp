// What is flagged in real logs, as they are.

#include "Campaigns.h"
#include "core/io/logs/LogReader.h"
#include "tests/support/Suite.h"

namespace public_rings_test {

using namespace lockstep;

namespace {

std::filesystem::path logNamed(std::string_view name)
{
    return std::filesystem::path(qgetenv("LOCKSTEP_DATA").toStdString()) / "logs" / name;
}

const ColumnChoices byPosition{{Role::Reviewer, "1"}, {Role::Product, "2"}};

} // namespace

class PublicRingsTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        if (qEnvironmentVariableIsEmpty("LOCKSTEP_DATA"))
            QSKIP("LOCKSTEP_DATA does not name the folder of public data sets");
    }

    void steamsFansAreLeftAlone()
    {
        const FindingsIndex findings = findingsIndexOf(*readLog(logNamed("steam.csv.gz"), {}).log);
        QCOMPARE_LE(findings.values().rings.size(), 4U);
        QCOMPARE_LE(findings.flaggedCount(Kind::Reviewer), 400);
        QCOMPARE_GE(findings.values().explained.size(), 50U);
    }

    void amazonsRegularsAreLeftAlone()
    {
        QCOMPARE(findRings(*readLog(logNamed("amazon-dense.tsv"), {byPosition}).log).size(), 0U);
        QCOMPARE(findRings(*readLog(logNamed("amazon-sparse.csv"), {}).log).size(), 0U);
    }

    void noTraderWhoIsLabelledHonestIsFlagged()
    {
        const Dataset dataset =
            readLog(logNamed("bitcoin-otc.csv"), {.columns = byPosition,
                                                  .labels = logNamed("bitcoin-otc-labels.csv"),
                                                  .labelsFor = "sellers",
                                                  .positive = "-1"});
        const FindingsIndex findings = findingsIndexOf(*dataset.log);
        QCOMPARE_GE(findings.values().rings.size(), 3U);
        for (const int honest : entitiesByClass(dataset.labels.sellers).second)
            QVERIFY2(!findings.isFlagged({Kind::Seller, honest}), dataset.log->sellerIds[honest].c_str());
    }
};

const Suite<PublicRingsTest> suite;

} // namespace public_rings_test

#include "PublicRingsTest.moc"
