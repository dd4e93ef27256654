#include "core/training/Experiment.h"
#include "../analysis/Projects.h"
#include "core/sample/Marketplace.h"
#include "core/training/ImportedRun.h"
#include "core/training/RunMeasures.h"
#include "tests/support/Graphs.h"
#include "tests/support/Suite.h"
#include "tests/support/Support.h"

namespace experiment_test {

using namespace lockstep;

namespace {

struct Bench {
    CpuBackend backend;
    Project project = projectOf(plantedDataset());
    int saves = 0;

    /// Asks to stop during the run of this place in the plan, if one is given.
    std::vector<int> carry(const Experiment& experiment, const std::string& stopAt = "never")
    {
        std::stop_source stop;
        const auto listener = [&](const std::string& stage, double fraction) {
            if (stage.find(stopAt) != std::string::npos && fraction > 0.4)
                stop.request_stop();
        };
        Trainer trainer(project, backend, {{listener, stop.get_token()}});
        return carryOut(experiment, trainer, [this](const Project& after) {
            ++saves;
            project = after;
            return after.runs.back()->id;
        });
    }

    QString errorOf(const Experiment& experiment)
    {
        return inputErrorOf([&] { carry(experiment); });
    }
};

Experiment shapes()
{
    return {"oc-gcn", "", {{"epochs", "4"}}, {{"depth", {"1", "2"}}, {"width", {"4", "8"}}}, 1, 2};
}

Run withSeries(const std::string& metric, const std::function<double(int)>& valueAt)
{
    Run run{.settings = {{"improvement", "auc"}}, .summary = {Ending::Completed, 200}};
    for (int epoch = 1; epoch <= 200; ++epoch)
        run.history.append({{metric, valueAt(epoch)}});
    return run;
}

QString warningsFor(const Run& run)
{
    return QString::fromStdString(join(warningsOf(run), " "));
}

} // namespace

class ExperimentTest : public QObject {
    Q_OBJECT

private slots:
    void aSweepGoesOnWhereItWasStopped()
    {
        Bench whole;
        QCOMPARE(whole.carry(shapes()), between(1, 9));
        Bench broken;
        QCOMPARE(broken.carry(shapes(), "(4 of 8)"), between(1, 4));
        QCOMPARE(broken.carry(shapes()), between(1, 9));
        QCOMPARE(broken.saves, 8);
        for (const auto& run : whole.project.runs) {
            QCOMPARE(broken.project.run(run->id).graphScores, run->graphScores);
            QVERIFY(run->weights.empty());
        }
        const std::vector<const Run*> sweep = sweepOf(whole.project, whole.project.run(3));
        QCOMPARE(sweep.size(), 8U);
        QCOMPARE(groupedRepeats(sweep).size(), 4U);
        QCOMPARE(differingSettings(sweep), (std::vector<std::string>{"depth", "width"}));
    }

    void aBadSweepIsRefusedBeforeItsFirstRun()
    {
        Bench bench;
        Experiment experiment = shapes();
        experiment.grid.back().values.emplace_back("wide");
        VERIFY_CONTAINS(bench.errorOf(experiment), "width");
        experiment = shapes();
        experiment.settings["depth"] = "1";
        VERIFY_CONTAINS(bench.errorOf(experiment), "twice");
        VERIFY_CONTAINS(bench.errorOf({"cp"}), "review log");
        QCOMPARE(bench.saves, 0);
    }

    void runsOfOneSeedShareTheirSplit()
    {
        Bench bench;
        bench.carry({.model = "pca", .seeds = 2});
        bench.carry({.model = "iforest"});
        bench.carry({.model = "iforest", .seed = 5, .options = {.splitSeed = 2}});
        QVERIFY(bench.project.run(1).split == bench.project.run(3).split);
        QVERIFY(bench.project.run(2).split == bench.project.run(4).split);
        QVERIFY(bench.project.run(1).split.labels != bench.project.run(2).split.labels);
    }

    void aRunKnowsTheShortestCommandThatRepeatsIt()
    {
        Bench bench;
        bench.carry({"oc-gat", "paper", {{"epochs", "3"}}, {}, 4, 1, {.splitSeed = 2}});
        const Experiment again = experimentOf(bench.project.run(1));
        QCOMPARE(commandLineOf(again, "it's.lockstep"),
                 "lockstep train 'it'\\''s.lockstep' --model oc-gat --preset paper --set epochs=3 --seed 4 "
                 "--split random --split-seed 2");
        bench.carry(again);
        QCOMPARE(bench.project.run(2).graphScores, bench.project.run(1).graphScores);
    }

    void aStoppedRunGoesOnFromItsWeights()
    {
        Bench bench;
        bench.carry({"oc-gcn", "", {{"epochs", "20"}, {"patience", "0"}}}, "Training");
        const Run first = bench.project.run(1);
        QCOMPARE(first.summary.ending, Ending::Stopped);
        bench.carry(continuationOf(first));
        const Run second = bench.project.run(2);
        QCOMPARE(second.history.epochs(), 20);
        QVERIFY(rowsOf(second.history.values, indicesUpTo(first.history.epochs())) == first.history.values);
        QVERIFY(second.snapshots.front().embedding == first.snapshots.back().embedding);
        QVERIFY(second.weights.at("centre_nodes") == first.weights.at("centre_nodes"));

        const auto errorAfter = [&](const std::function<void(Experiment&)>& change) {
            Experiment next = continuationOf(first);
            change(next);
            return bench.errorOf(next);
        };
        VERIFY_CONTAINS(errorAfter([](Experiment& next) { next.seed = 2; }), "trained on");
        VERIFY_CONTAINS(errorAfter([](Experiment& next) { next.settings["layers"] = "8"; }), "do not fit");
        VERIFY_CONTAINS(errorAfter([](Experiment& next) { next.settings["layers"] = "64"; }), "do not fit");
        VERIFY_CONTAINS(errorAfter([](Experiment& next) { next.settings["epochs"] = "2"; }),
                        "Set epochs higher");
        VERIFY_CONTAINS(errorAfter([](Experiment& next) { next.model = "oc-sage"; }), "no weights");
    }

    void exportedScoresComeBackWithTheSameMeasures()
    {
        Bench bench;
        bench.carry({.model = "pca"});
        const Scratch scratch;
        writeTable(makeTable(bench.project, "nodes", 1), scratch.path("theirs.csv"));
        const Run run = importedRun(bench.project, {.scores = scratch.path("theirs.csv")}, {}, 1);
        QCOMPARE(run.name, "theirs");
        QVERIFY(run.testAuc.has_value());
        QCOMPARE(run.testAuc, bench.project.run(1).testAuc);

        const ImportOptions few{.scores = scratch.write("few.csv", "id,score\nn1,2\nn100,1\n")};
        VERIFY_CONTAINS(inputErrorOf([&] { importedRun(bench.project, few, {}, 1); }), "has no score for");
    }

    void warnsOfCollapse()
    {
        VERIFY_CONTAINS(
            warningsFor(withSeries("distance_p99_sellers", [](int epoch) { return std::exp(-0.1 * epoch); })),
            "of the sellers has collapsed");
        QCOMPARE(warningsFor(withSeries("distance_p99_sellers", [](int epoch) { return 1.0 / epoch; })), "");
    }

    void warnsOfAnOldPeakUnlessThatStateWasKept()
    {
        const auto hill = [](int epoch) { return 0.9 - 0.001 * std::abs(epoch - 20); };
        Run run = withSeries("validation_auc_nodes", hill);
        VERIFY_CONTAINS(warningsFor(run), "0.900 at epoch 20");
        run.summary.keptEpoch = 20;
        QCOMPARE(warningsFor(run), "");
        QCOMPARE(warningsFor(withSeries("held_out_auc_nodes", hill)), "");
    }

    void warnsOfUnitsThatTrainingKilled()
    {
        Bench bench;
        for (const char* rate : {"0.001", "1"})
            bench.carry({"oc-sage", "", {{"epochs", "30"}, {"patience", "0"}, {"learning_rate", rate}}});
        QCOMPARE(warningsFor(bench.project.run(1)), "");
        VERIFY_CONTAINS(warningsFor(bench.project.run(2)), "of the 64 ReLU units are dead");
    }

    void aSweepTrainsAgainAfterTheLabelsChange()
    {
        for (const char* split : {"random", "ring", "ids"}) {
            Bench bench{.project = projectOf(generateMarketplace({.reviews = 3000}).dataset)};
            const Experiment sweep{.model = "pca", .grid = {{"components", {"1", "2"}}}, .options = {split}};
            bench.carry(sweep);
            QCOMPARE(bench.carry(sweep), between(1, 3));
            Dataset changed = *bench.project.dataset;
            changed.labels.sellers.pop_back();
            bench.project.dataset = std::make_shared<const Dataset>(std::move(changed));
            QCOMPARE(bench.carry(sweep), between(3, 5));
        }
    }

    void onlyARunThatThisVersionKnowsCanBeRepeated()
    {
        QVERIFY(canRepeat({.model = "pca", .settings = {{"components", "2"}}}));
        QVERIFY(!canRepeat({.model = "pca", .settings = {{"whitening", "yes"}}}));
        QVERIFY(!canRepeat({.model = "of-a-later-version"}));
        QVERIFY(!canRepeat({.model = importedModel}));
    }
};

const Suite<ExperimentTest> suite;

} // namespace experiment_test

#include "ExperimentTest.moc"
