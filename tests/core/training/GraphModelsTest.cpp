#include "../analysis/Projects.h"
#include "core/embed/Tsne.h"
#include "core/sample/Marketplace.h"
#include "core/session/Import.h"
#include "core/training/Playback.h"
#include "tests/support/Graphs.h"
#include "tests/support/Suite.h"
#include "tests/support/Support.h"

namespace graph_models_test {

using namespace lockstep;

namespace {

Project trained(const Dataset& dataset, const std::string& name, const SettingValues& settings = {})
{
    CpuBackend backend;
    Trainer trainer(projectOf(dataset), backend, {});
    trainer.train(findModel(name), findModel(name).settings({}, settings), 1);
    return trainer.project();
}

SettingValues quickFor(const Model& model)
{
    return model.isNetwork && model.name != contrastModel
               ? SettingValues{{"epochs", "40"}, {"layers", "16-8"}, {"learning_rate", "0.01"}}
               : SettingValues();
}

Dataset changed(Dataset dataset, const std::function<void(ImportedGraph&)>& change)
{
    ImportedGraph graph = *dataset.graph;
    change(graph);
    dataset.graph = std::make_shared<const ImportedGraph>(std::move(graph));
    return dataset;
}

} // namespace

class GraphModelsTest : public QObject {
    Q_OBJECT

private slots:
    void batchesAreSizedByTheDevicesMemory()
    {
        struct SmallDevice : CpuBackend {
            std::size_t memorySize() const override { return 100'000; }
        };
        const Project large{
            std::make_shared<const Dataset>(generateMarketplace({.reviews = 40'000}).dataset)};
        const auto batchOn = [&](Backend& backend) {
            const Model& model = findModel("oc-gcn");
            return Trainer(large, backend, {})
                .train(model, model.settings({}, {{"epochs", "1"}, {"layers", "2"}}), 1)
                .settings.at("batch");
        };
        CpuBackend host;
        SmallDevice card;
        QCOMPARE(batchOn(host), "0");
        QCOMPARE(batchOn(card), "10000");
    }

    void snapshotsOfAWideEmbeddingAreFewer()
    {
        const auto snapshotsAt = [](const char* width) {
            return trained(plantedDataset(), "oc-anchored", {{"layers", width}, {"epochs", "40"}})
                .run(1)
                .snapshots.size();
        };
        QCOMPARE(snapshotsAt("64"), 9U);
        QCOMPARE_LE(snapshotsAt("4000"), 3U);
    }

    void aGraphLargerThanTheBatchIsSampled()
    {
        const Run whole = trained(plantedDataset(2000, 600), "oc-anchored").run(1);
        const Run sampled = trained(plantedDataset(2000, 600), "oc-anchored", {{"batch", "600"}}).run(1);
        QVERIFY(sampled.graphScores != whole.graphScores);
        QCOMPARE_GT(sampled.testAuc.value_or(0), whole.testAuc.value_or(1) - 0.02);
        QCOMPARE(countOf(sampled.watched), sampled.snapshots.back().embedding.rows);
    }

    void eachModelLearnsFromNoHeldOutLabel()
    {
        Dataset dataset = plantedDataset();
        for (const Label& label : makeSplit(dataset, "random", 1).labels)
            dataset.fixedParts[label.entity] = label.part;
        const Dataset flipped = changed(dataset, [&](ImportedGraph& graph) {
            for (const auto& [node, part] : dataset.fixedParts)
                graph.classes[node] ^= part == Part::HeldOut ? 1 : 0;
        });
        for (const Model& model : filtered(allModels(), std::mem_fn(&Model::takesGraphs))) {
            const Run run = trained(dataset, model.name, quickFor(model)).run(1);
            const Run other = trained(flipped, model.name, quickFor(model)).run(1);
            QVERIFY2(run.graphScores == other.graphScores, model.name.c_str());
            QCOMPARE(run.testAuc.value_or(0) + other.testAuc.value_or(0), 1.0);
            // A forest cannot cut a column that never varies in training, and GAE only rebuilds links. The
            // others look
            // for anomalies that differ from their neighbours, or learn nothing.
            if (!std::set<std::string>{"iforest", "gae", "tam", "ggad", "degree", "untrained"}.contains(
                    model.name))
                QVERIFY2(run.testAuc > 0.75,
                         qPrintable(QString("%1: %2").arg(model.name.c_str()).arg(run.testAuc.value_or(0))));
        }
    }

    void eachModelCopesWithoutEdgesLabelsOrVariety()
    {
        const Dataset bare = changed(plantedDataset(5, 2), [](ImportedGraph& graph) {
            graph = {{.features = Matrix(5, 1)}, graph.ids};
        });
        for (const Model& model : filtered(allModels(), [](const Model& one) {
                 return one.takesGraphs && one.name != learningModel;
             })) {
            const std::vector<float> scores = trained(bare, model.name, quickFor(model)).run(1).graphScores;
            QVERIFY2(countOf(filtered(scores, [](float score) { return std::isfinite(score); })) == 5,
                     model.name.c_str());
        }
    }

    /// A collapse lowers the loss, so a rule that also accepts a lower loss would keep it.
    void theAuthorsPresetKeepsItsBestState()
    {
        CpuBackend backend;
        Trainer trainer(projectOf(plantedDataset()), backend, {});
        const Model& model = findModel("oc-sage");
        const Run& run = trainer.train(
            model, model.settings("authors", {{"epochs", "150"}, {"layers", "16-8"}, {"learning_rate", "1"}}),
            1);
        const std::vector<float> aucs = run.history.series("validation_auc_nodes");
        QCOMPARE_LT(aucs.back(), std::ranges::max(aucs));
        QCOMPARE(aucs.at(run.summary.keptEpoch - 1), std::ranges::max(aucs));
    }

    void deepWalkSeesTheLinksAndNotTheFeatures()
    {
        const Dataset blank =
            changed(plantedDataset(), [](ImportedGraph& graph) { graph.features = Matrix(200, 3); });
        const auto aucOn = [&](const char* input) {
            return trained(blank, "pca", {{"input", input}, {"components", "8"}, {"walk_dimensions", "32"}})
                .run(1)
                .testAuc.value_or(0);
        };
        QCOMPARE(aucOn("raw"), 0.5);
        QCOMPARE_GT(aucOn("deepwalk"), 0.8);
        QCOMPARE_GT(aucOn("both"), 0.8);
    }

    void aLogsGraphAndSplitCanBeImportedAgain()
    {
        const Dataset log = generateMarketplace({.reviews = 2000, .seed = 2}).dataset;
        const Project project = trained(log, "pca");
        const Scratch scratch;
        for (const std::string table : {"features", "edges", "split"})
            writeTable(makeTable(project, table), scratch.path(table + ".csv"));
        const Dataset back =
            readInput({scratch.path("features.csv")},
                      {.edges = scratch.path("edges.csv"), .split = scratch.path("split.csv")}, {});
        ModelInputs inputs(project.dataset);
        QVERIFY(back.graph->features == inputs.graph().features);
        QCOMPARE(normalisedAdjacency(*back.graph).columns, normalisedAdjacency(inputs.graph()).columns);
        QCOMPARE(makeSplit(back, "", 1).labels.size(), project.run(1).split.labels.size());
        for (const Label& label : project.run(1).split.labels)
            QCOMPARE(back.fixedParts.at(label.entity), label.part);
    }

    void aFrameStaysNearTheOneBefore()
    {
        const Project project = trained(plantedDataset(), "oc-anchored", {{"epochs", "10"}});
        const Run& run = project.run(1);
        QCOMPARE(frameEpochsOf(run), (std::vector{Frame::rawFeatures, 0, 5, 10}));
        CpuBackend backend;
        ModelInputs inputs(project.dataset);
        Frame before = frameOf(backend, inputs, run, 5, nullptr, {});
        for (float& coordinate :
             before.map.values) // turned round, so that a fresh map is not like it by chance
            coordinate = -coordinate;
        const auto movement = [&](const Frame* start) {
            const Matrix map = frameOf(backend, inputs, run, 10, start, {}).map;
            return std::transform_reduce(map.values.begin(), map.values.end(), before.map.values.begin(), 0.0,
                                         std::plus(), [](float a, float b) { return std::abs(a - b); });
        };
        QCOMPARE_LT(movement(&before), movement(nullptr) / 8);
    }

    void theSphereShowsTrueDistances()
    {
        const Run run = trained(plantedDataset(), "oc-gcn", {{"epochs", "10"}}).run(1);
        const Snapshot& kept = *std::ranges::find(run.snapshots, run.summary.keptEpoch, &Snapshot::epoch);
        const Matrix placed = aroundCentre(kept.embedding, kept.centres.row(0),
                                           leadingDirections(run.snapshots.front().embedding, RandomKey()));
        for (const int node : run.watched) {
            const double distance = std::sqrt(run.graphScores[node] + std::pow(kept.radii.front(), 2));
            QCOMPARE_LT(std::abs(std::hypot(placed(node, 0), placed(node, 1)) / distance - 1), 1e-3);
        }
    }

    void findsTheNearestAndTheNeighbours()
    {
        Matrix points(5, 1);
        points.values = {9, 4, 0, 5, 2};
        QCOMPARE(nearestRows(points, 1, 3, 0, 5), (std::vector{3, 4, 2}));
        QCOMPARE(nearestRows(points, 1, 3, 1, 4), (std::vector{3, 2}));
        QCOMPARE(nearestRows(points, 0, 20, 0, 5).size(), 4U);
        const Dataset path =
            changed(plantedDataset(), [](ImportedGraph& graph) { graph.edges = {{0, 1}, {1, 7}, {7, 8}}; });
        QCOMPARE(neighboursOf(path, 1), (std::vector{0, 7}));
    }
};

const Suite<GraphModelsTest> suite;

} // namespace graph_models_test

#include "GraphModelsTest.moc"
