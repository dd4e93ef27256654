#include "core/base/Spelling.h"
#include "tests/support/Suite.h"

#include <rapidcheck.h>

namespace spelling_test {

using namespace lockstep;

class SpellingTest : public QObject {
    Q_OBJECT

private slots:
    void theNearestNameIsSuggested()
    {
        const std::vector<std::string> names{"oc-gcn", "oc-gat",  "oc-anchored",
                                             "--seed", "--seeds", "Rating"};
        for (const auto& [typed, meant] : {std::pair{"oc-gta", "oc-gat"},
                                           {"ocgcn", "oc-gcn"},
                                           {"anchored", "oc-anchored"},
                                           {"--sedes", "--seeds"},
                                           {"RATING", "Rating"}})
            QCOMPARE(didYouMean(typed, names), std::string(" Did you mean ") + meant + '?');
        for (const char* typed : {"", "--", "x", "weather", "--help"})
            QCOMPARE(didYouMean(typed, names), "");
        QCOMPARE(didYouMean("seed", {}), "");
    }

    void anyOneSlipIsForgiven()
    {
        QVERIFY(rc::check([] {
            const auto name = *rc::gen::container<std::string>(*rc::gen::inRange<std::size_t>(3, 12),
                                                               rc::gen::inRange('a', 'z'));
            const auto place = *rc::gen::inRange<std::size_t>(1, name.size());
            std::array typed{name, name, name, name};
            typed[0].erase(place, 1);
            typed[1].insert(place, "z");
            typed[2][place] = 'z';
            std::swap(typed[3][place - 1], typed[3][place]);
            for (const std::string& one : typed)
                RC_ASSERT(didYouMean(one, std::array<std::string, 2>{"0123456", name}) ==
                          " Did you mean " + name + '?');
        }));
    }
};

const Suite<SpellingTest> suite;

} // namespace spelling_test

#include "SpellingTest.moc"
