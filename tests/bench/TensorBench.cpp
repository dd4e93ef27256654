// Rebuilds Table 1 of the tensor paper and its figure of AUC per iteration, on planted logs.
//
// Seed n takes the n-th log, in turn, and splits its sellers 60/15/25. A model sees only the first part. Each
// method gets the best of six settings by mean AUC on the second part over three seeds, and its threshold by
// F1 there. The third part is only measured.

#include "app/common/Platform.h"
#include "app/common/QtText.h"
#include "core/base/Text.h"
#include "core/compute/cpu/CpuBackend.h"
#include "core/eval/Auc.h"
#include "core/eval/Retrieval.h"
#include "core/training/Training.h"
#include "tests/bench/Bench.h"
#include "views/Export.h"
#include "views/figures/CurvesFigure.h"

#include <format>
#include <iostream>

using namespace lockstep;

namespace {

constexpr int seeds = 10;
constexpr int tuningSeeds = 3;

struct Method {
    struct Axis {
        std::string name;
        Words values;
    };

    std::string name;
    std::string model;
    std::string inference; ///< empty if it gets no labels
    Axis first;
    Axis second;
};

const Method::Axis ranks{"rank", {"16", "32", "64"}};
const Method::Axis labelWeights{"label_weight", {"1", "10"}};
const std::vector<Method> methods{
    {"M-Zoom",
     "m-zoom",
     "",
     {"density", {"arithmetic", "geometric", "suspiciousness"}},
     {"blocks", {"16", "64"}}},
    {"BPTF", "bptf", "", ranks, {"shape", {"0.1", "0.5"}}},
    {"BNBCP", "bnbcp", "", ranks, {"shape", {"0.1", "0.5"}}},
    {"CP of the excess, no labels", "cp", "", ranks, {"likelihood", {"excess"}}},
    {"CP, natural gradient, no labels", "cp", "", ranks, {"factor_scale", {"0.1", "1"}}},
    {"CP, sufficient statistics", "cp", "em", {"forgetting", {"0", "0.3", "0.6"}}, labelWeights},
    {"CP, stochastic gradient", "cp", "sgd", {"learning_rate", {"0.001", "0.01", "0.1"}}, labelWeights},
    {"CP, natural gradient", "cp", "natural", {"step_size", {"0.25", "0.5", "1"}}, labelWeights}};

struct Result {
    double validationAuc = 0;
    Retrieval retrieval;
    double auc = 0;
    History history;
};

/// One seed's log and split.
class Trial {
public:
    Trial(Backend& backend, const Dataset& dataset, int seed)
        : m_labels(splitAnew(dataset.labels.sellers, dataset.log->sellerIds, seed)),
          m_seed(seed),
          m_blind(projectOf(dataset, {}), backend, {}),
          m_taught(projectOf(dataset, labelsIn(m_labels, {Part::Training, Part::HeldOut})), backend, {})
    {
        if (!hasBothClasses(labelsIn(m_labels, {Part::Validation})))
            throw InputError(dataset.source.name +
                             " has too few abusive sellers to tune on: it takes seven.");
    }

    Result run(const Method& method, const SettingValues& settings)
    {
        Trainer& trainer = method.inference.empty() ? m_blind : m_taught;
        trainer.project().runs.clear();
        const Model& model = findModel(method.model);
        const Run& run = trainer.train(model, model.settings({}, settings), m_seed);
        const std::vector<float>& scores = run.scores.sellers;
        const auto [abusive, honest] = entitiesByClass(labelsIn(m_labels, {Part::Validation}));
        const auto [positives, negatives] = entitiesByClass(labelsIn(m_labels, {Part::HeldOut}));
        return {areaUnderRoc(scores, abusive, honest),
                retrieveAbove(bestThreshold(scores, abusive, honest), scores, positives, negatives),
                areaUnderRoc(scores, positives, negatives), run.history};
    }

private:
    static Project projectOf(Dataset dataset, std::vector<Label> labels)
    {
        dataset.labels = {.sellers = std::move(labels)};
        return {std::make_shared<const Dataset>(std::move(dataset))};
    }

    std::vector<Label> m_labels;
    std::uint64_t m_seed;
    Trainer m_blind;
    Trainer m_taught;
};

template <typename Measure>
std::vector<double> each(std::span<const Result> results, Measure measure)
{
    std::vector<double> values(results.size());
    std::ranges::transform(results, values.begin(), measure);
    return values;
}

/// The chosen settings, and a result per seed.
std::pair<SettingValues, std::vector<Result>> tuneAndRun(const Method& method, std::span<Trial> trials,
                                                         SettingValues settings)
{
    if (!method.inference.empty())
        settings["inference"] = method.inference;
    std::pair<SettingValues, std::vector<Result>> best;
    const auto merit = [](std::span<const Result> results) {
        return meanOf(each(results, &Result::validationAuc));
    };
    for (const std::string& first : method.first.values) {
        for (const std::string& second : method.second.values) {
            settings[method.first.name] = first;
            settings[method.second.name] = second;
            std::vector<Result> results;
            for (Trial& trial : trials.first(tuningSeeds))
                results.push_back(trial.run(method, settings));
            std::cerr << std::format("{}, {} and {}: {:.3f}\n", method.name, first, second, merit(results));
            if (best.second.empty() || merit(results) > merit(best.second))
                best = {settings, std::move(results)};
        }
    }
    for (Trial& trial : trials.subspan(tuningSeeds))
        best.second.push_back(trial.run(method, best.first));
    return best;
}

/// A run that diverged counts from then on with its last value, or as chance.
std::vector<float> meanCurve(std::span<const Result> results, const std::string& metric)
{
    std::vector<float> mean(std::ranges::max(results, {}, [](const Result& one) {
                                return one.history.epochs();
                            }).history.epochs());
    for (const Result& result : results) {
        std::vector<float> series = result.history.series(metric);
        series.resize(mean.size(), series.empty() ? 0.5F : series.back());
        for (int epoch = 0; epoch < countOf(mean); ++epoch)
            mean[epoch] += series[epoch] / static_cast<float>(results.size());
    }
    return mean;
}

void compareSpeeds(const std::vector<float>& natural, const std::vector<float>& sgd)
{
    const float goal = sgd.empty() ? 0.5F : sgd.back();
    const auto reached = std::ranges::find_if(natural, [&](float auc) { return auc >= goal; });
    std::cout << std::format(
        "\nStochastic gradient ends at a held-out AUC of {:.3f} after {} iterations. Natural gradient {}.\n",
        goal, sgd.size(),
        reached == natural.end() ? "never reaches that"
                                 : std::format("reaches that after {}", reached - natural.begin() + 1));
}

void run(const Words& words)
{
    if (words.size() < 2)
        throw InputError("Usage: scripts/bench tensor FOLDER FIGURE.png|svg|pdf [KEY=VALUE]...\nThe settings "
                         "are for cp, and leave out its rivals.");
    SettingValues cpSettings;
    for (const std::string& word : std::span(words).subspan(2))
        cpSettings[word.substr(0, word.find('='))] = word.substr(word.find('=') + 1);
    findModel("cp").settings({}, cpSettings);

    const Platform platform(false);
    Curves curves{.title = "AUC on sellers, by iteration",
                  .subtitle = qt(std::format("Mean of {} seeds", seeds)),
                  .quantity = "Area under ROC",
                  .alwaysShown = {1}};
    const auto writeFigure = [&](const Figure& figure) {
        exportFigure(figure, {760, 420}, {.pixelRatio = 2}, words[1]);
    };
    writeFigure(EmptyFigure(curves.title, "The benchmark has not finished.")); // a bad path should not wait

    CpuBackend backend;
    const std::vector<std::filesystem::path> folders = plantedFolders(words[0]);
    std::vector<Trial> trials;
    trials.reserve(seeds);
    for (int seed = 1; seed <= seeds; ++seed)
        trials.emplace_back(backend, readPlanted(folders[(seed - 1) % folders.size()]), seed);

    std::cout << "| Method | Chosen | Precision | Recall | AUC |\n|---|---|---|---|---|\n";
    std::map<std::string, std::vector<float>> heldOut;
    for (const Method& method : methods) {
        if (!cpSettings.empty() && method.model != "cp")
            continue;
        const auto [settings, results] = tuneAndRun(method, trials, cpSettings);
        std::cout << std::format(
            "| {} | `{}={} {}={}` | {} | {} | {} |\n", method.name, method.first.name,
            settings.at(method.first.name), method.second.name, settings.at(method.second.name),
            meanAndSpread(each(results, [](const Result& one) { return one.retrieval.precision; }), 2),
            meanAndSpread(each(results, [](const Result& one) { return one.retrieval.recall; }), 2),
            meanAndSpread(each(results, &Result::auc)));
        if (method.inference.empty())
            continue;
        const Ink ink{Ink::Category, std::array<float, 3>{3, 1, 6}.at(heldOut.size())};
        const QString name = qt(capitalised(method.name.substr(method.name.find(' ') + 1)));
        heldOut[method.inference] = meanCurve(results, "held_out_auc_sellers");
        curves.lines.push_back({name + ", held out", ink, heldOut[method.inference]});
        curves.lines.push_back({"training", ink, meanCurve(results, "training_auc_sellers"), true});
    }
    compareSpeeds(heldOut["natural"], heldOut["sgd"]);
    writeFigure(CurvesFigure(curves));
}

} // namespace

int main(int count, char** words)
{
    return runBenchmark(count, words, run);
}
