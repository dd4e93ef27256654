// The fifteen methods that the OCGNN paper compares itself with.

#include "core/base/Stopwatch.h"
#include "core/baselines/Autoencoders.h"
#include "core/baselines/DeepWalk.h"
#include "core/baselines/Outliers.h"
#include "core/pipeline/models/NetworkSettings.h"

namespace lockstep {
namespace {

using P = Parameter;

std::vector<Parameter> withInput(std::vector<Parameter> parameters)
{
    const DeepWalkOptions usual;
    parameters.insert(parameters.begin(),
                      {"input", "raw", P::Choice{{"raw", "deepwalk", "both"}},
                       "The nodes' features, their DeepWalk embedding, or the two side by side"});
    parameters.insert(
        parameters.end(),
        {{"walks", std::to_string(usual.walks), P::Whole{1, 1000}, "DeepWalk's walks from each node"},
         {"walk_steps", std::to_string(usual.steps), P::Whole{2, 1000}, "The length of each"},
         {"walk_window", std::to_string(usual.window), P::Whole{1, 100},
          "How far apart in a walk two nodes still count as near"},
         {"walk_dimensions", std::to_string(usual.dimensions), P::Whole{1, 1024},
          "Of DeepWalk's embedding"}});
    return parameters;
}

/// DeepWalk's time counts as training, even where an earlier run has already spent it.
Matrix pointsOf(const TrainingContext& context, const Run& run, double& seconds)
{
    const Settings& settings = context.settings;
    if (settings.text("input") == "raw")
        return scaledGraph(context, Scaling::Unit).features;
    const DeepWalkOptions options{settings.whole("walks"), settings.whole("walk_steps"),
                                  settings.whole("walk_window"), settings.whole("walk_dimensions")};
    const RandomKey key = RandomKey(run.seed).fork("deepwalk");
    const ModelInputs::Walked& walked = context.inputs.walked(
        key.fork(options.walks).fork(options.steps).fork(options.window).fork(options.dimensions).bits(0),
        [&] {
            return scaled(deepWalk(context.inputs.graph(), options, key, context.progress), Scaling::Unit);
        });
    seconds += walked.seconds;
    if (settings.text("input") == "deepwalk")
        return walked.embedding;
    const Matrix features = scaledGraph(context, Scaling::Unit).features;
    Matrix both(features.rows, features.columns + walked.embedding.columns);
    for (int node = 0; node < both.rows; ++node)
        std::ranges::copy(walked.embedding.row(node),
                          std::ranges::copy(features.row(node), both.row(node).begin()).out);
    return both;
}

using Fit = FittedDetector (*)(const TrainingContext&, const Matrix&, std::span<const int>);

template <Fit FitTo>
void trainDetector(const TrainingContext& context, Run& run)
{
    const Matrix points = pointsOf(context, run, run.summary.seconds);
    std::vector<float> scores(points.rows);
    for (const OneClassTask& task : oneClassTasks(context.inputs.dataset(), run.split)) {
        const Stopwatch fitting;
        const FittedDetector detector = FitTo(context, points, task.training);
        run.summary.seconds += fitting.seconds();
        const Stopwatch scoring;
        const std::vector<float> own = detector.score();
        run.summary.scoringSeconds += scoring.seconds();
        run.summary.parameters += detector.parameters;
        for (const int node : task.nodes)
            scores[node] = own[node];
    }
    run.summary.ending = Ending::Completed;
    run.setNodeScores(context.inputs.dataset(), std::move(scores));
}

FittedDetector forest(const TrainingContext& context, const Matrix& points, std::span<const int> training)
{
    return fitIsolationForest(points, training,
                              {context.settings.whole("trees"), context.settings.whole("sample")},
                              context.key, context.progress);
}

FittedDetector svm(const TrainingContext& context, const Matrix& points, std::span<const int> training)
{
    return fitOneClassSvm(points, training, {context.settings.real("beta"), context.settings.real("gamma")},
                          context.key, context.progress);
}

FittedDetector pca(const TrainingContext& context, const Matrix& points, std::span<const int> training)
{
    return fitPca(points, training, std::min(context.settings.whole("components"), (points.columns + 1) / 2),
                  context.key, context.progress);
}

void rebuild(const TrainingContext& context, const AttributedGraph& graph, Architecture::Kind layers,
             float featureWeight, Run& run)
{
    const Dataset& dataset = context.inputs.dataset();
    const AutoencoderOptions options{
        fittingOf(context), {layers, widthsOf(context), true, Mixing::Symmetric}, featureWeight};
    run.setNodeScores(dataset, trainAutoencoder(context.backend, graph, oneClassTasks(dataset, run.split),
                                                options, context.key, context.observer, run));
}

void trainAe(const TrainingContext& context, Run& run)
{
    double seconds = 0;
    rebuild(context, {.features = pointsOf(context, run, seconds)}, Architecture::Biased, 1, run);
    run.summary.seconds += seconds;
}

template <int FeatureWeight>
void trainGraphAe(const TrainingContext& context, Run& run)
{
    rebuild(context, scaledGraph(context, Scaling::Unit), Architecture::Convolution, FeatureWeight, run);
}

void trainDominant(const TrainingContext& context, Run& run)
{
    rebuild(context, scaledGraph(context, Scaling::Unit), Architecture::Convolution,
            context.settings.real("alpha"), run);
}

Model detectorModel(const std::string& name, const std::string& summary, std::vector<Parameter> parameters,
                    decltype(Model::train) train)
{
    parameters.push_back(featuresParameter());
    return {.name = name,
            .summary = summary,
            .parameters = withInput(std::move(parameters)),
            .train = train,
            .usesBackend = false,
            .takesGraphs = true};
}

Model autoencoderModel(const std::string& name, const std::string& summary, decltype(Model::train) train)
{
    return {.name = name,
            .summary = summary,
            .parameters = networkParameters({"300", "50", "64-32", "0.005"}),
            .train = train,
            .takesGraphs = true,
            .isNetwork = true};
}

} // namespace

std::vector<Model> graphBaselines()
{
    Model ae = autoencoderModel("ae", "Autoencoder of each node's input", trainAe);
    ae.parameters = withInput(ae.parameters);
    Model dominant =
        autoencoderModel("dominant", "Graph autoencoder of the features and the links", trainDominant);
    dominant.parameters.push_back(
        {"alpha", "0.5", P::Real{0.01, 0.99}, "The weight of the features' error; the links' has the rest"});
    return {
        detectorModel("iforest", "Isolation forest",
                      {{"trees", "100", P::Whole{1, 10'000}, "In the forest"},
                       {"sample", "256", P::Whole{2, 100'000}, "Training nodes for each tree"}},
                      trainDetector<forest>),
        detectorModel(
            "ocsvm", "One-class support vector machine",
            {{"beta", "0.1", P::Real{0.001, 0.999}, "The share of training nodes allowed outside"},
             {"gamma", "0", P::Real{0, 1e6}, "Of the Gaussian kernel; 0 suits it to the input's variance"}},
            trainDetector<svm>),
        detectorModel(
            "pca", "The error left by the leading principal components",
            {{"components", "32", P::Whole{1, 1024}, "How many; at most half of the input's columns"}},
            trainDetector<pca>),
        ae,
        autoencoderModel("gae", "Graph autoencoder of the links", trainGraphAe<0>),
        autoencoderModel("gcn-ae", "Graph autoencoder of the features", trainGraphAe<1>),
        dominant};
}

} // namespace lockstep
