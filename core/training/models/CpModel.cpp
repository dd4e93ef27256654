#include "core/base/Parallel.h"
#include "core/tensor/CpStart.h"
#include "core/tensor/ExcessCp.h"
#include "core/tensor/LogisticCp.h"
#include "core/training/Components.h"
#include "core/training/Registry.h"

namespace lockstep {
namespace {

using P = Parameter;

std::vector<Group> groupsToStartOn(const TrainingContext& context, const ReviewTensor& tensor,
                                   FactorRange range)
{
    const int rank = context.settings.whole("rank");
    const RandomKey key = context.key.fork("crowds");
    if (context.settings.text("start") == "seeds")
        return startingGroups(tensor, context.inputs.seeded(context.progress).fruitfulSeeds,
                              mostPromisingFirst(context.inputs.bursts(), context.labels), rank, key);
    // Memberships spread over every row explain nothing and are switched off at once.
    return startingGroups(tensor, {}, {}, range == FactorRange::Memberships ? rank : 0, key);
}

CpResult trainLogistic(const TrainingContext& context, const ReviewTensor& tensor)
{
    const Settings& settings = context.settings;
    const CpOptions options{.inference = static_cast<Inference>(settings.choice("inference")),
                            .epochs = settings.whole("epochs"),
                            .patience = settings.whole("patience"),
                            .stepSize = settings.real("step_size"),
                            .learningRate = settings.real("learning_rate"),
                            .forgetting = settings.real("forgetting"),
                            .burnIn = settings.real("burn_in"),
                            .batch = settings.whole("batch"),
                            .zeros = settings.text("zeros") == "swapped" ? Zeros::Swapped : Zeros::Uniform,
                            .range = settings.text("factors") == "signed" ? FactorRange::Signed
                                                                          : FactorRange::Memberships,
                            .factorScale = settings.real("factor_scale"),
                            .curvatureFloor = settings.real("curvature_floor"),
                            .cellWeight = settings.whole("cell_weight"),
                            .labelWeight = settings.real("label_weight"),
                            .rankShape = settings.real("rank_shape"),
                            .stop = context.progress.stop};
    const CpFactors start =
        initialFactors(tensor, settings.whole("rank"), groupsToStartOn(context, tensor, options.range),
                       context.key.fork("start"));
    context.progress.throwIfStopped();
    return trainCp(context.backend, tensor, context.labels, start, options, context.key.fork("cells"),
                   context.observer);
}

CpResult trainExcess(const TrainingContext& context, const SlotTensor& slots, const ReviewTensor& tensor)
{
    const Settings& settings = context.settings;
    return trainExcessCp(slots, tensor, context.inputs.log(), context.labels,
                         {settings.whole("rank"), settings.whole("epochs"), settings.whole("patience")},
                         context.observer, context.progress);
}

void trainCp(const TrainingContext& context, Run& run)
{
    const bool isExcess = context.settings.text("likelihood") == "excess";
    if (isExcess)
        run.device = "cpu";
    std::unique_ptr<const ReviewTensor> tensor;
    std::unique_ptr<const SlotTensor> slots;
    inParallel({[&] {
                    if (isExcess)
                        slots = std::make_unique<const SlotTensor>(context.inputs.activity(),
                                                                   context.inputs.chance());
                },
                [&] { tensor = std::make_unique<const ReviewTensor>(context.inputs.log()); }});
    context.progress.throwIfStopped();
    CpResult result = isExcess ? trainExcess(context, *slots, *tensor) : trainLogistic(context, *tensor);
    run.summary = result.summary;
    run.scores = std::move(result.scores);
    run.otherScores = std::move(result.otherScores);
    const std::vector<float>& gains = result.factors.weights.values;
    const std::vector<double> weights =
        isExcess ? std::vector<double>(gains.begin(), gains.end() - 1) : componentWeights(result.factors);
    keepComponents(std::move(result.factors), weights, *tensor, run);
    for (auto& [name, coefficients] : result.targets)
        run.weights["target_" + name] = std::move(coefficients);
}

Model cpModel()
{
    Model model{
        .name = "cp",
        .summary = "Bayesian semi-supervised tensor CP",
        .parameters =
            {{"likelihood", "excess", P::Choice{{"excess", "logistic"}},
              "Of the visits beyond chance, or the paper's. Giving any setting from inference on chooses "
              "logistic"},
             {"epochs", "15", P::Whole{1, mostEpochs}, "Passes over the cells; 30 if logistic"},
             {"patience", "0", P::Whole{0, mostEpochs},
              "Stop after so many epochs without a new lowest loss; 0 never does, and nor does gibbs"},
             {"rank", "32", P::Whole{1, 256}, "The most components"},
             {"inference", "natural", P::Choice{{"natural", "sgd", "em", "gibbs"}},
              "Partial natural gradients, stochastic gradients, online EM or Gibbs sampling"},

             {"step_size", "0.5", P::Real{0.001, 1}, "natural: the share of each step that is taken",
              "inference=natural"},
             {"learning_rate", "0.01", P::Real{1e-6, 10}, "sgd: the step size", "inference=sgd"},
             {"forgetting", "0.6", P::Real{0, 1},
              "em: epoch t weighs t to the minus this in the running statistics", "inference=em"},
             {"burn_in", "0.5", P::Real{0, 0.95}, "gibbs: the share of the epochs whose draws are discarded",
              "inference=gibbs"},
             {"batch", "32768", P::Whole{16, 1'000'000'000}, "The most cells that one update looks at"},
             {"zeros", "swapped", P::Choice{{"swapped", "uniform"}},
              "Zeros are real reviews with another reviewer, or any cells"},
             {"factors", "memberships", P::Choice{{"memberships", "signed"}},
              "Factor entries lie between 0 and 1, or anywhere"},
             {"factor_scale", "0.1", P::Real{0.00001, 100},
              "The scale of the factors' prior; a smaller one makes smaller blocks"},
             {"start", "seeds", P::Choice{{"seeds", "random"}},
              "Components start on lockstep seeds and on bursts, or at random"},
             {"curvature_floor", "0.02", P::Real{0.0001, 0.25}, "The least curvature of an observation"},
             {"cell_weight", "1", P::Whole{1, 100}, "How many observations a cell counts as"},
             {"label_weight", "1", P::Real{0.01, 1000}, "How many observations the average label counts as"},
             {"rank_shape", "1", P::Real{1, 10}, "a_1 of the prior that switches components off"}},
        .presets = {{"paper",
                     {{"likelihood", "logistic"},
                      {"zeros", "uniform"},
                      {"factors", "signed"},
                      {"factor_scale", "9"},
                      {"cell_weight", "1"},
                      {"curvature_floor", "0.1"},
                      {"start", "random"}}}},
        .implied = {{"inference=gibbs",
                     {{"epochs", "100"}, {"cell_weight", "4"}, {"factor_scale", "0.0003"}}}},
        .train = trainCp,
        .componentWeight = "Weight"};
    const SettingValues logistic{{"likelihood", "logistic"}};
    model.implied["likelihood=logistic"] = {{"epochs", "30"}};
    for (Parameter& parameter : std::ranges::subrange(
             std::ranges::find(model.parameters, "inference", &Parameter::name), model.parameters.end())) {
        model.implied[parameter.name] = logistic;
        if (parameter.needs.empty())
            parameter.needs = "likelihood=logistic";
    }
    return model;
}

} // namespace

std::vector<Model> declareCpModel()
{
    return {cpModel()};
}

} // namespace lockstep
