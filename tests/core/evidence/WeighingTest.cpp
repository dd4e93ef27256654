#include "core/evidence/Weighing.h"
#include "Campaigns.h"
#include "tests/support/Suite.h"
#include <rapidcheck.h>

namespace weighing_test {

using namespace lockstep;

namespace {

/// A group of the reviews 0 to 9.
Ring weighed(std::vector<Clue> clues)
{
    Ring group{.reviews = indicesUpTo(10), .clues = std::move(clues)};
    weighClues(group, ChanceTail::fittedTo({}));
    return group;
}

} // namespace

class WeighingTest : public QObject {
    Q_OBJECT

private slots:
    void answersAndDoubtsComeOffTheScore()
    {
        const Ring ring = weighed({{"window", 100}, {"taste", -30, {}, "window"}, {"doubt", -5}});
        QCOMPARE(ring.score, 65.0);
        QVERIFY(ring.isRing());
        QCOMPARE(ring.falseRings, ChanceTail::fittedTo({}).falseRings(65));
    }

    void twoCluesAboutTheSameReviewsCountOnce()
    {
        const Clue early{.key = "window", .weight = 40, .reviews = {0, 1, 2, 3}};
        QCOMPARE(weighed({early, {.key = "device", .weight = 20, .reviews = {0, 1, 2, 3}}}).score, 40.0);
        QCOMPARE(weighed({early, {.key = "device", .weight = 20, .reviews = {3, 4, 5, 6}}}).score, 55.0);
        QCOMPARE(weighed({early, {.key = "device", .weight = 20, .reviews = {8, 9}}}).score, 60.0);
        QCOMPARE(weighed({early, {"device", 50}}).score, 50.0);
    }

    void aClueThatIsExplainedAwayLeavesTheOthersWhole()
    {
        QCOMPARE(weighed({{"window", 100}, {"taste", -120, {}, "window"}, {"device", 50}}).score, 50.0);
    }

    void theFirstDecisiveClueOrElseTheWeightiestNamesTheExplanation()
    {
        QCOMPARE(
            weighed({{"window", 900}, {"few", 0, {}, "", true}, {"testers", 0, {}, "", true}}).explanation,
            "few");
        QCOMPARE(
            weighed({{"window", 40}, {"taste", -10, {}, "window"}, {"habit", -25, {}, "window"}}).explanation,
            "habit");
        QCOMPARE(weighed({{"window", 4}}).explanation, "chance");
    }

    void theScoreLiesBetweenTheStrongestClueAndTheSumOfAll()
    {
        QVERIFY(rc::check([] {
            std::vector<Clue> clues(*rc::gen::inRange(1, 6));
            double strongest = 0;
            double sum = 0;
            for (int index = 0; Clue& clue : clues) {
                clue = {.key = std::to_string(index++),
                        .weight = 1.0 * *rc::gen::inRange(1, 100),
                        .reviews = *rc::gen::container<std::vector<int>>(rc::gen::inRange(0, 10))};
                sortUnique(clue.reviews);
                strongest = std::max(strongest, clue.weight);
                sum += clue.weight;
            }
            const double score = weighed(clues).score;
            RC_ASSERT(score >= strongest && score <= sum);
            clues.push_back(clues.front());
            RC_ASSERT(weighed(clues).score == score);
        }));
    }

    void aSourcesOwnGroupsAreWeighedAndKnownRingsAreNotRepeated()
    {
        const ReviewLog log = logOf(with(crowd(), {}));
        const Activity activity(log);
        Patterns patterns = findPatterns(log);
        const std::vector<int> known = patterns.rings.at(0).reviews;
        const double timing = patterns.rings[0].score;
        const std::size_t explained = patterns.explained.size();
        const auto propose = [&](const std::vector<int>& reviews, double weight) {
            addProposed(
                patterns,
                groupOf(activity, {{.key = clues::selfDealing, .weight = weight, .reviews = reviews}}),
                activity);
        };

        propose(known, 900);
        QCOMPARE(patterns.rings.size(), 1U);
        QVERIFY(patterns.rings[0].isTimed() && patterns.rings[0].score >= std::max(timing, 900.0));
        propose({0, 1, 2, 3}, 5000);
        QCOMPARE(patterns.rings.size(), 2U);
        QCOMPARE(patterns.rings[0].score, 5000.0);
        propose({4, 5, 6, 7}, 2);
        QCOMPARE(patterns.rings.size(), 2U);
        QCOMPARE(patterns.explained.size(), explained);
    }
};

const Suite<WeighingTest> suite;

} // namespace weighing_test

#include "WeighingTest.moc"
