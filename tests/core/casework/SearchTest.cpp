#include "core/casework/Search.h"

#include "core/base/Random.h"
#include "core/base/Text.h"
#include "tests/support/Logs.h"
#include "tests/support/Suite.h"
#include "tests/support/Support.h"

namespace search_test {

using namespace lockstep;

namespace {

using Indices = std::vector<int>;

/// Review n is by "Un" on the day n, and has the device "dn" unless one is given.
Search searchOf(const std::vector<std::string>& texts, const std::vector<std::string>& devices = {})
{
    ReviewLogBuilder builder({"Device"});
    for (int index = 0; index < countOf(texts); ++index) {
        const std::string device = index < countOf(devices) ? devices[index] : std::format("d{}", index);
        builder.add({std::format("U{}", index), "p", "shop", 5, index * secondsPerDay, texts[index],
                     std::format("V{}", index), std::array<std::string_view, 1>{device}});
    }
    ReviewLog log = builder.finish();
    log.keptColumns.front().trace = Trace::Device;
    return Search(std::make_shared<const ReviewLog>(std::move(log)));
}

} // namespace

class SearchTest : public QObject {
    Q_OBJECT

private slots:
    void aPhraseIsFoundInAnyScriptAndCase_data()
    {
        QTest::addColumn<QString>("phrase");
        QTest::addColumn<Indices>("reviews");
        QTest::newRow("across a line") << "FREE gift" << Indices{0, 1};
        QTest::newRow("in quotes") << "\"free gift\"" << Indices{0, 1};
        QTest::newRow("not across two reviews") << "card 质量" << Indices{};
        QTest::newRow("two ideographs") << "很好" << Indices{2};
        QTest::newRow("one ideograph") << "质" << Indices{2};
        QTest::newRow("Cyrillic") << "отличный" << Indices{3};
        QTest::newRow("sharp s") << "STRASSE" << Indices{4};
        QTest::newRow("a typed apostrophe") << "don't" << Indices{4};
        QTest::newRow("an accent as two characters") << "cafe\u0301" << Indices{4};
        QTest::newRow("a per cent sign") << "100%" << Indices{5};
        QTest::newRow("no wildcard") << "fr*" << Indices{};
        QTest::newRow("no operator") << "a\" OR \"b" << Indices{5};
        QTest::newRow("a review's id") << "v3" << Indices{3};
        QTest::newRow("a device") << "D-4" << Indices{4};
        QTest::newRow("a blank") << " " << Indices{};
    }

    void aPhraseIsFoundInAnyScriptAndCase()
    {
        QFETCH(const QString, phrase);
        QFETCH(const Indices, reviews);
        const Search search =
            searchOf({"A Free\r\n  Gift!", "ｆｒｅｅ ｇｉｆｔ card", "质量很好", "ОТЛИЧНЫЙ товар",
                      "Don’t, in the café on the Straße", "100% a\" OR \"b"});
        QCOMPARE(search.find(phrase.toStdString()).reviews, reviews);
    }

    void itFindsWhatAPlainLoopFinds()
    {
        RandomStream random{RandomKey(5)};
        const auto word = [&](int letters) {
            std::string text;
            while (countOf(text) < letters)
                text += std::string_view("abAB").at(random.below(4));
            return text;
        };
        std::vector<std::string> texts(9000); // three blocks
        std::ranges::generate(texts, [&] { return word(random.below(7)); });
        const Search search = searchOf(texts);
        for (int trial = 0; trial < 20; ++trial) {
            const std::string part = word(1 + random.below(6));
            const auto where = [&](auto fits) {
                return filtered(indicesUpTo(countOf(texts)),
                                [&](int index) { return fits(lowerCase(texts[index])); });
            };
            QCOMPARE(search.find(part).reviews, where([&](const std::string& text) {
                         return text.find(lowerCase(part)) != std::string::npos;
                     }));
            QCOMPARE(search.pivot({"text", part}).reviews,
                     where([&](const std::string& text) { return text == lowerCase(part); }));
        }
    }

    void aTraceLeadsToAllItsSpellings()
    {
        const Search search = searchOf({"", "", "", ""}, {"AB-12", "ab12", "AB-123", "ab 12"});
        const Shortlist list = search.pivot({"device", "AB-12"});
        QCOMPARE(list.reviews, (Indices{0, 1, 3}));
        QCOMPARE(list.entities(search.log(), Kind::Reviewer), (Indices{0, 1, 3}));
        VERIFY_CONTAINS(inputErrorOf([&] { search.pivot({"devise", "x"}); }), "Did you mean");
    }

    void aTextLeadsToItsRewordedCopies()
    {
        const std::string text =
            "This changed my mornings completely and the friendly owner even added a little gift";
        const Search search = searchOf(
            {text,
             "This really changed my mornings completely and the friendly owner even added a small gift",
             "The friendly owner even added the wrong part, so it went back"});
        QCOMPARE(search.pivot({"text", text}).reviews, (Indices{0, 1}));
    }

    void anIdIsFoundByAnyPartAndListsItsReviewsWhenWhole()
    {
        const Search search = searchOf(std::vector<std::string>(12, "fine"));
        const std::vector<Search::Match> matches = search.named("u1");
        QCOMPARE(matches.size(), 3U);
        QCOMPARE(std::ranges::count(matches, true, &Search::Match::isExact), 1);
        QCOMPARE(search.findEverywhere("u1"), Indices{1});
    }
};

const Suite<SearchTest> suite;

} // namespace search_test

#include "SearchTest.moc"
