// Traces, scripts and the open market, from the file to the tables and the report.

#include "Program.h"
#include "tests/support/Suite.h"

namespace traces_test {

using namespace lockstep;
namespace fs = std::filesystem;

namespace {

/// The names of the columns whose values tie some ring together.
QStringList tiesIn(const QString& project)
{
    run("export " + project + " clues -o clues.csv");
    QStringList names = {"device", "address", "locker"};
    names.removeIf(
        [](const QString& name) { return !textOf("clues.csv").remove('"').contains("," + name + ","); });
    return names;
}

} // namespace

class TracesTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

private slots:
    void initTestCase()
    {
        fs::current_path(m_scratch.path());
        QCOMPARE(run("generate --reviews 12000 --no-rings --details -o log.csv").status, 0);
        QCOMPARE(run("analyze log.csv -o p.lockstep" + quickly).status, 0);
    }

    void everyQuietFraudIsFoundByDefault()
    {
        QCOMPARE(tiesIn("p.lockstep"), (QStringList{"device", "address"}));
        VERIFY_CONTAINS(textOf("clues.csv"), "same-text");
        VERIFY_CONTAINS(textOf("clues.csv"), "self-dealing");
        QCOMPARE(run("export p.lockstep rings -o rings.csv").status, 0);
        QCOMPARE(valuesIn("rings.csv", "ring").size(), 5); // in so small a log, the open pool is one too
    }

    void theReportCountsThemAndPseudonymsHideTheirValues()
    {
        QCOMPARE(run("report p.lockstep -o plain.html").status, 0);
        VERIFY_CONTAINS(textOf("plain.html"), "36 accounts share 3 devices");
        VERIFY_CONTAINS(textOf("plain.html"), "D-7C41E0B2");
        QCOMPARE(run("report p.lockstep -o hidden.html --pseudonyms").status, 0);
        VERIFY_CONTAINS(textOf("hidden.html"), "36 accounts share 3 devices");
        for (const char* value : {"7C41E0B2", "Kiln", "mornings"})
            QVERIFY2(!textOf("hidden.html").contains(value, Qt::CaseInsensitive), value);
    }

    void tracesCanBeTurnedOffAndOnAgain()
    {
        fs::copy_file("p.lockstep", "off.lockstep");
        QCOMPARE(run("analyze off.lockstep --no-traces" + quickly).status, 0);
        QCOMPARE(tiesIn("off.lockstep"), QStringList());
        QCOMPARE(run("analyze off.lockstep --trace address" + quickly).status, 0);
        QCOMPARE(tiesIn("off.lockstep"), QStringList{"address"});
        VERIFY_CONTAINS(run("analyze off.lockstep --trace locker").messages, "has not kept a column");
    }

    void aColumnOfAnotherNameIsATraceWhenAskedAndStaysOne()
    {
        const QStringList lines = textOf("log.csv").split('\n');
        const QString header = QString(lines.front()).replace("address", "locker") + '\n';
        m_scratch.write("first.csv", (header + lines.mid(1, 2000).join('\n')).toStdString());
        m_scratch.write("rest.csv", (header + lines.mid(2001).join('\n')).toStdString());
        QCOMPARE(run("import first.csv -o asked.lockstep --trace locker").status, 0);
        QCOMPARE(run("analyze rest.csv -o asked.lockstep --append" + quickly).status, 0);
        QCOMPARE(tiesIn("asked.lockstep"), (QStringList{"device", "locker"}));
    }
};

const Suite<TracesTest> suite;

} // namespace traces_test

#include "TracesTest.moc"
