// The protocols, the measures, and the models that are made for real anomalies.

#include "../analysis/Projects.h"
#include "core/sample/Marketplace.h"
#include "core/training/Experiment.h"
#include "core/training/RunMeasures.h"
#include "core/training/SavedModel.h"
#include "tests/support/Graphs.h"
#include "tests/support/Suite.h"
#include "tests/support/Support.h"

#include <rapidcheck.h>

namespace protocols_test {

using namespace lockstep;

namespace {

/// Six communities whose members share their first six features, beside four of noise. Every 20th node has
/// the features of the next community, so it is ordinary in all but its place.
Dataset misfits(std::uint64_t seed = 1, int nodes = 600)
{
    RandomStream random{RandomKey(seed)};
    ImportedGraph graph;
    graph.features = Matrix(nodes, 10);
    graph.classNames = {"plain", "odd"};
    graph.normalClass = 0;
    const int size = nodes / 6;
    for (int node = 0; node < nodes; ++node) {
        graph.ids.push_back(std::to_string(node));
        graph.classes.push_back(node % 20 == 0 ? 1 : 0);
        for (int column = 0; column < 10; ++column)
            graph.features(node, column) = static_cast<float>(random.normal() * (column < 6 ? 0.1 : 1));
        graph.features(node, (node / size + graph.classes.back()) % 6) += 1;
        for (int link = 0; link < 4; ++link)
            if (const int other = node / size * size + random.below(size); other != node)
                graph.edges.emplace_back(std::minmax(node, other));
    }
    sortUnique(graph.edges);
    return {.source = {.name = "misfits"}, .graph = std::make_shared<const ImportedGraph>(std::move(graph))};
}

Project trained(const Dataset& dataset, const std::string& name, const std::string& protocol,
                const SettingValues& settings = {})
{
    CpuBackend backend;
    Trainer trainer(projectOf(dataset), backend, {});
    trainer.train(findModel(name), findModel(name).settings({}, settings), 1, {protocol});
    return trainer.project();
}

double aucOf(const Dataset& dataset, const std::string& name, const std::string& protocol,
             const SettingValues& settings = {})
{
    return trained(dataset, name, protocol, settings).run(1).testAuc.value_or(NAN);
}

Project swept(const Dataset& dataset, const Experiment& experiment)
{
    CpuBackend backend;
    Trainer trainer(projectOf(dataset), backend, {});
    carryOut(experiment, trainer, [](const Project& after) { return after.runs.back()->id; });
    return trainer.project();
}

QString warningsAfter(const Experiment& experiment)
{
    return QString::fromStdString(join(idleSettingsOf(swept(misfits(), experiment).run(1)), " "));
}

/// The normal and the anomalous nodes of a part.
std::pair<int, int> sizesOf(const Split& split, Part part)
{
    const std::vector<Label> labels = labelsIn(split.labels, {part});
    return {countOf(labels) - countAbusive(labels), countAbusive(labels)};
}

} // namespace

class ProtocolsTest : public QObject {
    Q_OBJECT

private slots:
    void eachProtocolShowsWhatItPromises()
    {
        QVERIFY(rc::check([dataset = plantedDataset(250, 50)](std::uint64_t seed) {
            using Sizes = std::pair<int, int>;
            RC_ASSERT(sizesOf(makeSplit(dataset, "unsupervised", seed), Part::HeldOut) == Sizes(200, 50));
            const Split few = makeSplit(dataset, "few-normals", seed);
            RC_ASSERT(sizesOf(few, Part::Training) == Sizes(30, 0));
            RC_ASSERT(sizesOf(few, Part::HeldOut) == Sizes(170, 50));
            const Split all = makeSplit(dataset, "supervised", seed);
            RC_ASSERT(sizesOf(all, Part::Training) == Sizes(80, 20));
            RC_ASSERT(sizesOf(all, Part::Validation) == Sizes(40, 10));
            RC_ASSERT(makeSplit(dataset, all.method, seed) == all);
        }));
        VERIFY_CONTAINS(inputErrorOf([] { splitMethodOf("few-normals", "time"); }), "Leave out --split");
    }

    void aRunsCommandNamesItsProtocol()
    {
        const Project project = trained(misfits(), "degree", "supervised");
        QCOMPARE(commandLineOf(experimentOf(project.run(1)), "p"),
                 "lockstep train p --model degree --seed 1 --protocol supervised --split random");
    }

    void noLabelMovesAnUnsupervisedScore()
    {
        Dataset blind = misfits(1, 120);
        ImportedGraph graph = *blind.graph;
        graph.classes.clear();
        blind.graph = std::make_shared<const ImportedGraph>(graph);
        for (const Model& model : filtered(allModels(), [](const Model& one) {
                 return one.takesGraphs && one.name != learningModel;
             })) {
            const SettingValues quick = model.settings({}, {}).values().contains("epochs")
                                            ? SettingValues{{"epochs", "8"}}
                                            : SettingValues();
            QVERIFY2(trained(misfits(1, 120), model.name, "unsupervised", quick).run(1).graphScores ==
                         trained(blind, model.name, "", quick).run(1).graphScores,
                     model.name.c_str());
        }
    }

    void randomScoresGetTheTrueShareOfAnomalies()
    {
        const Dataset dataset = misfits(1, 12'000);
        for (const char* protocol : {"", "few-normals", "supervised"}) {
            Run run{.split = makeSplit(dataset, protocol, 1), .graphScores = std::vector<float>(12'000)};
            std::ranges::generate(run.graphScores, [random = RandomStream(RandomKey(2))]() mutable {
                return random.uniform(0, 1);
            });
            const TestMeasures measures = testMeasuresOf(dataset, run).value();
            QCOMPARE_LT(std::abs(measures.chance - 0.05), 1e-3);
            QCOMPARE_LT(std::abs(measures.averagePrecision - 0.05), 0.012);
            QCOMPARE_LT(std::abs(measures.recallAtK - 0.05), 0.03);
        }
    }

    void contrastFindsWhatSmoothingHidesAndTrainingHelps()
    {
        const double contrast = aucOf(misfits(), contrastModel, "unsupervised");
        QCOMPARE_GT(contrast, 0.98);
        QCOMPARE_GT(contrast, aucOf(misfits(), contrastModel, "unsupervised", {{"epochs", "0"}}));
        QCOMPARE_GT(aucOf(misfits(), contrastModel, "few-normals"), 0.98);
        QCOMPARE_GT(aucOf(misfits(), "tam", "unsupervised"), 0.8);
        QCOMPARE_LT(aucOf(misfits(), "iforest", "unsupervised"), 0.7);
    }

    void knownNormalsRevealAnomaliesThatAreLikeTheirNeighbours()
    {
        const Dataset flock = plantedDataset(2000, 600);
        QCOMPARE_LT(aucOf(flock, contrastModel, "unsupervised"), 0.7);
        QCOMPARE_GT(aucOf(flock, contrastModel, "few-normals"), 0.95);
        QCOMPARE_GT(aucOf(flock, "label-propagation", "few-normals"), 0.95);
    }

    void ggadLearnsToTellItsOutliers()
    {
        const std::vector<float> losses =
            trained(misfits(), "ggad", "few-normals").run(1).history.series("loss");
        QCOMPARE_LT(losses.back(), losses.front() / 2);
    }

    void treesLearnOnAGraph()
    {
        QCOMPARE(defaultModelFor(misfits(), "supervised"), learningModel);
        QCOMPARE_GT(aucOf(misfits(), learningModel, "supervised"), 0.95);
        VERIFY_CONTAINS(inputErrorOf([] { trained(misfits(), learningModel, "few-normals"); }),
                        "--protocol supervised");
    }

    void aSweepIsJudgedOnValidation()
    {
        const Project project =
            swept(misfits(), {.model = contrastModel, .grid = {{"width", {"1", "10", "2"}}}});
        QCOMPARE(bestOnValidation(*project.dataset, project.allRuns()).at(0)->settings.at("width"), "10");
        const Project blind =
            swept(misfits(),
                  {.model = contrastModel, .grid = {{"width", {"1", "10"}}}, .options = {"unsupervised"}});
        QVERIFY(bestOnValidation(*blind.dataset, blind.allRuns()).empty());
    }

    void aSweepOverAChoiceKeepsTheRunsWhoseDefaultsFollowFromIt()
    {
        const Project project = swept(
            generateMarketplace({.reviews = 200}).dataset,
            {.model = "cp", .settings = {{"rank", "2"}}, .grid = {{"inference", {"natural", "gibbs"}}}});
        QCOMPARE(project.run(1).settings.at("likelihood"), "logistic");
        QCOMPARE(sweepOf(project, project.run(1)).size(), 2U);
        QCOMPARE(sweepOf(project, project.run(2)).size(), 2U);
    }

    void aSettingWithoutEffectIsPointedOut()
    {
        QCOMPARE(warningsAfter({"oc-gcn", "", {{"width", "8"}, {"epochs", "2"}}}),
                 "The setting width has no effect, since depth is 0.");
        QCOMPARE(warningsAfter({"oc-gcn", "", {{"width", "8"}, {"depth", "1"}, {"epochs", "2"}}}), "");
        QCOMPARE(warningsAfter({"oc-gcn", "paper", {{"epochs", "2"}}}), "");
        VERIFY_CONTAINS(warningsAfter({"oc-anchored", "", {{"epochs", "2"}}, {{"beta", {"0.1", "0.2"}}}}),
                        "moves only the radius");
        VERIFY_CONTAINS(warningsAfter({"pca", "", {{"walks", "3"}}}), "since input is raw");
        VERIFY_CONTAINS(warningsAfter({.model = "oc-gcn",
                                       .settings = {{"patience", "7"}, {"epochs", "2"}},
                                       .options = {"unsupervised"}}),
                        "no validation labels");
    }

    void aSavedModelGivesItsOwnDataTheSameScores()
    {
        CpuBackend backend;
        for (const Dataset& dataset : {plantedDataset(), generateMarketplace({.reviews = 600}).dataset}) {
            for (const Model& model :
                 filtered(allModels(), [](const Model& one) { return one.embedder != nullptr; })) {
                const Project project = trained(dataset, model.name, "", {{"epochs", "4"}});
                const std::vector<float> scores = project.run(1).nodeScores();
                const std::vector<float> again = appliedRun(project, project, 1, backend, {}).nodeScores();
                QVERIFY2(squaredDistance(scores, again) <= 1e-6 * dotProduct(scores, scores),
                         model.name.c_str());
            }
        }
    }

    void aSavedModelFindsNewAnomaliesAndRefusesOtherFeatures()
    {
        CpuBackend backend;
        const Project source = trained(misfits(), contrastModel, "unsupervised");
        const Run run = appliedRun(projectOf(misfits(2, 300)), source, 1, backend, {});
        QCOMPARE_GT(run.testAuc.value_or(0), 0.97);
        QCOMPARE_LT(
            std::abs(std::ranges::count_if(run.graphScores, [](float score) { return score > 0; }) - 30), 15);
        const Project log = projectOf(generateMarketplace({.reviews = 100}).dataset);
        VERIFY_CONTAINS(inputErrorOf([&] { appliedRun(log, source, 1, backend, {}); }), "trained on a graph");
        VERIFY_CONTAINS(
            inputErrorOf([&] { appliedRun(source, trained(misfits(), "degree", ""), 1, backend, {}); }),
            "has no model to apply");
    }

    void aNodesDistanceIsTracedToItsOddFeature()
    {
        CpuBackend backend;
        const Project project = trained(misfits(), contrastModel, "unsupervised");
        ModelInputs inputs(project.dataset);
        const Attribution misfit = attribute(backend, inputs, project.run(1), 220, {});
        QCOMPARE_GT(misfit.distance, misfit.radius);
        QVERIFY(misfit.features.at(0).index == 2 ||
                misfit.features.at(0).index == 3); // its community's, and the one that it has
        for (const Attribution::Cause& cause : misfit.neighbours)
            QCOMPARE(std::ranges::count(project.dataset->graph->edges,
                                        std::pair<int, int>(std::minmax(220, cause.index))),
                     1);
    }
};

const Suite<ProtocolsTest> suite;

} // namespace protocols_test

#include "ProtocolsTest.moc"
