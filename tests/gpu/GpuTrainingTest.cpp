// Whole trainings on the CUDA back end, and its failures, on the host emulator.

#include "core/base/Error.h"
#include "core/compute/cpu/CpuBackend.h"
#include "core/embed/Tsne.h"
#include "core/sample/Marketplace.h"
#include "core/training/SelfTest.h"
#include "core/training/Training.h"
#include "gpu/Cuda.h"
#include "tests/support/Suite.h"
#include "tests/support/Support.h"

#include <CudaEmulator.h>

namespace gpu_training_test {

using namespace lockstep;
using emulator::machine;

namespace {

/// Every fifth seller is labelled abusive and the rest honest, so that each part has both classes.
Project labelledProject(int reviews = 1500)
{
    Dataset dataset = generateMarketplace({.reviews = reviews}).dataset;
    dataset.labels.sellers.clear();
    for (int seller = 0; seller < dataset.log->count(Kind::Seller); ++seller)
        dataset.labels.sellers.push_back({seller, seller % 5 == 0, static_cast<Part>(seller % 3)});
    return {std::make_shared<const Dataset>(std::move(dataset))};
}

void train(Trainer& trainer, const std::string& model, int epochs, SettingValues settings = {})
{
    settings.insert({{"epochs", std::to_string(epochs)}, {"patience", "0"}});
    settings.merge(model == "cp" ? SettingValues{{"likelihood", "logistic"}, {"rank", "4"}}
                                 : SettingValues{{"layers", "16-8"}});
    trainer.train(findModel(model), findModel(model).settings({}, settings), 1);
}

/// As a share of the largest expected value. Infinite if the two cannot be compared.
float largestGap(const std::vector<float>& actual, const std::vector<float>& expected)
{
    if (actual.size() != expected.size() || expected.empty())
        return INFINITY;
    float gap = 0;
    float largest = 0;
    for (int index = 0; index < countOf(expected); ++index) {
        const float difference = std::abs(actual[index] - expected[index]);
        gap = std::isnan(difference) ? INFINITY : std::max(gap, difference);
        largest = std::max(largest, std::abs(expected[index]));
    }
    return gap / largest;
}

QString deviceErrorOf(const std::function<void()>& work)
{
    try {
        work();
    } catch (const DeviceError& error) {
        return error.what();
    }
    return {};
}

} // namespace

class GpuTrainingTest : public QObject {
    Q_OBJECT

    /// The machine's counts after a whole training.
    emulator::Machine countsOf(const std::string& model, int epochs, const SettingValues& settings = {})
    {
        machine() = {};
        const auto cuda = makeCudaBackend();
        Trainer trainer(m_project, *cuda, {});
        train(trainer, model, epochs, settings);
        return machine();
    }

    Project m_project = labelledProject();
    CpuBackend m_cpu;

private slots:
    void init() { machine() = {}; }

    void lossesAgreeWithTheCpuAndASeedRepeats()
    {
        const std::vector<ConformanceRow> rows = checkTraining(*makeCudaBackend(), m_cpu);
        QCOMPARE(rows.size(), 8U);
        for (const ConformanceRow& row : rows)
            QVERIFY2(row.error <= 1e-3, (row.operation + " " + std::to_string(row.error)).c_str());
    }

    void theOtherInferencesAgreeWithTheCpu_data()
    {
        QTest::addColumn<QString>("factors");
        QTest::addColumn<QString>("inference");
        QTest::newRow("sgd") << "memberships" << "sgd";
        QTest::newRow("gibbs") << "memberships" << "gibbs";
        QTest::newRow("gibbs, signed") << "signed" << "gibbs";
    }

    void theOtherInferencesAgreeWithTheCpu()
    {
        QFETCH(const QString, factors);
        QFETCH(const QString, inference);
        constexpr int epochs = 4;
        const Project project = labelledProject(500);
        const auto runOn = [&](Backend& backend) {
            Trainer trainer(project, backend, {});
            train(trainer, "cp", epochs,
                  {{"inference", inference.toStdString()},
                   {"factors", factors.toStdString()},
                   {"zeros", "uniform"},
                   {"factor_scale", "1"},
                   {"learning_rate", "0.005"}});
            return trainer.project().run(1);
        };
        const Run actual = runOn(*makeCudaBackend());
        const Run expected = runOn(m_cpu);

        const std::vector<float> loss = expected.history.series("loss");
        QCOMPARE(countOf(loss), epochs);
        QCOMPARE_LT(loss.back(), std::numbers::ln2 - 0.01);
        QCOMPARE(actual.device, "cuda");
        QCOMPARE_LT(largestGap(actual.history.series("loss"), loss), 1e-4F);
        for (const Kind kind : allKinds)
            QCOMPARE_LT(largestGap(actual.scores[kind], expected.scores[kind]), 1e-3F);
    }

    void theOtherNetworksAgreeWithTheCpu_data()
    {
        QTest::addColumn<SettingValues>("settings");
        QTest::newRow("oc-gat") << SettingValues{{"heads", "2"}, {"dropout", "0.3"}};
        QTest::newRow("oc-sage") << SettingValues{{"dropout", "0.3"}};
        QTest::newRow("oc-anchored") << SettingValues{{"hops", "3"}};
        QTest::newRow("ae") << SettingValues();
        QTest::newRow("dominant") << SettingValues();
    }

    void theOtherNetworksAgreeWithTheCpu()
    {
        QFETCH(const SettingValues, settings);
        constexpr int epochs = 4;
        const Project project = labelledProject(500);
        const auto runOn = [&](Backend& backend) {
            Trainer trainer(project, backend, {});
            train(trainer, QTest::currentDataTag(), epochs, settings);
            return trainer.project().run(1);
        };
        const Run actual = runOn(*makeCudaBackend());
        const Run expected = runOn(m_cpu);

        const std::vector<float> loss = expected.history.series("loss");
        QCOMPARE(countOf(loss), epochs);
        QCOMPARE_LT(loss.back(), loss.front());
        QCOMPARE(actual.device, "cuda");
        QCOMPARE_LT(largestGap(actual.history.series("loss"), loss), 1e-3F);
        QCOMPARE_LT(largestGap(actual.nodeScores(), expected.nodeScores()), 1e-2F);
    }

    void theMapKeepsClustersApart()
    {
        constexpr int count = 90;
        RandomStream random{RandomKey(1)};
        Matrix points(count, 3);
        for (int point = 0; point < count; ++point)
            for (int axis = 0; axis < 3; ++axis)
                points(point, axis) = random.uniform(0, 1) + (point % 3 == axis ? 4.0F : 0.0F);
        const Matrix map = tsne(*makeCudaBackend(), points, {},
                                {.perplexity = 8, .exaggeratedSteps = 40, .steps = 60}, RandomKey(2), {})
                               .positions;
        for (int point = 0; point < count; ++point) {
            const auto distanceTo = [&](int other) {
                return other == point
                           ? INFINITY
                           : std::hypot(map(point, 0) - map(other, 0), map(point, 1) - map(other, 1));
            };
            QCOMPARE(std::ranges::min(indicesUpTo(count), {}, distanceTo) % 3, point % 3);
        }
    }

    void anEpochAllocatesNothingAndBringsBackOnlyItsRecord_data()
    {
        QTest::addColumn<int>("waits");
        // Only the wait for the record has an epoch's work before it.
        QTest::newRow("oc-gcn") << 2; // the epoch's number goes up
        QTest::newRow("oc-gat") << 2;
        QTest::newRow("oc-sage") << 2;
        QTest::newRow("oc-anchored") << 2;
        QTest::newRow("cp") << 3; // the weights come back, and their prior goes up
    }

    void anEpochAllocatesNothingAndBringsBackOnlyItsRecord()
    {
        QFETCH(const int, waits);
        const emulator::Machine shorter = countsOf(QTest::currentDataTag(), 2);
        const emulator::Machine longer = countsOf(QTest::currentDataTag(), 3);
        QCOMPARE(longer.allocations, shorter.allocations);
        QCOMPARE(longer.waits - shorter.waits, waits);
        QCOMPARE_LE(longer.bytesDownloaded - shorter.bytesDownloaded, 256U);
    }

    void anOcgnnEpochIsOneGraph()
    {
        // With the epoch's number going up, the record coming back, and two layers being kept.
        QCOMPARE(countsOf("oc-gcn", 4).launches - countsOf("oc-gcn", 3).launches, 5);
    }

    void memoryIsEstimatedBeforeARun_data()
    {
        QTest::addColumn<QString>("setting");
        QTest::addColumn<QString>("value");
        QTest::newRow("oc-gcn") << "layers" << "64-32";
        QTest::newRow("oc-gat") << "layers" << "16-8";
        QTest::newRow("oc-sage") << "layers" << "64-32";
        QTest::newRow("cp") << "rank" << "12";
    }

    void memoryIsEstimatedBeforeARun()
    {
        QFETCH(const QString, setting);
        QFETCH(const QString, value);
        const SettingValues settings{{setting.toStdString(), value.toStdString()}};
        const std::size_t peak = countsOf(QTest::currentDataTag(), 1, settings).mostUsed;

        const auto cuda = makeCudaBackend();
        const std::size_t idle = machine().used;
        Trainer trainer(m_project, *cuda, {});
        machine().memory = peak - 1;
        machine().launches = 0;
        VERIFY_CONTAINS(deviceErrorOf([&] { train(trainer, QTest::currentDataTag(), 1, settings); }),
                        "needs about");
        QCOMPARE(machine().launches, 0);
        machine().memory = idle + 2 * (peak - idle);
        QCOMPARE(deviceErrorOf([&] { train(trainer, QTest::currentDataTag(), 1, settings); }), "");

        QCOMPARE_GT(machine().used, idle);
        cuda->requireMemory(machine().memory - idle, "The next run"); // the last one's scratch does not count
    }

    void theMemoryForBatchesIsTheCards()
    {
        machine().memory = 3'000'000'000;
        QCOMPARE(makeCudaBackend()->memorySize(), 3'000'000'000U);
    }

    void aFaultAtAnyPointEndsTheRunCleanly()
    {
        const int launches = countsOf("oc-gcn", 3).launches;
        for (int failing = 0; failing < launches; failing += 7) {
            machine() = {.launchesUntilFailure = failing};
            {
                const auto cuda = makeCudaBackend();
                Trainer trainer(m_project, *cuda, {});
                VERIFY_CONTAINS(deviceErrorOf([&] { train(trainer, "oc-gcn", 3); }), "failed");
                QVERIFY(trainer.project().runs.empty());
            }
            QCOMPARE(machine().used, 0U);
        }
    }

    void withAFallbackTheWorkGoesOnAndSaysSo()
    {
        const auto cuda = makeCudaBackend();
        QStringList notices;
        Trainer trainer(m_project,
                        {*cuda, &m_cpu, [&](const std::string& failure) { notices.append(failure.c_str()); }},
                        {});
        train(trainer, "oc-gcn", 2);
        machine().memory = machine().used; // as if another program took the rest
        trainer.drawMap(1);
        train(trainer, "oc-gcn", 2);

        QCOMPARE(notices.size(), 1);
        VERIFY_CONTAINS(notices[0], "ran out of memory");
        QCOMPARE(trainer.project().run(1).device, "cuda");
        QCOMPARE(trainer.project().run(1).map.rows, m_project.log().nodeCount());
        QCOMPARE(trainer.project().run(2).device, "cpu");
        QCOMPARE(trainer.project().run(2).history.epochs(), 2);
    }

    void anUnusableMachineSaysWhy()
    {
        QVERIFY(probeCuda().isUsable());
        for (const auto& [broken, cause] :
             {std::pair{emulator::Machine{.driverVersion = 0}, "No NVIDIA driver"},
              {{.driverVersion = 12040}, "driver is too old: it runs CUDA 12.4"},
              {{.cards = 0}, "offers no GPU"},
              {{.capability = 61}, "compute capability is 6.1"}}) {
            machine() = broken;
            QCOMPARE(probeCuda().hasDriver, broken.driverVersion > 0);
            VERIFY_CONTAINS(deviceErrorOf(makeCudaBackend), cause);
        }
    }
};

const Suite<GpuTrainingTest> suite;

} // namespace gpu_training_test

#include "GpuTrainingTest.moc"
