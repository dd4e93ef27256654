// Each input here would take minutes or gigabytes if it were not refused, so these tests have a clock and a
// cap.

#include "core/io/Limits.h"
#include "GraphFiles.h"
#include "LogFiles.h"
#include "core/io/logs/LogReader.h"
#include "tests/support/Suite.h"
#include "tests/support/Support.h"

#include <QElapsedTimer>

#include <sys/resource.h>

namespace limits_test {

using namespace lockstep;

namespace {

constexpr int mostSeconds = 60;
constexpr rlim_t mostBytes = 2'000'000'000;

std::string repeated(const QByteArray& part, qsizetype times)
{
    return part.repeated(times).toStdString();
}

/// Members of a gzip follow one another, so this packs gigabytes without ever holding them.
std::string bombOf(const std::string& start, const QByteArray& part, int megabytes)
{
    return gzipOf(start) +
           repeated(QByteArray::fromStdString(gzipOf(repeated(part, 1'000'000 / part.size()))), megabytes);
}

} // namespace

class LimitsTest : public QObject {
    Q_OBJECT

    static void verifyRefused(const std::string& bytes, const char* cause, const ImportOptions& options = {})
    {
        QElapsedTimer clock;
        clock.start();
        VERIFY_CONTAINS(inputErrorOf([&] { readLog(Scratch().write("log", bytes), options); }), cause);
        QCOMPARE_LT(clock.elapsed(), 1000 * mostSeconds);
    }

private slots:
    void initTestCase()
    {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
        QSKIP("A sanitizer maps more than any cap on memory");
#endif
        const rlimit cap{mostBytes, mostBytes};
        QCOMPARE(setrlimit(RLIMIT_DATA, &cap), 0);
    }

    void aLongRow()
    {
        verifyRefused("user,item\na,p\nb," + std::string(mostRowBytes + 1, 'x'),
                      "line 3 of log is longer than the limit");
        verifyRefused(R"({"user": "a", "item": )" + ('"' + std::string(mostRowBytes, 'x')) + "\"}",
                      "longer than the limit");
    }

    void manyColumns()
    {
        verifyRefused(repeated(QByteArray("a,").repeated(mostColumns + 1) + "a\n", 3), "100,000 columns");
    }

    void deepNesting()
    {
        verifyRefused(R"({"user": )" + std::string(5'000'000, '['), "nests deeper");
        verifyRefused(workbookOf({{{"name='a'", repeated("<a>", 100'000)}}}), "nests deeper");
    }

    void packingUponPacking()
    {
        verifyRefused(gzipOf(zstdOf(zipOf({{"a", gzipOf("user,item\na,p\n")}}))), "packed more than");
    }

    void aFileThatUnpacksToFiftyGigabytes()
    {
        verifyRefused(bombOf("user,item\n", "a,p\n", 50'000), "holds over");
    }

    void moreRowsThanTheMemoryHolds()
    {
        verifyRefused(bombOf("user,item\n", "a,p\n", 400), "GB of memory");
        verifyRefused(bombOf("user,item\n", "a,p\n", 60), "A log of 15,000,000 reviews takes");
        verifyRefused(databaseOf({{"a"}}), "GB of memory",
                      {.query = "WITH RECURSIVE endless(user, item) AS (SELECT printf('%.200c', 'a'), 1 "
                                "UNION ALL SELECT * FROM endless) SELECT * FROM endless"});
    }

    void entitiesThatMultiply()
    {
        std::string entities = "<!ENTITY e0 'many words'>";
        for (int level = 1; level < 12; ++level)
            entities += QString("<!ENTITY e%1 '%2'>")
                            .arg(level)
                            .arg(QString("&e%1;").arg(level - 1).repeated(10))
                            .toStdString();
        verifyRefused(zipOf({{"xl/workbook.xml", "<!DOCTYPE a [" + entities + "]><a>&e11;</a>"}}),
                      "is damaged");
    }

    void quotesThatNeverSettle()
    {
        verifyRefused("user,item,text\n" + repeated("\",\"\n", 300'000), "log");
        verifyRefused(repeated("{\"user\": [\n", 30) + repeated("{\"user\": \"\n", 300'000), "log");
    }
};

const Suite<LimitsTest> suite;

} // namespace limits_test

#include "LimitsTest.moc"
