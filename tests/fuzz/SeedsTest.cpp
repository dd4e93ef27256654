// Replays each fuzz target's seeds, among which are the inputs that once broke it.

#include "tests/fuzz/Targets.h"
#include "tests/support/Suite.h"
#include "tests/support/Support.h"

namespace seeds_test {

using namespace lockstep;

class SeedsTest : public QObject {
    Q_OBJECT

private slots:
    void eachIsReadOrRefused()
    {
        for (const auto& [name, target] : {std::pair{"dates", &fuzz::dates},
                                           {"text", &fuzz::text},
                                           {"npy", &fuzz::npy},
                                           {"project", &fuzz::project}}) {
            int count = 0;
            for (const auto& seed :
                 std::filesystem::directory_iterator(std::filesystem::path(LOCKSTEP_SEEDS) / name)) {
                QVERIFY_THROWS_NO_EXCEPTION(target(readFile(seed)));
                ++count;
            }
            QVERIFY2(count > 0, name);
        }
    }
};

const Suite<SeedsTest> suite;

} // namespace seeds_test

#include "SeedsTest.moc"
