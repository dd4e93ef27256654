// Two recent detectors of anomalies in graphs, and three baselines that any detector should beat.

#include "core/base/Stopwatch.h"
#include "core/baselines/Ggad.h"
#include "core/baselines/Tam.h"
#include "core/training/models/NetworkSettings.h"

namespace lockstep {
namespace {

using P = Parameter;
using Tasks = std::span<const OneClassTask>;
using Score = std::vector<float> (*)(const TrainingContext&, Tasks, Run&);

std::vector<float> tamScores(const TrainingContext& context, Tasks tasks, Run& run)
{
    const Settings& settings = context.settings;
    const TamOptions options{
        {.epochs = settings.whole("epochs"), .learningRate = settings.real("learning_rate")},
        {2 * settings.whole("width"), settings.whole("width")},
        settings.whole("truncations"),
        settings.whole("ensembles"),
        settings.real("repulsion")};
    return trainTam(context.backend, scaledGraph(context, Scaling::Unit), tasks, options, context.key,
                    context.observer, run);
}

std::vector<float> ggadScores(const TrainingContext& context, Tasks tasks, Run& run)
{
    const GgadOptions options{fittingOf(context), widthsOf(context), context.settings.real("outliers"),
                              context.settings.real("margin")};
    return trainGgad(context.backend, scaledGraph(context, Scaling::Unit), tasks, options, context.key,
                     context.observer, run);
}

std::vector<float> degreeScores(const TrainingContext& context, Tasks /*tasks*/, Run& /*run*/)
{
    const std::vector<int> degrees = degreesOf(neighbourMeans(context.inputs.graph()));
    std::vector<float> scores(degrees.size());
    std::ranges::transform(degrees, scores.begin(), [](int degree) { return static_cast<float>(degree); });
    return scores;
}

/// Each class of the training labels has a weight of 1 in all, and each node takes in its neighbours' mean
/// (Zhou et al. 2003).
std::vector<float> propagatedScores(const TrainingContext& context, Tasks /*tasks*/, Run& run)
{
    constexpr int steps = 30;
    const float spread = context.settings.real("spread");
    const SparseMatrix means = neighbourMeans(context.inputs.graph());
    const auto [anomalous, normal] = entitiesByClass(labelsIn(run.split.labels, {Part::Training}));
    Matrix known(means.size(), 1);
    for (const auto& [nodes, sign] : {std::pair(&anomalous, 1.0F), {&normal, -1.0F}})
        for (const int node : *nodes)
            known.values[node] = sign / static_cast<float>(nodes->size());
    Matrix scores = known;
    for (int step = 0; step < steps; ++step) {
        context.progress.throwIfStopped();
        std::ranges::transform(known.values, (means * scores).values, scores.values.begin(),
                               [spread](float own, float around) { return std::lerp(own, around, spread); });
    }
    return scores.values;
}

std::vector<float> untrainedScores(const TrainingContext& context, Tasks tasks, Run& /*run*/)
{
    Network network(context.backend, scaledGraph(context, Scaling::Sum),
                    {Architecture::Convolution, {64, 32}}, context.key);
    const Matrix embedding = context.backend.download(network.forward({}));
    std::vector<float> scores(embedding.rows);
    for (const OneClassTask& task : tasks)
        for (const std::vector<float> centre = columnMeans(rowsOf(embedding, task.training));
             const int node : task.nodes)
            scores[node] = squaredDistance(embedding.row(node), centre);
    return scores;
}

Model rivalModel(const std::string& name, const std::string& summary, std::vector<Parameter> parameters,
                 Score score, bool usesBackend)
{
    const auto train = [score](const TrainingContext& context, Run& run) {
        const Stopwatch stopwatch;
        const Dataset& dataset = context.inputs.dataset();
        run.setNodeScores(dataset, score(context, oneClassTasks(dataset, run.split), run));
        if (run.summary.ending == Ending::Running)
            run.summary = {.ending = Ending::Completed, .seconds = stopwatch.seconds()};
    };
    return {.name = name,
            .summary = summary,
            .parameters = std::move(parameters),
            .train = train,
            .usesBackend = usesBackend,
            .takesGraphs = true};
}

} // namespace

std::vector<Model> declareAnomalyRivals()
{
    Model tam = rivalModel(
        "tam", "Truncated affinity maximisation, which needs no labels",
        {{"epochs", "50", P::Whole{1, mostEpochs}, "Of each network"},
         {"learning_rate", "0.0001", P::Real{1e-6, 1}, "Adam's step size"},
         {"width", "64", P::Whole{2, 4096}, "Of the embedding; the hidden layer has twice that"},
         {"truncations", "4", P::Whole{1, 16}, "Graphs that each lose more of their longest edges"},
         {"ensembles", "1", P::Whole{1, 16}, "Times to draw those"},
         {"repulsion", "1", P::Real{0, 100}, "The weight of a node's likeness to all others"},
         featuresParameter()},
        tamScores, true);
    tam.presets["paper"] = {{"epochs", "500"}, {"learning_rate", "0.00001"}, {"ensembles", "3"}};
    std::vector<Parameter> ggad = networkParameters({"100", "0", "64-64", "0.001"});
    ggad.insert(ggad.end(),
                {{"outliers", "0.05", P::Real{0.001, 1}, "Generated for each training node"},
                 {"margin", "0.7", P::Real{0, 2}, "By which outliers are to be less like their neighbours"}});
    return {
        tam,
        rivalModel("ggad", "A classifier of normal nodes against generated outliers", ggad, ggadScores, true),
        rivalModel("degree", "The number of neighbours", {}, degreeScores, false),
        rivalModel("label-propagation", "The training labels, spread along the edges; it sees no features",
                   {{"spread", "0.9", P::Real{0.01, 0.99}, "The weight of the neighbours at each step"}},
                   propagatedScores, false),
        rivalModel("untrained", "The distance from the centre under oc-gcn's random first weights",
                   {featuresParameter()}, untrainedScores, true)};
}

} // namespace lockstep
