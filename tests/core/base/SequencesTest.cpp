#include "core/base/Sequences.h"

#include "core/base/Matrix.h"
#include "core/base/Parallel.h"
#include "core/base/Random.h"
#include "tests/support/Suite.h"

#include <rapidcheck.h>

namespace sequences_test {

using namespace lockstep;

class SequencesTest : public QObject {
    Q_OBJECT

private slots:
    void tiesKeepTheirOrder()
    {
        QCOMPARE(descendingOrder(std::vector{1, 3, 1, 3}), (std::vector{1, 3, 0, 2}));
    }

    void floatsAreOrderedAsAnyOtherValues()
    {
        QVERIFY(rc::check([](std::vector<float> values) {
            append(values, std::array{0.0F, -0.0F, 0.0F, INFINITY, -INFINITY, -1e-40F});
            append(values, std::vector(values));
            RC_ASSERT(descendingOrder(values) ==
                      descendingOrder(std::vector<double>(values.begin(), values.end())));
        }));
    }

    void aValueHasAPlaceOnlyIfItIsThere()
    {
        const std::vector sorted{2, 4, 6};
        QCOMPARE(placeIn(sorted, 6), 2);
        for (const int absent : {1, 3, 7})
            QVERIFY(!placeIn(sorted, absent));
    }

    void groupsListWhereEachValueStands()
    {
        QVERIFY(rc::check([] {
            const auto keys = *rc::gen::container<std::vector<int>>(rc::gen::inRange(0, 6));
            const Groups groups(keys, 7);
            for (int key = 0; key < 7; ++key) {
                std::vector<int> places = indicesUpTo(countOf(keys));
                std::erase_if(places, [&](int place) { return keys[place] != key; });
                RC_ASSERT(std::ranges::equal(groups[key], places));
            }
        }));
    }

    void sparseEntriesInOnePlaceAddUp()
    {
        const auto matrix = SparseMatrix::fromEntries(3, {{2, 1, 1}, {0, 2, 2}, {2, 0, 3}, {2, 1, 4}});
        QCOMPARE(matrix.offsets, (std::vector{0, 1, 1, 3}));
        QCOMPARE(matrix.columns, (std::vector{2, 0, 1}));
        QCOMPARE(matrix.values, (std::vector<float>{2, 3, 5}));
    }

    void parallelBlocksCoverEachItemOnce()
    {
        QVERIFY(rc::check([] {
            std::vector<int> visits(*rc::gen::inRange(0, 300));
            parallelFor(countOf(visits), *rc::gen::inRange(1, 40), [&](int begin, int end) {
                for (int item = begin; item < end; ++item)
                    ++visits[item];
            });
            RC_ASSERT(visits == std::vector(visits.size(), 1));
        }));
    }

    void parallelSumsAddUpInOrder()
    {
        // In any other order, some of the ones would outlive rounding.
        const auto term = [](int begin, int) { return begin == 0 ? 1e16 : 1.0; };
        for (const int threads : {1, 4, 0}) {
            setThreadCount(threads);
            QVERIFY(parallelSum(10'000, 1, term) == 1e16);
        }
    }

    void randomKeysRepeatAndTheirForksDiffer()
    {
        QCOMPARE(RandomKey(0).bits(0), 0xE220A8397B1DCDAFU); // SplitMix64's first output for the seed 0
        std::vector<std::uint64_t> draws;
        for (const RandomKey key : {RandomKey(1), RandomKey(2), RandomKey(1).fork(0), RandomKey(1).fork("ab"),
                                    RandomKey(1).fork("ba")})
            for (const int counter : {0, 1})
                draws.push_back(key.bits(counter));
        sortUnique(draws);
        QCOMPARE(countOf(draws), 10);
    }

    void randomDrawsHaveTheirDistributions()
    {
        constexpr int count = 60'000;
        RandomStream random{RandomKey(7)};
        std::vector<int> faces(6);
        double sum = 0;
        double sumOfSquares = 0;
        for (int draw = 0; draw < count; ++draw) {
            ++faces.at(random.below(6));
            const double normal = random.normal();
            sum += normal;
            sumOfSquares += normal * normal;
        }
        for (const int seen : faces)
            QCOMPARE_LT(std::abs(seen - count / 6), 400);
        QCOMPARE_LT(std::abs(sum / count), 0.02);
        QCOMPARE_LT(std::abs(sumOfSquares / count - 1), 0.03);
    }
};

const Suite<SequencesTest> suite;

} // namespace sequences_test

#include "SequencesTest.moc"
