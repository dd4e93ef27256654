#include "core/graph/Graph.h"
#include "core/graph/ReviewTensor.h"
#include "core/log/Twins.h"
#include "tests/support/Logs.h"
#include "tests/support/Suite.h"

#include <rapidcheck.h>

#include <map>
#include <set>

namespace behaviour_test {

using namespace lockstep;
using Reviews = std::vector<DatedReview>;

namespace {

/// Reviews of one product by the accounts "<group>0", "<group>1" and so on, `daysApart` from each other.
void addSeries(Reviews& reviews, const DatedReview& first, int count, int daysApart)
{
    for (int i = 0; i < count; ++i)
        reviews.push_back(
            {first.reviewer + std::to_string(i), first.product, first.stars, first.day + i * daysApart});
}

/// Five products that each get a review every four days for two years.
Reviews steadyMarket()
{
    Reviews reviews;
    for (const std::string product : {"a", "b", "c", "d", "e"})
        addSeries(reviews, {product, product, 4}, 180, 4);
    return reviews;
}

ReviewLog randomLog()
{
    const auto below = [](int bound) { return *rc::gen::resize(100, rc::gen::inRange(0, bound)); };
    Reviews reviews(*rc::gen::inRange(1, 80));
    for (DatedReview& review : reviews)
        review = {std::to_string(below(8)), std::to_string(below(6)), 1 + below(5), below(40),
                  std::to_string(below(3))};
    return logOf(reviews);
}

std::vector<Burst> burstsIn(const Reviews& reviews)
{
    const ReviewLog log = logOf(reviews);
    return strongestBursts(findCrowds(Activity(log)));
}

PerKind<std::vector<Feature>> featuresOf(const ReviewLog& log)
{
    const Activity activity(log);
    return measureBehaviour(activity, strongestBursts(findCrowds(activity)));
}

/// The id that ranks highest in a feature, or nothing if there is no such feature.
std::string leaderIn(const ReviewLog& log, Kind kind, std::string_view name)
{
    const std::vector<Feature> features = featuresOf(log)[kind];
    const auto feature = std::ranges::find(features, name, &Feature::name);
    return feature == features.end() ? "" : log.ids(kind)[descendingOrder(feature->ranks).front()];
}

} // namespace

class BehaviourTest : public QObject {
    Q_OBJECT

private slots:
    void productsThatShareTheirReviewsAreOneListing()
    {
        Reviews reviews;
        addSeries(reviews, {"r", "book"}, 20, 30);
        addSeries(reviews, {"r", "book, paperback"}, 10, 30);
        addSeries(reviews, {"r", "sequel", 5, 1}, 20, 30);
        addSeries(reviews, {"r", "toy"}, 8, 30);
        addSeries(reviews, {"other", "toy"}, 2, 30);
        QCOMPARE(findListings(logOf(reviews)), (std::vector{0, 0, 2, 0}));
    }

    void oneWaveOfPraiseMakesNoTwins()
    {
        Reviews reviews;
        addSeries(reviews, {"r", "a"}, 20, 1);
        addSeries(reviews, {"r", "b"}, 20, 1);
        QCOMPARE(findListings(logOf(reviews)), (std::vector{0, 1}));

        reviews.insert(reviews.end(), {{"critic", "a", 1}, {"critic", "b", 1}});
        QCOMPARE(findListings(logOf(reviews)), (std::vector{0, 0}));
    }

    void repeatsAndCopiesOnTwinsAreOneVisit()
    {
        Reviews reviews{{"r0", "a", 4, 7}, {"r0", "a", 1, 8}};
        addSeries(reviews, {"r", "a"}, 5, 30);
        addSeries(reviews, {"r", "b"}, 5, 30);
        const ReviewLog log = logOf(reviews);
        const Activity activity(log);
        QCOMPARE(countOf(activity.reviewsBy(0)), 4);
        QCOMPARE(countOf(activity.visitsBy(0)), 2); // one of praise, one attack
        QCOMPARE(countOf(activity.visitsOn(activity.trackOfReview(0), 30, 90)), 3);
    }

    void meetingsMatchACountOverAllPairs()
    {
        QVERIFY(rc::check([] {
            const ReviewLog log = randomLog();
            const Activity activity(log);
            MeetingCounter counter(activity, 10);
            for (int account = 0; account < activity.accountCount(); ++account) {
                std::map<int, int> expected;
                for (const auto& own : activity.visits())
                    for (const auto& other : activity.visits())
                        if (own.account == account && other.account != account && own.track == other.track &&
                            std::abs(own.day - other.day) <= 10 &&
                            log.polarity(own.review) != Polarity::Neutral)
                            ++expected[other.account];
                std::erase_if(expected, [](const auto& entry) { return entry.second < 2; });

                std::map<int, int> counted;
                for (const auto& meeting : counter.count(account).repeated)
                    counted[meeting.account] = meeting.times;
                RC_ASSERT(counted == expected);
            }
        }));
    }

    void findsAWaveOfPraise()
    {
        Reviews reviews = steadyMarket();
        QVERIFY(burstsIn(reviews).empty());

        addSeries(reviews, {"paid", "c", 5, 400}, 80, 0);
        const std::vector<Burst> bursts = burstsIn(reviews);
        QCOMPARE(countOf(bursts), 1);
        QCOMPARE(bursts[0].product, 2);
        QVERIFY(bursts[0].firstDay <= 400 && bursts[0].lastDay >= 400);
        QCOMPARE(bursts[0].reviews, 86);
        QCOMPARE_LT(bursts[0].expected, 30);
    }

    void neitherABusySeasonNorAnAttackIsABurst()
    {
        Reviews season = steadyMarket();
        for (const std::string product : {"a", "b", "c", "d", "e"})
            addSeries(season, {"gift" + product, product, 5, 400}, 80, 0);
        QVERIFY(burstsIn(season).empty());

        Reviews attack = steadyMarket();
        addSeries(attack, {"paid", "c", 1, 400}, 80, 0);
        QVERIFY(burstsIn(attack).empty());
    }

    void ranksCountTiesAsHalf()
    {
        QVERIFY(rc::check([] {
            const auto values =
                *rc::gen::container<std::vector<float>>(rc::gen::element(-1.0F, 0.0F, 2.0F, 9.0F));
            const std::vector<float> ranks = rankScaled(values);
            for (int i = 0; i < countOf(values); ++i) {
                double below = 0;
                for (const float other : values)
                    below += other == values[i] ? 0.5 : static_cast<double>(other < values[i]);
                RC_ASSERT(std::abs(ranks[i] - below / countOf(values)) < 1e-6);
            }
        }));
    }

    void eachFeatureIsLedByWhoeverItDescribes()
    {
        Reviews reviews = steadyMarket();
        addSeries(reviews, {"paid", "c", 5, 400}, 80, 0);
        for (int day = 0; const std::string product : {"a", "b", "d"}) {
            day += 50;
            reviews.insert(reviews.end(), {{"grump", product, 1, day + 20},
                                           {"hasty", product, 4, 601},
                                           {"pair1", product, 4, day},
                                           {"pair2", product, 4, day + 2}});
        }
        for (const int day : {1, 101, 201, 301})
            reviews.push_back({"regular", "e", 4, day});

        const ReviewLog log = logOf(reviews);
        QCOMPARE(leaderIn(log, Kind::Seller, "strongest wave of praise"), "c");
        QCOMPARE(leaderIn(log, Kind::Seller, "share of top ratings"), "c");
        QCOMPARE(leaderIn(log, Kind::Seller, "share of repeat reviewers"), "e");
        QCOMPARE(leaderIn(log, Kind::Reviewer, "disagreement with other ratings"), "grump");
        QCOMPARE(leaderIn(log, Kind::Reviewer, "most reviews on one day"), "hasty");
        QCOMPARE(leaderIn(log, Kind::Reviewer, "overlap with another account"), "pair1");
        QCOMPARE(leaderIn(log, Kind::Reviewer, "share of repeat reviews"), "regular");
    }

    void aLogOfBarePairsGetsNoFeatureOfRatingsOrDates()
    {
        ReviewLog log = logOf({{"a", "p", 5, 0}, {"a", "q", 1, 1}, {"a", "r", 2, 90}, {"b", "p", 3, 200}});
        log.rating.clear();
        log.time.clear();
        for (const Kind kind : allKinds) {
            const std::vector<Feature> features = featuresOf(log)[kind];
            QVERIFY(!features.empty());
            for (const Feature& feature : features)
                for (const char* word : {"rating", "day", "wave", "new"})
                    QVERIFY2(feature.name.find(word) == std::string::npos, feature.name.c_str());
        }
    }

    void theAdjacencyIsNormalisedByBothDegrees()
    {
        const SparseMatrix matrix = normalisedAdjacency({{{0, 1}, {1, 0}, {2, 1}, {2, 2}}, Matrix(4, 1)});
        QCOMPARE(matrix.offsets, (std::vector{0, 2, 5, 7, 8}));
        QCOMPARE(matrix.columns, (std::vector{0, 1, 0, 1, 2, 1, 2, 3}));
        const float mixed = 1 / std::sqrt(6.0F);
        const std::vector<float> expected{0.5F, mixed, mixed, 1 / 3.0F, mixed, mixed, 0.5F, 1};
        for (int entry = 0; entry < countOf(expected); ++entry)
            QCOMPARE(matrix.values[entry], expected[entry]);
    }

    void eachKindOfNodeHasItsOwnColumns()
    {
        const ReviewLog log = logOf({{"a", "p"}, {"b", "p"}});
        const AttributedGraph graph =
            sellerReviewerGraph(log, {{{"", false, {0.5F}}}, {{"", false, {0.25F, 0.75F}}}});
        QCOMPARE(graph.edges, (std::vector<std::pair<int, int>>{{0, 1}, {0, 2}}));
        QCOMPARE(graph.features.values, (std::vector<float>{1, 0, 0, 0, 0, 0, 1, -0.5F, 0, 0, 1, 0.5F}));
    }

    void anyLogGivesBoundedFeatures()
    {
        QVERIFY(rc::check([] {
            const ReviewLog log = randomLog();
            const AttributedGraph graph = sellerReviewerGraph(log, featuresOf(log));
            RC_ASSERT(graph.nodeCount() == log.nodeCount());
            for (const float value : graph.features.values)
                RC_ASSERT(std::abs(value) <= 1.0F);
        }));
    }

    void theTensorHasACellPerDistinctReview()
    {
        QVERIFY(rc::check([] {
            const ReviewLog log = randomLog();
            std::set<std::array<int, 5>> distinct;
            for (int r = 0; r < log.size(); ++r)
                distinct.insert(
                    {log.reviewer[r], log.product[r], log.seller[r], log.wholeStars(r), log.day(r) / 7});
            const ReviewTensor tensor(log);
            RC_ASSERT(tensor.cellCount() == countOf(distinct));
            RC_ASSERT(std::ranges::is_sorted(tensor.days));
            RC_ASSERT(tensor.modes.at(tensor.modeOf(Kind::Seller)).name == "seller");
            for (const ReviewTensor::Mode& mode : tensor.modes)
                RC_ASSERT(countOf(mode.rows) == tensor.cellCount() &&
                          std::ranges::max(mode.rows) < mode.size);
        }));
    }

    void theTensorLeavesOutEmptyWeeksAndMissingModes()
    {
        ReviewLog log = logOf({{"a", "p", 5, 0}, {"b", "p", 5, 19'000}, {"c", "p", 5, 19'001}});
        QCOMPARE(ReviewTensor(log).modes.back().rows, (std::vector{0, 1, 1}));
        log.rating.clear();
        log.time.clear();
        const ReviewTensor bare(log);
        QCOMPARE(countOf(bare.modes), 2);
        QCOMPARE(bare.modeOf(Kind::Seller), ReviewTensor::productMode);
    }
};

const Suite<BehaviourTest> suite;

} // namespace behaviour_test

#include "BehaviourTest.moc"
