#include "core/ocgnn/GcnEncoder.h"
#include "core/ocgnn/Ocgnn.h"
#include "core/pipeline/Registry.h"

namespace lockstep {
namespace {

void train(const TrainingContext& context, Run& run)
{
    const Settings& settings = context.settings;
    const ReviewLog& log = context.inputs.log();
    GcnEncoder::Options shape{settings.widths("layers"), settings.text("output") == "linear",
                              settings.text("mixing") == "mean" ? Mixing::Mean : Mixing::Symmetric};
    if (shape.widths.empty())
        shape.widths = log.nodeCount() > 10'000 ? std::vector{128, 64} : std::vector{64, 64, 32};
    GcnEncoder encoder(context.backend, sellerReviewerGraph(log, context.inputs.features()), shape,
                       context.key.fork("weights"));

    const OcgnnOptions options{.epochs = settings.whole("epochs"),
                               .patience = settings.whole("patience"),
                               .lossImproves = settings.text("improvement") == "auc-or-loss",
                               .learningRate = settings.real("learning_rate"),
                               .weightDecay = settings.real("weight_decay"),
                               .beta = settings.real("beta"),
                               .dropout = settings.real("dropout"),
                               .radiusEvery = settings.whole("radius_every"),
                               .centreOnAll = settings.text("centre") == "all"};
    OcgnnResult result = trainOcgnn(context.backend, encoder, oneClassTasks(log, context.labels), options,
                                    context.key.fork("dropout"), context.observer);

    run.summary = result.summary;
    run.embedding = std::move(result.embedding);
    run.weights = std::move(result.weights);
    for (int node = 0; node < log.nodeCount(); ++node)
        run.scores[log.entityOf(node).kind].push_back(result.scores[node]);
}

} // namespace

Model ocGcnModel()
{
    using P = Parameter;
    return {
        .name = "oc-gcn",
        .summary = "One-class graph convolutional network",
        .parameters =
            {{"epochs", "200", P::Whole{1, 10'000'000}, "The most epochs"},
             {"patience", "100", P::Whole{0, 10'000'000},
              "Stop after so many epochs without improvement on the validation labels; 0 never does"},
             {"improvement", "auc", P::Choice{{"auc", "auc-or-loss"}}, "What counts as an improvement"},
             {"layers", "64-32", P::Widths{}, "Layer widths; auto is 64-64-32, or 128-64 above 10,000 nodes"},
             {"mixing", "mean", P::Choice{{"mean", "symmetric"}},
              "A layer takes half a node and half its neighbours' mean, or uses the normalised adjacency"},
             {"output", "linear", P::Choice{{"linear", "relu"}}, "The last layer's activation"},
             {"learning_rate", "0.001", P::Real{1e-6, 1}, "AdamW's step size"},
             {"weight_decay", "0.0005", P::Real{0, 1}, "AdamW's weight decay"},
             {"beta", "0.1", P::Real{0.001, 1}, "The share of training nodes allowed outside the sphere"},
             {"dropout", "0", P::Real{0, 0.95}, "The share of activations dropped"},
             {"radius_every", "1", P::Whole{1, 1000}, "Epochs between updates of the radius"},
             {"centre", "training", P::Choice{{"training", "all"}}, "The nodes whose mean is the centre"}},
        .presets = {{"paper",
                     {{"epochs", "5000"},
                      {"improvement", "auc-or-loss"},
                      {"layers", "auto"},
                      {"mixing", "symmetric"},
                      {"output", "relu"},
                      {"dropout", "0.5"},
                      {"radius_every", "5"}}},
                    {"authors",
                     {{"epochs", "5000"},
                      {"improvement", "auc-or-loss"},
                      {"layers", "auto"},
                      {"mixing", "symmetric"},
                      {"centre", "all"}}}},
        .train = train};
}

} // namespace lockstep
