
#include "core/ocgnn/Anchor.h"
#include "core/ocgnn/Batches.h"
#include "core/ocgnn/Contrast.h"
#include "core/training/models/NetworkSettings.h"

#include <set>

namespace lockstep {
namespace {

using P = Parameter;
/// Fewer of a wide embedding, so that all stay within the budget.
int mostSnapshots(int nodes, int width)
{
    constexpr int budget = 2'500'000; // floats
    return nodes == 0 ? 0 : std::clamp(budget / nodes / width - 1, 2, 10);
}

Mixing mixingOf(const Settings& settings)
{
    return settings.values().contains("mixing") ? static_cast<Mixing>(settings.choice("mixing"))
                                                : Mixing::Symmetric;
}

/// The setting or, for 0, all the nodes or as many as fit well in the device's memory.
int batchFor(const Backend& backend, const Settings& settings, const AttributedGraph& graph,
             const Architecture& architecture)
{
    constexpr int step = 10'000;
    if (settings.whole("batch") > 0)
        return settings.whole("batch");
    const double room =
        static_cast<double>(backend.memorySize()) / static_cast<double>(bytesToTrain(graph, architecture));
    return room >= 1.25 ? graph.nodeCount()
                        : step * std::max(1, static_cast<int>(room / 4 * graph.nodeCount() / step));
}

void fit(const TrainingContext& context, const AttributedGraph& graph, const Architecture& architecture,
         std::span<const OneClassTask> tasks, OcgnnOptions options, Run& run)
{
    options.fitting = fittingOf(context);
    options.beta = context.settings.real("beta");
    options.snapshots = mostSnapshots(countOf(run.watched), architecture.widths.back());
    context.progress.throwIfStopped();
    std::vector<float> scores;
    if (const int batch = batchFor(context.backend, context.settings, graph, architecture);
        batch < graph.nodeCount()) {
        run.settings["batch"] = std::to_string(batch); // so that its command repeats it on any computer
        scores = trainOcgnnInBatches(context.backend, graph, architecture, batch, tasks, options, context.key,
                                     context.observer, run);
    } else {
        Network network(context.backend, graph, architecture, context.key.fork("weights"));
        scores = trainOcgnn(context.backend, network, tasks, options, context.key.fork("dropout"),
                            context.observer, run);
    }
    run.setNodeScores(context.inputs.dataset(), std::move(scores));
}

Architecture architectureOf(Architecture::Kind layers, const TrainingContext& context)
{
    const Settings& settings = context.settings;
    return {layers, widthsOf(context), settings.text("output") == "linear", mixingOf(settings),
            layers == Architecture::Attention ? settings.whole("heads") : 1};
}

Matrix embedWithEarlier(const TrainingContext& context, const AttributedGraph& graph,
                        const Architecture& architecture)
{
    return embedInBatches(context.backend, graph, architecture,
                          batchFor(context.backend, context.settings, graph, architecture),
                          context.earlier->weights, context.key);
}

Embedder plainEmbedder(Architecture::Kind layers, const TrainingContext& context, int& reach)
{
    const Architecture architecture = architectureOf(layers, context);
    reach = countOf(architecture.widths) + 1; // the last step gives degrees
    return [&context, architecture, scaler = scalerOf(context, Scaling::Sum)](const AttributedGraph& graph,
                                                                              std::span<const OneClassTask>) {
        return embedWithEarlier(context, scaler(graph), architecture);
    };
}

template <Architecture::Kind Layers>
void trainPlain(const TrainingContext& context, Run& run)
{
    const Settings& settings = context.settings;
    fit(context, scaledGraph(context, Scaling::Sum), architectureOf(Layers, context),
        oneClassTasks(context.inputs.dataset(), run.split),
        {.dropout = settings.real("dropout"),
         .radiusEvery = settings.whole("radius_every"),
         .centreOnAll = settings.text("centre") == "all"},
        run);
}

/// The anchor needs training nodes that differ from the whole. Where those are nearly all of a log's, it
/// leaves out the rings and the strong bursts.
void leaveOutSuspects(const TrainingContext& context, std::span<OneClassTask> tasks)
{
    const ReviewLog& log = context.inputs.log();
    const auto isNearlyAll = [](const OneClassTask& task) {
        return 10 * task.training.size() > 9 * task.nodes.size();
    };
    if (std::ranges::none_of(tasks, isNearlyAll))
        return;
    std::set<int> suspects;
    for (const Ring& ring : context.inputs.seeded(context.progress).rings)
        for (const Kind kind : allKinds)
            for (const int index : ring.distinct(log.column(kind)))
                suspects.insert(log.nodeOf({kind, index}));
    for (const Burst& burst : context.inputs.bursts())
        if (burst.strength() > 0.5)
            suspects.insert(log.nodeOf({Kind::Seller, burst.seller}));
    for (OneClassTask& task : tasks)
        if (auto rest = filtered(task.training, [&](int node) { return !suspects.contains(node); });
            isNearlyAll(task) && !rest.empty())
            task.training = std::move(rest);
}

void trainAnchored(const TrainingContext& context, Run& run)
{
    std::vector<OneClassTask> tasks = oneClassTasks(context.inputs.dataset(), run.split);
    if (context.inputs.dataset().log)
        leaveOutSuspects(context, tasks);
    AttributedGraph graph = scaledGraph(context, Scaling::Unit);
    const Matrix means = meansOfTasks(graph.features, tasks);
    context.progress.throwIfStopped();
    const AttributedGraph points{.features = spreadFeatures(context.backend, std::move(graph), tasks, means,
                                                            mixingOf(context.settings),
                                                            context.settings.whole("hops"))};
    fit(context, points, {Architecture::Linear, widthsOf(context)}, tasks, {.anchored = true}, run);
}

Embedder anchoredEmbedder(const TrainingContext& context, int& reach)
{
    const int hops = context.settings.whole("hops");
    reach = hops + 1;
    const Scaler scaler = scalerOf(context, Scaling::Unit);
    const Matrix means =
        meansOfTasks(scaler(context.inputs.graph().features), oneClassTasks(context.inputs.dataset(), {}));
    return [=, &context](const AttributedGraph& graph, std::span<const OneClassTask> tasks) {
        const AttributedGraph points{.features = spreadFeatures(context.backend, scaler(graph), tasks, means,
                                                                mixingOf(context.settings), hops)};
        Matrix embedding = embedWithEarlier(context, points, {Architecture::Linear, widthsOf(context)});
        for (int task = 0; task < countOf(tasks); ++task)
            for (const int node : tasks[task].nodes)
                anchor(
                    embedding.row(node),
                    weightOf(*context.earlier, "anchor_means", countOf(tasks), embedding.columns).row(task));
        return embedding;
    };
}

/// Word counts are many, never negative, and mostly 0.
ContrastShape contrastShapeOf(const TrainingContext& context)
{
    const Matrix& features = context.inputs.graph().features;
    const std::string& kind = context.settings.text("features");
    const bool isLog = context.inputs.dataset().log != nullptr;
    return {kind == "words" || (kind == "auto" && !isLog && features.columns >= 100 &&
                                std::ranges::min(features.values) >= 0 &&
                                2 * std::ranges::count(features.values, 0) >= std::ssize(features.values)),
            isLog ? 2 : 1};
}

Scaler contrastScaler(const TrainingContext& context, ContrastShape shape)
{
    return {shape.isWords ? Scaling::Unit : Scaling::Standard, context.inputs.graph().features};
}

const NamedWeights& checkedContrastWeights(const TrainingContext& context)
{
    const Run& run = *context.earlier;
    const int width = weightOf(run, "axes", context.inputs.graph().features.columns + 1).columns;
    weightOf(run, "layer_1", width, width);
    for (const OneClassTask& task : oneClassTasks(context.inputs.dataset(), {}))
        if (weightOf(run, "scales_" + task.name, 1, 2).values[1] > 0)
            weightOf(run, "lean_" + task.name, 3, leanColumnsOf(width));
    return run.weights;
}

void trainContrastModel(const TrainingContext& context, Run& run)
{
    const Settings& settings = context.settings;
    const ContrastShape shape = contrastShapeOf(context);
    const AttributedGraph graph = contrastScaler(context, shape)(context.inputs.graph());
    const bool continues = context.earlier != nullptr;
    NamedWeights weights =
        continues ? checkedContrastWeights(context)
                  : startContrast(graph.features, settings.whole("width"), context.key, context.progress);
    const ContrastOptions options{shape,
                                  settings.whole("epochs"),
                                  continues ? context.earlier->summary.keptEpoch : 0,
                                  settings.real("step_size"),
                                  settings.real("ridge"),
                                  settings.real("beta"),
                                  mostSnapshots(countOf(run.watched), settings.whole("width"))};
    const Dataset& dataset = context.inputs.dataset();
    run.setNodeScores(dataset, trainContrast(context.backend, graph, oneClassTasks(dataset, run.split),
                                             std::move(weights), options, context.observer, run));
}

Embedder contrastEmbedder(const TrainingContext& context, int& reach)
{
    reach = 3;
    const ContrastShape shape = contrastShapeOf(context);
    return [&context, shape, scaler = contrastScaler(context, shape),
            &weights = checkedContrastWeights(context)](const AttributedGraph& graph,
                                                        std::span<const OneClassTask> tasks) {
        return embedByContrast(context.backend, scaler(graph), tasks, weights, shape);
    };
}

Parameter betaParameter()
{
    return {"beta", "0.1", P::Real{0.001, 1}, "The share of training nodes allowed outside the sphere"};
}

Parameter batchParameter(const std::string& usual)
{
    return {"batch", usual, P::Whole{0, 2'000'000'000},
            "About the most nodes to hold at once: a larger graph trains on a sample. 0 is as many as fit in "
            "memory"};
}

Parameter mixingParameter(const std::string& usual)
{
    return {"mixing", usual, P::Choice{{"mean", "symmetric"}},
            "Half a node and half its neighbours' mean, or the normalised adjacency"};
}

template <Architecture::Kind Layers>
Model plainModel(const std::string& name, const std::string& summary, const std::vector<Parameter>& own)
{
    Model model{.name = name,
                .summary = summary,
                .parameters = networkParameters({"200", "100", "64-32", "0.001"}),
                .train = trainPlain<Layers>,
                .takesGraphs = true,
                .isNetwork = true,
                .embedder = std::bind_front(plainEmbedder, Layers)};
    append(model.parameters, own);
    model.parameters.insert(
        model.parameters.end(),
        {{"output", "linear", P::Choice{{"linear", "relu"}}, "The last layer's activation"},
         betaParameter(),
         batchParameter("0"),
         {"dropout", "0", P::Real{0, 0.95}, "The share of activations dropped"},
         {"radius_every", "1", P::Whole{1, 1000}, "Epochs between updates of the radius"},
         {"centre", "training", P::Choice{{"training", "all"}}, "The nodes whose mean is the centre"}});
    SettingValues both{{"epochs", "5000"}, {"layers", "auto"}};
    if (Layers == Architecture::Convolution)
        both["mixing"] = "symmetric";
    model.presets = {{"paper", both}, {"authors", both}};
    model.presets["paper"].insert(
        {{"output", "relu"}, {"dropout", "0.5"}, {"radius_every", "5"}, {"improvement", "auc-or-loss"}});
    model.presets["authors"].insert({{"centre", "all"}, {"patience", "500"}});
    return model;
}

Model contrastingModel()
{
    return {.name = contrastModel,
            .summary = "One-class network of the difference between a node and its neighbours",
            .parameters = {{"epochs", "30", P::Whole{0, mostEpochs}, "Steps; with 0 it is untrained"},
                           {"width", "64", P::Whole{1, 1024},
                            "The most components of the features that it keeps"},
                           {"features", "auto", P::Choice{{"auto", "words", "measurements"}},
                            "Words count by their direction alone; auto takes 100 columns or more, never "
                            "negative and mostly 0, for words"},
                           {"step_size", "0.5", P::Real{0.001, 1},
                            "The share of each natural step that is taken"},
                           {"ridge", "1", P::Real{0.001, 1000},
                            "Keeps directions in which neighbours hardly differ from counting too much"},
                           betaParameter()},
            .train = trainContrastModel,
            .takesGraphs = true,
            .isNetwork = true,
            .embedder = contrastEmbedder};
}

} // namespace

std::vector<Model> declareSphereModels()
{
    Model anchored{.name = "oc-anchored",
                   .summary = "One-class network that cannot collapse, and needs no anomalies to stop",
                   .parameters = networkParameters({"80", "0", "64", "0.001"}),
                   .train = trainAnchored,
                   .takesGraphs = true,
                   .isNetwork = true,
                   .embedder = anchoredEmbedder};
    Parameter mixing = mixingParameter("symmetric");
    mixing.needs = "hops!=0";
    Parameter beta = betaParameter();
    beta.keepsOrder = true;
    anchored.parameters.insert(anchored.parameters.end(), {{"hops", "2", P::Whole{0, 16},
                                                            "How far features spread along the edges first"},
                                                           mixing,
                                                           beta,
                                                           batchParameter("50000")});
    return {plainModel<Architecture::Convolution>("oc-gcn", "One-class graph convolutional network",
                                                  {mixingParameter("mean")}),
            plainModel<Architecture::Attention>(
                "oc-gat", "One-class graph attention network",
                {{"heads", "8", P::Whole{1, 64},
                  "Of each hidden layer, side by side, each with the layer's width"}}),
            plainModel<Architecture::Pooling>("oc-sage", "One-class GraphSAGE, pooling by the maximum", {}),
            anchored, contrastingModel()};
}

} // namespace lockstep
