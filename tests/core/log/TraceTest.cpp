// Which columns are traces, which spellings are one value, and which texts are nearly the same.

#include "core/log/Trace.h"
#include "core/base/Random.h"
#include "core/base/Text.h"
#include "core/log/TextSketch.h"
#include "tests/support/Suite.h"

#include <rapidcheck.h>

namespace trace_test {

using namespace lockstep;

namespace {

std::string randomText(RandomStream& random)
{
    std::string text(120, ' ');
    std::ranges::generate(text, [&] { return static_cast<char>('a' + random.below(26)); });
    return text;
}

TextSketch sketchOfLong(std::string_view text)
{
    return sketchOf(text).value_or(TextSketch());
}

double likeness(std::string_view one, std::string_view other)
{
    return likenessOf(sketchOfLong(one), sketchOfLong(other));
}

} // namespace

class TraceTest : public QObject {
    Q_OBJECT

private slots:
    void columnsAreKnownByTheirNames()
    {
        const std::map<std::string, Trace> kinds{
            {"device_id", Trace::Device},         {"Browser Fingerprint", Trace::Device},
            {"shipping.address", Trace::Address}, {"IP Address", Trace::Ip},
            {"customerEmail", Trace::Email},      {"email_address", Trace::Email},
            {"phone_number", Trace::Phone},       {"payment_token", Trace::Payment}};
        for (const auto& [name, kind] : kinds)
            QVERIFY2(traceOfName(name) == kind, name.c_str());
        for (const char* name : {"device_type", "shop_address", "seller_email", "zip", "payment_method",
                                 "tip", "description", ""})
            QVERIFY2(traceOfName(name) == Trace::None, name);
    }

    void spellingsOfOneValueAgree()
    {
        const auto agree = [](Trace kind, const char* one, const char* other) {
            return !canonicalTrace(kind, one).empty() &&
                   canonicalTrace(kind, one) == canonicalTrace(kind, other);
        };
        QVERIFY(agree(Trace::Address, "12 Mill St., Leeds", "12 MILL ST LEEDS"));
        QVERIFY(agree(Trace::Address, "Große Straße 5", "GROSSE STRASSE 5"));
        QVERIFY(agree(Trace::Email, "A.B+shop@Gmail.com", "ab@gmail.com"));
        QVERIFY(agree(Trace::Phone, "+44 7700 900123", "07700-900123"));
        QVERIFY(!agree(Trace::Email, "a.b@example.org", "ab@example.org"));
        QVERIFY(!agree(Trace::Ip, "10.1.11.2", "10.11.1.2"));
    }

    void placeholdersAndDamagedValuesAreNoValues()
    {
        for (const char* value :
             {"", "Unknown", "N/A", "-", "0.0.0.0", "127.0.0.1", "00000000-0000", "****1234", "4.47701E+11"})
            QVERIFY2(canonicalTrace(Trace::Device, value).empty(), value);
        QVERIFY(canonicalTrace(Trace::Email, "noreply@example.org").empty());
    }

    void textsAreAlikeInAnyScript()
    {
        QCOMPARE(likeness("Arrived early, and works as described!", "ARRIVED EARLY AND WORKS AS DESCRIBED"),
                 1.0);
        QCOMPARE(likeness("Пришло быстро, работает как надо", "ПРИШЛО БЫСТРО РАБОТАЕТ КАК НАДО"), 1.0);
        QVERIFY(likeness("包装很好，发货速度快，质量也不错，下次还会再来买",
                         "包装很好，发货速度很快，质量也不错，下次还会来买") > 0.6);
        QVERIFY(likeness("包装很好，发货速度快，质量也不错，下次还会再来买",
                         "这个杯子用了两天就漏水，客服一直不回复，非常失望") < 0.1);
        QVERIFY(!sketchOf("Great product!!!!!!!!!!!!!!!!!!!!"));
    }

    void theIndexFindsACopyAndNoStranger()
    {
        QVERIFY(rc::check([](std::uint64_t seed) {
            RandomStream random{RandomKey(seed)};
            SketchIndex index(0.35);
            std::vector<std::string> texts;
            for (int number = 0; number < 40; ++number)
                RC_ASSERT(index.findOrAdd(sketchOfLong(texts.emplace_back(randomText(random)))) == number);
            const int original = random.below(40);
            RC_ASSERT(index.find(sketchOfLong(texts[original].replace(random.below(110), 6, "changed")))
                          .value_or(-1) == original);
            RC_ASSERT(!index.find(sketchOfLong(randomText(random))).has_value());
        }));
    }
};

const Suite<TraceTest> suite;

} // namespace trace_test

#include "TraceTest.moc"
