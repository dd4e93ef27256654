#include "PlantedRings.h"
#include "core/base/Progress.h"
#include "core/eval/Auc.h"
#include "tests/support/Suite.h"

namespace logistic_cp_test {

using namespace lockstep;
using namespace lockstep::planted;

namespace {

std::vector<std::vector<int>> cellsWithZeros(const ReviewTensor& tensor, Zeros zeros)
{
    CpuBackend backend;
    CpOperands model;
    CellSampler sampler(backend, tensor, zeros, model);
    sampler.redrawZeros(RandomKey(1), model);
    std::vector<std::vector<int>> cells(model.cells.size());
    std::ranges::transform(model.cells, cells.begin(),
                           [&](const Buffer<int>& rows) { return backend.download(rows); });
    return cells;
}

} // namespace

class LogisticCpTest : public QObject {
    Q_OBJECT

private slots:
    void componentsGrowIntoTheRingsAndStayThere_data()
    {
        QTest::addColumn<int>("epochs");
        QTest::addColumn<int>("rank");
        QTest::newRow("ordinary") << 30 << 6;
        QTest::newRow("a long run") << 120 << 6;
        QTest::newRow("more systems than fit in one round") << 12 << 50;
    }

    void componentsGrowIntoTheRingsAndStayThere()
    {
        QFETCH(const int, epochs);
        QFETCH(const int, rank);
        Training training{.rank = rank};
        training.options.epochs = epochs;
        const CpResult result = training.train();
        QCOMPARE(result.summary.ending, Ending::Completed);
        QCOMPARE(result.summary.keptEpoch, epochs);
        QCOMPARE(training.history.epochs(), epochs);
        QCOMPARE(training.history.metrics, std::vector<std::string>{"loss"});
        QCOMPARE_LT(training.history.series("loss").back(), std::numbers::ln2 - 0.01);

        QCOMPARE_GT(bestMatch(result.factors, 0), 0.9);
        QCOMPARE_GT(bestMatch(result.factors, 1), 0.9);
        QCOMPARE_GT(areaUnderRoc(result.scores.reviewers, between(0, 40), between(40, accountCount)), 0.95);
        QCOMPARE_GT(areaUnderRoc(result.scores.sellers, between(0, 24), between(24, productCount)), 0.95);
        QCOMPARE_LT(std::abs(result.factors.weights(0, training.rank)), 1e-3F);
    }

    void withoutDatesAComponentHoldsItsRingAndSomeOtherBuyers()
    {
        const CpResult result = Training{.tensor = ReviewTensor(plantedLog(true))}.train();
        QCOMPARE(countOf(result.factors.modes), 2);
        const Matrix& reviewers = result.factors.modes.front();
        std::vector<float> loadings(accountCount);
        for (int reviewer = 0; reviewer < accountCount; ++reviewer)
            loadings[reviewer] = reviewers(reviewer, 0);
        QCOMPARE_GT(areaUnderRoc(loadings, membersOf(0), between(ringSize, accountCount)), 0.95);
    }

    void switchesOffComponentsThatFindNothing()
    {
        const CpFactors factors = Training().train().factors;
        QCOMPARE(countOf(proposeFromComponents(factors, componentWeights(factors))), 2);
    }

    void theSignedModelLearnsToTellOnesFromUniformZeros()
    {
        Training training;
        training.options.range = FactorRange::Signed;
        training.options.zeros = Zeros::Uniform;
        training.options.factorScale = 9;
        training.options.curvatureFloor = 0.1F;
        const CpResult result = training.train();
        const std::vector<float> loss = training.history.series("loss");
        QCOMPARE_LT(loss.back(), loss.front() - 0.1F);
        QCOMPARE_LT(std::ranges::min(result.factors.modes.front().values), -0.1F);
    }

    void labelsTellOneRingFromTheOther()
    {
        Training training{.labels = {.sellers = sellerLabels()}};
        const CpResult result = training.train();
        QCOMPARE(training.history.metrics,
                 (std::vector<std::string>{"loss", "training_auc_sellers", "held_out_auc_sellers"}));
        QCOMPARE(training.history.series("training_auc_sellers").back(), 1.0F);
        QCOMPARE(training.history.series("held_out_auc_sellers").back(), 1.0F);
        QCOMPARE(areaUnderRoc(result.scores.sellers, between(0, 12), between(12, 24)), 1.0);
        QCOMPARE(result.targets.at("sellers").columns, training.rank + 1);
        QVERIFY(!result.targets.contains("reviewers"));
    }

    void learnsFromTrainingLabelsAlone()
    {
        Training training{.labels = {.sellers = sellerLabels()}, .stopAfter = 5};
        const CpResult first = training.train();
        for (Label& label : training.labels.sellers)
            label.abusive = label.abusive != (label.part == Part::HeldOut);
        QVERIFY(sameState(training.train(), first));
        training.labels.sellers[1].abusive = false;
        QVERIFY(training.train().factors.modes != first.factors.modes);
    }

    void labelsOfOneClassMakeNoTarget()
    {
        Training training{.stopAfter = 3};
        const CpResult unlabelled = training.train();
        training.labels.sellers = {{0, true, Part::Training}, {40, false, Part::HeldOut}};
        QVERIFY(sameState(training.train(), unlabelled));
    }

    void aStopEndsTheEpochThatIsUnderWay()
    {
        Training training;
        std::stop_source source;
        training.options.stop = source.get_token();
        const CpFactors start = initialFactors(training.tensor, training.rank, {}, RandomKey(1));
        CpuBackend backend;
        const auto train = [&] {
            return trainCp(backend, training.tensor, {}, start, training.options, RandomKey(1),
                           [&](const EpochRecord& record) {
                               training.history.append(record);
                               if (training.history.epochs() == 2)
                                   source.request_stop();
                               return true;
                           });
        };
        const TrainingSummary summary = train().summary;
        QCOMPARE(summary.ending, Ending::Stopped);
        QCOMPARE(summary.keptEpoch, 2);
        QCOMPARE(training.history.epochs(), 2);
        QVERIFY_THROWS_EXCEPTION(Stopped, train());
    }

    void keepsTheBestStateWhenItStopsEarly()
    {
        Training training{.labels = {.sellers = sellerLabels()}};
        training.options.epochs = 1000;
        training.options.patience = 6;
        const CpResult exhausted = training.train();
        const int kept = exhausted.summary.keptEpoch;
        const std::vector<float> loss = training.history.series("loss");
        QCOMPARE(exhausted.summary.ending, Ending::NoImprovement);
        QCOMPARE(training.history.epochs(), kept + 6);
        QCOMPARE(loss[kept - 1], std::ranges::min(loss));

        training.stopAfter = kept + 3;
        const CpResult stopped = training.train();
        QCOMPARE(stopped.summary.ending, Ending::Stopped);
        QCOMPARE(training.history.epochs(), kept + 3);
        QVERIFY(sameState(stopped, exhausted));

        training.options.patience = 0;
        training.options.epochs = kept;
        QVERIFY(sameState(training.train(), exhausted));
    }

    void keepsASoundStateWhenItDiverges()
    {
        Training training;
        training.options.range = FactorRange::Signed;
        training.options.stepSize = 1000;
        const CpResult result = training.train();
        QCOMPARE(result.summary.ending, Ending::Diverged);
        QCOMPARE(result.summary.keptEpoch, training.history.epochs());
        QVERIFY(std::ranges::all_of(result.scores.sellers, [](float score) { return std::isfinite(score); }));
    }

    void repeatsForASeed()
    {
        Training training{.stopAfter = 3};
        const CpResult first = training.train();
        QVERIFY(sameState(training.train(), first));
        training.seed = 2;
        QVERIFY(!sameState(training.train(), first));
    }

    void startsOnSeedsThenOnNewBurstsThenOnCrowds()
    {
        const ReviewTensor tensor(plantedLog());
        const std::vector<Proposal> seeds{{{7, 3, 5, 1, 2, 4, 6}}};
        // The first repeats the seed, and the third the second.
        const std::vector<Burst> bursts{{.product = 0, .firstDay = 200, .lastDay = 213},
                                        {.product = 12, .firstDay = 505, .lastDay = 513},
                                        {.product = 13, .firstDay = 500, .lastDay = 513}};
        const std::vector<Group> groups = startingGroups(tensor, seeds, bursts, 4, RandomKey());
        QCOMPARE(countOf(groups), 4);
        QCOMPARE(groups[0], between(1, 8));
        QCOMPARE(groups[1], startingGroups(tensor, {}, std::span(bursts).subspan(1), 1, RandomKey()).front());
        QCOMPARE_GE(std::ranges::count_if(groups[1], [](int reviewer) { return reviewer / ringSize == 1; }),
                    6);
        QCOMPARE(std::vector(groups.begin() + 2, groups.end()),
                 startingGroups(tensor, {}, {}, 2, RandomKey()));
        QVERIFY(startingGroups(tensor, seeds, bursts, 0, RandomKey()).empty());
    }

    void prefersTheBurstsOfKnownAbusiveSellers()
    {
        const Labels labels{.sellers = {{0, true, Part::HeldOut}, {1, true}, {2, false}}};
        std::vector<int> order;
        for (const Burst& burst : mostPromisingFirst({{.seller = 0, .evidence = 20},
                                                      {.seller = 1, .evidence = 10},
                                                      {.seller = 2, .evidence = 30}},
                                                     labels))
            order.push_back(burst.seller);
        QCOMPARE(order, (std::vector{1, 2, 0}));
    }

    void swappedZerosTakeOnlyAnotherReviewerOfTheirTime()
    {
        // Reviewer k writes on day 100 k, so half a year reaches one reviewer either side.
        ReviewLogBuilder builder;
        for (const int review : between(0, 200))
            builder.add({std::to_string(review % 10), std::to_string(review), "s", 5,
                         secondsPerDay * 100 * (review % 10)});
        const auto cells = cellsWithZeros(ReviewTensor(builder.finish()), Zeros::Swapped);
        std::vector<int> shifts;
        for (const int one : between(0, 200)) {
            shifts.push_back(cells.front()[200 + one] - cells.front()[one]);
            for (const std::vector<int>& rows : std::span(cells).subspan(1))
                QCOMPARE(rows[200 + one], rows[one]);
        }
        sortUnique(shifts);
        QCOMPARE(shifts, between(-1, 2));
    }

    void uniformZerosKeepProductsWithTheirSellers()
    {
        const ReviewTensor tensor(plantedLog());
        const auto cells = cellsWithZeros(tensor, Zeros::Uniform);
        const std::vector<int>& products = cells[ReviewTensor::productMode];
        QCOMPARE(cells[tensor.sellerMode], products);
        QVERIFY(!std::equal(products.begin() + tensor.cellCount(), products.end(), products.begin()));
        QCOMPARE(countDistinct(products, between(tensor.cellCount(), countOf(products))), productCount);
    }
};

const Suite<LogisticCpTest> suite;

} // namespace logistic_cp_test

#include "LogisticCpTest.moc"
