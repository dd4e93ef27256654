#include "core/base/Text.h"

#include "core/base/Calendar.h"
#include "core/base/Error.h"
#include "core/wording/Phrases.h"
#include "tests/support/Suite.h"

#include <QTimeZone>
#include <rapidcheck.h>

#include <format>

namespace text_test {

using namespace lockstep;
using Strings = std::vector<std::string>;

class TextTest : public QObject {
    Q_OBJECT

private slots:
    void trimsBlanksOfEveryKind()
    {
        QCOMPARE(trimmed(" \t\u00A0 a b\u00A0\t "), "a b");
        QCOMPARE(trimmed(" \u00A0"), "");
        QCOMPARE(trimmed("à"), "à"); // its last byte is also that of a no-break space
    }

    void changesTheCaseOfAsciiOnly()
    {
        QCOMPARE(lowerCase("AZ É@["), "az É@[");
        QCOMPARE(capitalised("seller id"), "Seller id");
        QCOMPARE(capitalised(""), "");
    }

    void joiningUndoesSplitting()
    {
        QCOMPARE(split(",a,,b,", ','), (Strings{"", "a", "", "b", ""}));
        QCOMPARE(split("", ','), Strings{});
        QVERIFY(rc::check([] {
            const auto text = *rc::gen::container<std::string>(rc::gen::element('a', 'b', ','));
            RC_ASSERT(join(split(text, ','), ",") == text);
        }));
    }

    void parsesWholeFiniteNumbersOnly()
    {
        QCOMPARE(parseNumber("+1"), 1.0);
        QCOMPARE(parseNumber("-2.5e2"), -250.0);
        for (const char* text : {"", "+", "+-1", "1 ", "1x", "1,5", "nan", "inf", "1e999", "0x10"})
            QVERIFY2(!parseNumber(text), text);
        QVERIFY(
            rc::check([](double number) { RC_ASSERT(parseNumber(std::format("{}", number)) == number); }));
    }

    void usersTextCannotSteerATerminal()
    {
        QCOMPARE(printable("a\x1B[2J\n\x7F\u009B2J£é"), "a [2J   2J£é");
        QCOMPARE(inQuotes("a\tb"), "\"a b\"");
    }

    void usersTextCannotTurnTheWordsAfterItAround()
    {
        for (const char32_t code : {0x202AU, 0x202EU, 0x2066U, 0x2069U, 0xFFFEU, 0xFFFFU}) {
            const std::string mark = QString::fromUcs4(&code, 1).toStdString();
            QCOMPARE(printable(std::format("{0}a{0}{0}", mark)), " a  ");
        }
        for (const char* text : {"評価", "مرحبا", "Отзыв", "a…\u202F€", "\uFFFD😀"})
            QCOMPARE(printable(text), text);
    }

    void shortensBetweenLetters()
    {
        QCOMPARE(shortened("abc", 3), "abc");
        QCOMPARE(shortened("abcd", 3), "abc…");
        QCOMPARE(shortened("Отзыв", 3), "От…");
        QCOMPARE(shortened("😀", 1), "😀");
    }

    void onlyAllIsAHundredPercentAndOnlyNoneIsNought()
    {
        for (const auto& [share, words] : {std::pair(0.0, "0%"),
                                           {0.0004, "under 0.1%"},
                                           {0.002, "0.2%"},
                                           {0.0096, "1%"},
                                           {0.384, "38%"},
                                           {0.9999, "99%"},
                                           {1, "100%"}})
            QCOMPARE(percentOf(share), words);
    }

    void cutsLongQuotesBetweenCharacters()
    {
        const std::string start(59, 'a');
        QCOMPARE(inQuotes(start + "評価"), '"' + start + "評…\"");
        QCOMPARE(inQuotes(start + "評"), '"' + start + "評\"");
    }

    void wordsNumbers()
    {
        QCOMPARE(withCommas(999), "999");
        QCOMPARE(withCommas(-100'000), "-100,000");
        QCOMPARE(withCommas(1'234'567), "1,234,567");
        QCOMPARE(counted(1, "seller"), "1 seller");
        QCOMPARE(counted(1020, "seller"), "1,020 sellers");
        QCOMPARE(roughly(0.004), "under 0.01");
        QCOMPARE(roughly(0.031), "0.03");
        QCOMPARE(roughly(1.44), "1.4");
        QCOMPARE(roughly(9.96), "10");
    }

    void wordsLists()
    {
        QCOMPARE(listInWords(Strings{}), "");
        QCOMPARE(listInWords(Strings{"a"}), "a");
        QCOMPARE(listInWords(Strings{"a", "b", "c"}, "or"), "a, b or c");
    }

    void anAmbiguityNamesTheOptionThatSettlesIt()
    {
        const AmbiguousInput error("Which?", "--side", {{"l", "left"}, {"r", "right"}});
        QCOMPARE(error.what(), "Which? Add --side l (left) or --side r (right).");
    }

    void theCalendarAgreesWithQts()
    {
        QVERIFY(rc::check([] {
            const Time time = *rc::gen::resize(100, rc::gen::inRange<Time>(0, endOfTime));
            const QDateTime expected = QDateTime::fromSecsSinceEpoch(time, QTimeZone::UTC);
            const QDate date = expected.date();
            RC_ASSERT(isoTime(time) == expected.toString(Qt::ISODate).toStdString());
            RC_ASSERT(isoDate(dayOf(time)) == date.toString(Qt::ISODate).toStdString());
            RC_ASSERT(dayFromDate(date.year(), date.month(), date.day()) == dayOf(time));
            const int months = *rc::gen::inRange(-30, 30);
            const QDate first = QDate(date.year(), date.month(), 1).addMonths(months);
            RC_ASSERT(startOfMonth(dayOf(time), months) == QDate(1970, 1, 1).daysTo(first));
        }));
        QCOMPARE(isoTime(endOfTime), "2101-01-01T00:00:00Z");
    }

    void knowsWhichDatesExist()
    {
        QVERIFY(dayFromDate(2024, 2, 29));
        QVERIFY(!dayFromDate(2100, 2, 29));
        QVERIFY(!dayFromDate(2024, 4, 31));
        QVERIFY(!dayFromDate(2024, 257, 1)); // std::chrono keeps a month in one byte
    }

    void wordsPeriodsWithoutRepeating()
    {
        constexpr int may3 = 19'846;
        QCOMPARE(periodInWords(may3, may3), "on 3 May 2024");
        QCOMPARE(periodInWords(may3, may3 + 6), "between 3 and 9 May 2024");
        QCOMPARE(periodInWords(may3, may3 + 30), "between 3 May and 2 Jun 2024");
        QCOMPARE(periodInWords(may3, may3 + 365), "between 3 May 2024 and 3 May 2025");
        QCOMPARE(spanInWords({may3, may3}), "3 May 2024");
        QCOMPARE(spanInWords({may3, may3 + 6}), "3 to 9 May 2024");
        QCOMPARE(timeInWords(may3 * secondsPerDay + 33'359), "3 May 2024, 09:15 UTC");
    }
};

const Suite<TextTest> suite;

} // namespace text_test

#include "TextTest.moc"
