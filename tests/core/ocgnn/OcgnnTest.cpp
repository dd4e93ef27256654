#include "core/ocgnn/Ocgnn.h"
#include "core/compute/cpu/CpuBackend.h"
#include "core/eval/Auc.h"
#include "core/ocgnn/Snapshots.h"
#include "tests/support/Graphs.h"
#include "tests/support/Suite.h"

#include <rapidcheck.h>

namespace ocgnn_test {

using namespace lockstep;

namespace {

constexpr int nodeCount = 300;

OneClassTask plantedTask()
{
    return {.name = "all",
            .nodes = between(0, nodeCount),
            .training = between(140, nodeCount),
            .validation = {between(0, 20), between(40, 90)},
            .heldOut = {between(20, 40), between(90, 140)}};
}

struct Trained : Run {
    std::vector<float> beyond; ///< d² − r²
};

/// A run on the planted graph, whose settings a test changes before it trains.
struct Training {
    std::vector<OneClassTask> tasks{plantedTask()};
    OcgnnOptions options{.fitting = {.epochs = 150, .learningRate = 0.01F, .weightDecay = 0.0005F},
                         .beta = 0.1F};
    std::uint64_t seed = 1;
    int stopAfter = 0;
    History history;

    Trained train()
    {
        CpuBackend backend;
        Network network(backend, plantedGraph(nodeCount, 40, 0.3), {.widths = {16, 8}}, RandomKey(seed));
        history = {};
        const EpochObserver observer = [&](const EpochRecord& record) {
            history.append(record);
            return history.epochs() != stopAfter;
        };
        Trained run;
        run.watched = between(30, 50);
        run.beyond = trainOcgnn(backend, network, tasks, options, RandomKey(seed), observer, run);
        return run;
    }
};

bool sameState(const Trained& a, const Trained& b)
{
    return a.weights == b.weights && a.beyond == b.beyond && a.embedding == b.embedding;
}

/// Of a log with three sellers and 80 reviewers.
std::vector<OneClassTask> tasksUnder(Labels labels)
{
    const ReviewLog log{.reviewerIds = std::vector<std::string>(80),
                        .sellerIds = std::vector<std::string>(3)};
    const Dataset dataset{.log = std::make_shared<const ReviewLog>(log), .labels = std::move(labels)};
    return oneClassTasks(dataset, makeSplit(dataset, "ids", 1));
}

} // namespace

class OcgnnTest : public QObject {
    Q_OBJECT

private slots:
    void meanMixingKeepsAHubAsSmallAsItsLeaves()
    {
        // A hub with 48 leaves, and a node by itself.
        AttributedGraph star{.features = Matrix(50, 1, 1)};
        for (const int leaf : between(1, 49))
            star.edges.emplace_back(0, leaf);
        CpuBackend backend;
        const auto embed = [&](Mixing mixing) {
            Network network(backend, star, {.widths = {1}, .mixing = mixing}, RandomKey());
            backend.copy(std::array{1.0F}, network.weights().front().second->values.values);
            return backend.download(network.forward({}).values);
        };
        for (const float value : embed(Mixing::Mean))
            QCOMPARE(value, 1.0F);
        QCOMPARE(embed(Mixing::Symmetric).front(), 1 / 49.0F + 48 / std::sqrt(2 * 49.0F));
    }

    void learnsWhatIsNormal()
    {
        Training training;
        const Trained result = training.train();
        const History& history = training.history;
        QCOMPARE(result.summary.ending, Ending::Completed);
        QCOMPARE(result.summary.keptEpoch, 150);
        QCOMPARE(history.epochs(), 150);
        QCOMPARE(history.metrics,
                 (std::vector<std::string>{"loss", "loss_radius", "loss_outside", "radius_all", "outside_all",
                                           "distance_p05_all", "distance_p25_all", "distance_p50_all",
                                           "distance_p75_all", "distance_p99_all", "validation_auc_all",
                                           "held_out_auc_all"}));
        QCOMPARE_LT(history.series("loss").back(), history.series("loss")[1] / 10);
        QCOMPARE_LT(history.series("held_out_auc_all").front(), 0.75F);
        QCOMPARE_GT(history.series("held_out_auc_all").back(), 0.9F);

        const OneClassTask& task = training.tasks.front();
        QCOMPARE(static_cast<float>(areaUnderRoc(result.beyond, task.heldOut.anomalous, task.heldOut.normal)),
                 history.series("held_out_auc_all").back());
    }

    void leavesAShareOfBetaOutsideEachSphere_data()
    {
        QTest::addColumn<int>("radiusEvery");
        QTest::addColumn<float>("dropout");
        QTest::newRow("default") << 1 << 0.0F;
        QTest::newRow("before the first radius") << 50 << 0.0F;
        QTest::newRow("trained on distances under dropout") << 5 << 0.5F;
    }

    void leavesAShareOfBetaOutsideEachSphere()
    {
        QFETCH(const int, radiusEvery);
        QFETCH(const float, dropout);
        Training training{.tasks = {{"first", between(0, 100), between(0, 100)},
                                    {"second", between(100, 300), between(200, 300)}},
                          .stopAfter = 20};
        training.options.radiusEvery = radiusEvery;
        training.options.dropout = dropout;
        const Trained result = training.train();
        for (const OneClassTask& task : training.tasks) {
            QCOMPARE(std::ranges::count_if(task.training, [&](int node) { return result.beyond[node] > 0; }),
                     10);
            QCOMPARE(result.weights.at("centre_" + task.name).columns, 8);
        }
    }

    void keepsTheBestStateWhenItStopsEarly()
    {
        // With the validation classes swapped, learning makes things worse.
        Training training;
        std::swap(training.tasks.front().validation.anomalous, training.tasks.front().validation.normal);
        training.options.fitting.patience = 30;
        const Trained exhausted = training.train();
        const int kept = exhausted.summary.keptEpoch;
        const std::vector<float> auc = training.history.series("validation_auc_all");
        QCOMPARE(exhausted.summary.ending, Ending::NoImprovement);
        QCOMPARE(training.history.epochs(), kept + 30);
        QCOMPARE(auc[kept - 1], std::ranges::max(auc));

        training.stopAfter = kept + 10;
        const Trained stopped = training.train();
        QCOMPARE(stopped.summary.ending, Ending::Stopped);
        QCOMPARE(training.history.epochs(), kept + 10);
        QVERIFY(sameState(stopped, exhausted));

        training.stopAfter = 0;
        training.options.fitting.patience = 0;
        training.options.fitting.epochs = kept;
        QVERIFY(sameState(training.train(), exhausted));
    }

    void aFallingLossCanCountAsImprovement()
    {
        Training training;
        std::swap(training.tasks.front().validation.anomalous, training.tasks.front().validation.normal);
        training.options.fitting.patience = 30;
        const int byAuc = training.train().summary.keptEpoch;
        training.options.fitting.lossImproves = true;
        QCOMPARE_GT(training.train().summary.keptEpoch, byAuc + 10);
    }

    void keepsASoundStateWhenItDiverges()
    {
        Training training;
        training.options.fitting.learningRate = 1;
        training.options.fitting.weightDecay = 100;
        const Trained result = training.train();
        QCOMPARE(result.summary.ending, Ending::Diverged);
        QCOMPARE(result.summary.keptEpoch, training.history.epochs());
        QVERIFY(std::ranges::all_of(result.beyond, [](float score) { return std::isfinite(score); }));
    }

    void repeatsForASeedWhateverIsHeldOut()
    {
        Training training{.stopAfter = 20};
        training.options.dropout = 0.2F;
        training.options.fitting.patience = 5;
        const Trained first = training.train();
        std::swap(training.tasks.front().heldOut.anomalous, training.tasks.front().heldOut.normal);
        QVERIFY(sameState(training.train(), first));
        training.seed = 2;
        QVERIFY(!sameState(training.train(), first));
    }

    void anAnchoredNetworkLearnsWithoutCollapsing()
    {
        Training training;
        training.options.anchored = true;
        const Trained result = training.train();
        const std::vector<float> loss = training.history.series("loss");
        QCOMPARE_LT(loss.back(), loss.front());
        QCOMPARE_GT(training.history.series("held_out_auc_all").back(), 0.9F);
        QCOMPARE_GT(training.history.series("distance_p99_all").back(), 0.01F);
        for (int node = 0; node < nodeCount; ++node) {
            const std::span<const float> row = result.embedding.row(node);
            QCOMPARE_LT(std::abs(std::inner_product(row.begin(), row.end(), row.begin(), -1.0F)), 1e-4F);
        }
    }

    void snapshotsRunFromTheUntrainedStateToTheKeptOneAndChangeNothing()
    {
        Training training;
        training.options.fitting.epochs = 33;
        const Trained unwatched = training.train();
        QVERIFY(unwatched.snapshots.empty());
        training.options.snapshots = 4;
        const Trained result = training.train();
        QVERIFY(sameState(result, unwatched));
        std::vector<int> epochs(result.snapshots.size());
        std::ranges::transform(result.snapshots, epochs.begin(), &Snapshot::epoch);
        QCOMPARE(epochs, (std::vector{0, 10, 20, 30, 33}));
        QCOMPARE(result.snapshots[1].radii, std::vector{training.history.series("radius_all")[9]});
        QVERIFY(result.snapshots.back().embedding == rowsOf(result.embedding, result.watched));
        QVERIFY(result.snapshots.back().centres == result.weights.at("centre_all"));
    }

    void snapshotsOfAnyRunAreEvenAndFitTheirLimit()
    {
        QVERIFY(rc::check([] {
            const int most = *rc::gen::inRange(2, 12);
            const int first = *rc::gen::inRange(0, 100);
            const int last = first + *rc::gen::inRange(5, 3000);
            std::vector<Snapshot> snapshots;
            Snapshots recorder(snapshots, most, first);
            for (int epoch = first; epoch <= last; ++epoch)
                if (recorder.wants(epoch))
                    recorder.add({epoch});
            RC_ASSERT(countOf(snapshots) >= 2 && countOf(snapshots) <= most);
            const int stride = snapshots[1].epoch - first;
            for (int index = 0; index < countOf(snapshots); ++index)
                RC_ASSERT(snapshots[index].epoch == first + index * stride);
            RC_ASSERT(last - snapshots.back().epoch < stride);
        }));
    }

    void fitsKnownHonestNodesWhereThereAreEnough()
    {
        Labels labels;
        for (const int reviewer : between(0, 60))
            labels.reviewers.push_back({reviewer, false, Part::Training});
        labels.reviewers.insert(labels.reviewers.end(), {{60, false, Part::Validation},
                                                         {61, false, Part::HeldOut},
                                                         {62, true, Part::Training},
                                                         {63, true, Part::Validation},
                                                         {64, true, Part::HeldOut}});
        const OneClassTask task = tasksUnder(labels).back();
        QCOMPARE(task.nodes, between(3, 83));
        QCOMPARE(task.training, between(3, 63));
        QCOMPARE(task.validation.normal, std::vector{63});
        QCOMPARE(task.heldOut.normal, std::vector{64});
        QCOMPARE(task.validation.anomalous, (std::vector{65, 66}));
        QCOMPARE(task.heldOut.anomalous, std::vector{67});
    }

    void otherwiseFitsAllThatAreNotKnownToBeAbusive()
    {
        const auto sellersFitted = [](std::vector<Label> sellers) {
            return tasksUnder({.sellers = std::move(sellers)}).front().training;
        };
        QCOMPARE(sellersFitted({}), between(0, 3));
        QCOMPARE(sellersFitted({{0, true, Part::Training}, {1, true, Part::HeldOut}}), between(1, 3));
        QCOMPARE(sellersFitted({{0, true}, {1, true}, {2, true}}), between(0, 3));
    }
};

const Suite<OcgnnTest> suite;

} // namespace ocgnn_test

#include "OcgnnTest.moc"
