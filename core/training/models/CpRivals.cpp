// The unsupervised tensor methods that logistic CP is compared with.

#include "core/base/Stopwatch.h"
#include "core/baselines/MZoom.h"
#include "core/baselines/PoissonCp.h"
#include "core/training/Components.h"
#include "core/training/Registry.h"

namespace lockstep {
namespace {

using P = Parameter;

std::vector<double> lambdasOf(const CpFactors& factors)
{
    return {factors.weights.values.begin(), factors.weights.values.end() - 1};
}

void keep(CpFactors factors, std::span<const double> densities, const ReviewTensor& tensor, Run& run)
{
    for (const Kind kind : allKinds)
        run.scores[kind] = componentScores(factors.modes[tensor.modeOf(kind)], densities);
    const std::vector<double> weights = lambdasOf(factors);
    keepComponents(std::move(factors), weights, tensor, run);
}

void trainMZoom(const TrainingContext& context, Run& run)
{
    const ReviewTensor tensor(context.inputs.log());
    const Stopwatch stopwatch;
    CpFactors blocks = findDenseBlocks(tensor, static_cast<Density>(context.settings.choice("density")),
                                       context.settings.whole("blocks"), context.progress);
    run.summary = {.ending = Ending::Completed, .seconds = stopwatch.seconds()};
    const std::vector<double> densities = lambdasOf(blocks);
    keep(std::move(blocks), densities, tensor, run);
}

template <auto Train>
void trainPoisson(const TrainingContext& context, Run& run)
{
    const Settings& settings = context.settings;
    const ReviewTensor tensor(context.inputs.log());
    const PoissonOptions options{settings.whole("rank"), settings.whole("epochs"), settings.whole("patience"),
                                 settings.real("shape")};
    PoissonResult result = Train(tensor, options, context.key, context.observer);
    run.summary = result.summary;
    const std::vector<double> densities = componentDensities(result.factors);
    keep(std::move(result.factors), densities, tensor, run);
}

Model poissonModel(const std::string& name, const std::string& summary, Model::Train train)
{
    return {.name = name,
            .summary = summary,
            .parameters = {{"epochs", "60", P::Whole{1, mostEpochs}, "The most passes over the reviews"},
                           {"patience", "5", P::Whole{0, mostEpochs},
                            "Stop after so many epochs without a lower loss; 0 never does"},
                           {"rank", "32", P::Whole{1, 256}, "Components"},
                           {"shape", "0.1", P::Real{0.01, 10},
                            "Of the factors' prior; a smaller one makes sparser factors"}},
            .train = std::move(train),
            .usesBackend = false,
            .usesLabels = false,
            .componentWeight = "Reviews"};
}

Model mZoomModel()
{
    return {.name = "m-zoom",
            .summary = "Dense blocks of the tensor, by greedy peeling",
            .parameters = {{"density", "arithmetic", P::Choice{{"arithmetic", "geometric", "suspiciousness"}},
                            "Reviews over the mean side, over the geometric mean side, or their log odds"},
                           {"blocks", "32", P::Whole{1, 256}, "How many to find"}},
            .train = trainMZoom,
            .usesBackend = false,
            .usesLabels = false,
            .componentWeight = "Density"};
}

} // namespace

std::vector<Model> declareCpRivals()
{
    return {poissonModel("bptf", "Bayesian Poisson tensor factorisation", trainPoisson<trainBptf>),
            poissonModel("bnbcp", "Beta-negative-binomial tensor CP", trainPoisson<trainBnbcp>),
            mZoomModel()};
}

} // namespace lockstep
