#include "core/base/Parallel.h"
#include "core/base/Text.h"
#include "core/compute/cpu/CpuBackend.h"
#include "core/eval/Auc.h"
#include "core/io/graphs/GraphReader.h"
#include "core/sample/Marketplace.h"
#include "core/tensor/CpStart.h"
#include "core/tensor/LogisticCp.h"
#include "core/training/RunMeasures.h"
#include "core/training/Training.h"
#include "tests/bench/speed/Peer.h"
#include "tests/bench/speed/Race.h"

#include <format>

namespace lockstep {
namespace {

constexpr int rounds = 5;
const Words encoders{"oc-gcn", "oc-sage", "oc-gat"};

Project graphProject(const std::filesystem::path& graphs, const std::string& name)
{
    return {std::make_shared<const Dataset>(readGraph(graphs / (name + ".npz"), {}))};
}

Run trained(Trainer& trainer, const std::string& name, SettingValues settings, int epochs)
{
    const Model& model = findModel(name);
    settings.insert({{"epochs", std::to_string(epochs)}, {"patience", "0"}});
    Run run =
        trainer.train(model, model.settings(model.presets.contains("authors") ? "authors" : "", settings), 1);
    trainer.project().runs.clear();
    return run;
}

double secondsPerEpoch(const Run& run)
{
    return run.summary.seconds / run.history.epochs();
}

void raceNetwork(const std::string& work, Project project, const std::string& model, int epochs)
{
    CpuBackend backend;
    Trainer trainer(std::move(project), backend, {});
    const Dataset& dataset = *trainer.project().dataset;
    Run run = trained(trainer, model, {{"learning_rate", "0.000001"}}, 1); // which all but stays at its start
    const OneClassTask task = oneClassTasks(dataset, run.split).front();
    const SparseMatrix adjacency = normalisedAdjacency(*dataset.graph);
    Matrix weights(countOf(adjacency.values), 1);
    weights.values = adjacency.values;

    Peer peer;
    for (const auto& [name, values] : run.weights)
        peer.give(name, values);
    peer.give("features", scaled(dataset.graph->features, Scaling::Sum));
    peer.give("offsets", adjacency.offsets);
    peer.give("columns", adjacency.columns);
    peer.give("weights", weights);
    peer.give("training", task.training);
    const std::string variant =
        peer.start("networks.py", {"model=" + model, std::format("epochs={}", epochs)});
    const Race race(
        rounds, [&] { return secondsPerEpoch(run = trained(trainer, model, {}, epochs)); },
        [&] { return peer.run() / epochs; });
    // The peer's last scores are of before its last step.
    RaceTable::print(work, "PyTorch Geometric: " + variant, race, race.timesAsFast(),
                     std::format("AUC {:.3f}; {:.3f}",
                                 run.history.series("held_out_auc_nodes").at(epochs - 2),
                                 areaUnderRoc(peer.result(), task.heldOut.anomalous, task.heldOut.normal)));
}

} // namespace

void raceNetworks(const RaceTable& table, const std::filesystem::path& graphs)
{
    for (const std::string& model : encoders)
        for (const auto& [graph, epochs] : {std::pair{"cora", 100}, {"pubmed", 20}})
            if (const std::string work = std::format("`{}` epoch, {}", model, capitalised(graph));
                table.wants(work))
                raceNetwork(work, graphProject(graphs, graph), model,
                            model == "oc-gat" ? epochs / 4 : epochs); // the peer's are slow
}

void raceThreads(const RaceTable& table, const std::filesystem::path& graphs)
{
    for (const std::string model : {"oc-gcn", "oc-sage", "oc-gat", "oc-anchored", "cp"}) {
        const std::string work = std::format("Two threads, `{}`", model);
        if (!table.wants(work))
            continue;
        CpuBackend backend;
        Trainer trainer(model == "cp" ? Project{std::make_shared<const Dataset>(
                                            generateMarketplace({.reviews = 100'000}).dataset)}
                                      : graphProject(graphs, "pubmed"),
                        backend, {});
        std::map<int, Run> runs;
        const auto on = [&](int threads) {
            setThreadCount(threads);
            return secondsPerEpoch(
                runs[threads] = model == "cp" ? trained(trainer, model, {{"likelihood", "logistic"}}, 5)
                                              : trained(trainer, model, {}, 20));
        };
        const Race race(rounds, [&] { return on(2); }, [&] { return on(1); });
        setThreadCount(0);
        RaceTable::print(work, "one thread", race, race.timesAsFast(),
                         runs[1].nodeScores() == runs[2].nodeScores() ? "the same scores"
                                                                      : "DIFFERENT scores");
    }
}

void raceCp(const RaceTable& table)
{
    const std::string work = "CP pass, 100,000 reviews";
    if (!table.wants(work))
        return;
    const Settings usual = findModel("cp").settings({}, {});
    const CpOptions options{.epochs = 5,
                            .stepSize = usual.real("step_size"),
                            .batch = std::numeric_limits<int>::max(),
                            .factorScale = usual.real("factor_scale"),
                            .curvatureFloor = usual.real("curvature_floor"),
                            .rankShape = 1};
    ModelInputs inputs(std::make_shared<const Dataset>(generateMarketplace({.reviews = 100'000}).dataset));
    const ReviewTensor tensor(inputs.log());
    const int rank = usual.whole("rank");
    const CpFactors start = initialFactors(
        tensor, rank,
        startingGroups(tensor, inputs.seeded({}).fruitfulSeeds, inputs.bursts(), rank, RandomKey(1)),
        RandomKey(2));

    Peer peer;
    for (int mode = 0; mode < countOf(tensor.modes); ++mode) {
        peer.give(std::format("factor_{}", mode), start.modes[mode]);
        peer.give(std::format("cells_{}", mode), tensor.modes[mode].rows);
    }
    peer.give("days", tensor.days);
    const std::string variant = peer.start("cp.py", {std::format("modes={}", tensor.modes.size()),
                                                     std::format("epochs={}", options.epochs),
                                                     std::format("step_size={}", options.stepSize),
                                                     std::format("floor={}", options.curvatureFloor),
                                                     std::format("factor_scale={}", options.factorScale)});
    CpuBackend backend;
    double loss = 0;
    const EpochObserver observer = [&](const EpochRecord& record) {
        loss = record.front().second;
        return true;
    };
    const Race race(
        rounds,
        [&] {
            return trainCp(backend, tensor, {}, start, options, RandomKey(3), observer).summary.seconds /
                   options.epochs;
        },
        [&] { return peer.run() / options.epochs; });
    RaceTable::print(work, "PyTorch: " + variant, race, race.timesAsFast(),
                     std::format("loss {:.4f}; {:.4f}", loss, peer.result().back()));
}

} // namespace lockstep
