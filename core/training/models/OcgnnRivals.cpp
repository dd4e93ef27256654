// The fifteen methods that the OCGNN paper compares itself with.

#include "core/baselines/Autoencoders.h"
#include "core/training/models/Detectors.h"
#include "core/training/models/NetworkSettings.h"

namespace lockstep {
namespace {

using P = Parameter;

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

Model autoencoderModel(const std::string& name, const std::string& summary, Model::Train train)
{
    return {.name = name,
            .summary = summary,
            .parameters = networkParameters({"300", "50", "64-32", "0.005"}),
            .train = std::move(train),
            .takesGraphs = true,
            .isNetwork = true};
}

} // namespace

std::vector<Model> declareOcgnnRivals()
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
                      forest),
        detectorModel(
            "ocsvm", "One-class support vector machine",
            {{"beta", "0.1", P::Real{0.001, 0.999}, "The share of training nodes allowed outside"},
             {"gamma", "0", P::Real{0, 1e6}, "Of the Gaussian kernel; 0 suits it to the input's variance"}},
            svm),
        detectorModel(
            "pca", "The error left by the leading principal components",
            {{"components", "32", P::Whole{1, 1024}, "How many; at most half of the input's columns"}}, pca),
        ae,
        autoencoderModel("gae", "Graph autoencoder of the links", trainGraphAe<0>),
        autoencoderModel("gcn-ae", "Graph autoencoder of the features", trainGraphAe<1>),
        dominant};
}

} // namespace lockstep
