#include "core/training/models/NetworkSettings.h"

namespace lockstep {
namespace {

using P = Parameter;

Scaler scalerFor(const Matrix& features, const TrainingContext& context, Scaling forWords)
{
    auto scaling = static_cast<Scaling>(context.settings.choice("features"));
    if (context.settings.text("features") == "auto")
        scaling = context.inputs.dataset().log ? Scaling::Raw
                  : isBagOfWords(features)     ? forWords
                                               : Scaling::Standard;
    return {scaling, features};
}

} // namespace

bool isBagOfWords(const Matrix& features)
{
    return 5 * std::ranges::count(features.values, 0) >= 4 * std::ssize(features.values) &&
           std::ranges::min(features.values) >= 0;
}

Parameter featuresParameter()
{
    return {"features", "auto", P::Choice{{"raw", "sum", "unit", "standard", "auto"}},
            "Rows that add up to 1 or have length 1, or standardised columns; auto scales a bag of words by "
            "rows, any other graph by columns, and a log not at all"};
}

std::vector<Parameter> networkParameters(const NetworkDefaults& defaults)
{
    return {{"epochs", defaults.epochs, P::Whole{1, mostEpochs}, "The most epochs"},
            {"patience", defaults.patience, P::Whole{0, mostEpochs},
             "Stop after so many epochs without improvement on the validation labels; 0 never does",
             P::validation},
            {"improvement", "auc", P::Choice{{"auc", "auc-or-loss"}}, "What counts as an improvement",
             "patience!=0"},
            {"layers", defaults.layers, P::Widths{},
             "Layer widths; auto is 64-64-32, or 128-64 above 10,000 nodes", "depth=0"},
            {"depth", "0", P::Whole{0, 64},
             "In place of layers, so many hidden ones and an output of half their width; 0 goes by layers"},
            {"width", "64", P::Whole{2, 4096}, "Of each hidden layer, given a depth", "depth!=0"},
            featuresParameter(),
            {"learning_rate", defaults.learningRate, P::Real{1e-6, 1}, "AdamW's step size"},
            {"weight_decay", "0.0005", P::Real{0, 1}, "AdamW's weight decay"}};
}

Scaler scalerOf(const TrainingContext& context, Scaling forWords)
{
    return scalerFor(context.inputs.graph().features, context, forWords);
}

AttributedGraph scaledGraph(const TrainingContext& context, Scaling forWords)
{
    AttributedGraph graph = context.inputs.copyOfGraph();
    const Scaler scaler = scalerFor(graph.features, context, forWords);
    graph.features = scaler(std::move(graph.features));
    return graph;
}

std::vector<int> widthsOf(const TrainingContext& context)
{
    const Settings& settings = context.settings;
    std::vector<int> widths(settings.whole("depth"), settings.whole("width"));
    if (!widths.empty())
        widths.push_back(widths.back() / 2);
    else
        widths = settings.widths("layers");
    if (widths.empty())
        widths =
            context.inputs.dataset().nodeCount() > 10'000 ? std::vector{128, 64} : std::vector{64, 64, 32};
    return widths;
}

FittingOptions fittingOf(const TrainingContext& context)
{
    const Settings& settings = context.settings;
    return {.epochs = settings.whole("epochs"),
            .patience = settings.whole("patience"),
            .lossImproves = settings.text("improvement") == "auc-or-loss",
            .learningRate = settings.real("learning_rate"),
            .weightDecay = settings.real("weight_decay"),
            .start = context.earlier != nullptr ? &context.earlier->weights : nullptr,
            .epochsDone = context.earlier != nullptr ? context.earlier->summary.keptEpoch : 0};
}

} // namespace lockstep
