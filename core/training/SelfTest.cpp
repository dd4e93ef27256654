#include "core/training/SelfTest.h"

#include "core/sample/Marketplace.h"
#include "core/training/Training.h"

#include <cmath>

namespace lockstep {
namespace {

constexpr int epochs = 20;
constexpr double tolerance = 1e-3;

struct Trial {
    std::string name;
    std::string model;
    std::string preset;
    SettingValues settings;
};

// With swapped zeros, so small a log leaves CP nothing to learn, and any back end would agree on that.
const std::vector<Trial> trials{
    {"training oc-gcn", "oc-gcn", "", {{"layers", "24-10"}, {"dropout", "0.2"}, {"radius_every", "3"}}},
    {"training oc-gat", "oc-gat", "", {{"layers", "6-10"}, {"heads", "3"}}},
    // Offsets from their own mean sum to zero, so without dropout the first gradient of a weight whose pooled
    // input is the same for all nodes is rounding error, which Adam scales up to a whole step.
    {"training oc-sage", "oc-sage", "", {{"layers", "24-10"}, {"dropout", "0.2"}}},
    {"training oc-anchored", "oc-anchored", "", {{"layers", "10"}, {"learning_rate", "0.01"}}},
    // With full steps the loss is rounding error within a few epochs, and rounding decides which of the nodes
    // on the sphere are inside it.
    {"training oc-contrast", "oc-contrast", "", {{"width", "10"}, {"step_size", "0.05"}, {"beta", "0.001"}}},
    {"training cp", "cp", "", {{"rank", "6"}, {"zeros", "uniform"}, {"factor_scale", "1"}}},
    {"training cp, em",
     "cp",
     "",
     {{"rank", "6"}, {"zeros", "uniform"}, {"factor_scale", "1"}, {"inference", "em"}}},
    {"training cp, paper", "cp", "paper", {{"rank", "6"}}}};

double largestGap(const std::vector<float>& losses, const std::vector<float>& expected)
{
    if (countOf(losses) != epochs || countOf(expected) != epochs ||
        std::ranges::min(losses) > 0.9 * losses.front())
        return INFINITY;
    double gap = 0;
    for (int epoch = 0; epoch < epochs; ++epoch) {
        const double own = std::abs(losses[epoch] / expected[epoch] - 1);
        gap = std::isnan(own) ? INFINITY : std::max(gap, own);
    }
    return gap;
}

} // namespace

std::vector<ConformanceRow> checkTraining(Backend& backend, Backend& reference)
{
    const Project project{std::make_shared<const Dataset>(generateMarketplace({.reviews = 500}).dataset)};
    std::vector<ConformanceRow> rows;
    for (const Trial& trial : trials) {
        const Model& model = findModel(trial.model);
        SettingValues settings = trial.settings;
        settings["epochs"] = std::to_string(epochs);
        if (model.name != contrastModel)
            settings["patience"] = "0";
        const auto trainOn = [&](Backend& chosen) {
            Trainer trainer(project, chosen, {});
            trainer.train(model, model.settings(trial.preset, settings), 1);
            return trainer.project().runs.back();
        };
        const auto first = trainOn(backend);
        const auto second = trainOn(backend);
        const bool repeats = first->history == second->history && first->scores == second->scores;
        const double gap =
            largestGap(first->history.series("loss"), trainOn(reference)->history.series("loss"));
        rows.push_back({trial.name, repeats ? gap : INFINITY, tolerance});
    }
    return rows;
}

} // namespace lockstep
