#include "core/io/sheets/CalendarNames.h"
#include "tests/support/Suite.h"

namespace calendar_names_test {

using namespace lockstep;

class CalendarNamesTest : public QObject {
    Q_OBJECT

private slots:
    void monthsAreKnownByTheirBeginnings()
    {
        const std::map<std::string, int> months{{"jan", 1},  {"février", 2},   {"märz", 3},  {"abril", 4},
                                                {"mei", 5},  {"giugno", 6},    {"julho", 7}, {"agustus", 8},
                                                {"sept", 9}, {"desember", 12}, {"ma", 0},    {"monday", 0}};
        for (const auto& [word, month] : months)
            QCOMPARE(monthNamed(word), month);
        QVERIFY(isWeekday("thu") && !isWeekday("may"));
    }

    void aZoneIsKnownUnlessItsNameStandsForSeveral()
    {
        const std::map<std::string, double> hoursAhead{
            {"z", 0},    {"utc", 0},  {"gmt", 0},  {"cet", 1},  {"cest", 2},  {"eet", 2},    {"eest", 3},
            {"wib", 7},  {"sgt", 8},  {"jst", 9},  {"kst", 9},  {"est", -5},  {"edt", -4},   {"cdt", -5},
            {"mst", -7}, {"mdt", -6}, {"pst", -8}, {"pdt", -7}, {"aest", 10}, {"acst", 9.5}, {"nzdt", 13}};
        for (const auto& [name, hours] : hoursAhead)
            QVERIFY2(offsetOfZone(name) == 3600 * hours, name.c_str());
        for (const char* name : {"cst", "ist", "ast", "stars"})
            QVERIFY2(!offsetOfZone(name), name);
    }
};

const Suite<CalendarNamesTest> suite;

} // namespace calendar_names_test

#include "CalendarNamesTest.moc"
