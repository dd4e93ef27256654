// Whether labels help `cp`: its AUC on half of the labelled sellers, against the share of all that it is
// given, beside its unsupervised rivals. Each planted log is one draw.

#include "app/common/Platform.h"
#include "app/common/QtText.h"
#include "core/compute/cpu/CpuBackend.h"
#include "core/training/Training.h"
#include "tests/bench/Bench.h"
#include "views/Export.h"
#include "views/figures/RatesFigure.h"

#include <format>
#include <iostream>

using namespace lockstep;

namespace {

constexpr std::array shares{0.0, 0.05, 0.1, 0.25, 0.5};

struct Contender {
    std::string name;
    std::string model;
    SettingValues settings;
};

const std::vector<Contender> contenders{{"CP", "cp"},
                                        {"Logistic CP", "cp", {{"likelihood", "logistic"}}},
                                        {"BPTF", "bptf"},
                                        {"BNBCP", "bnbcp"},
                                        {"M-Zoom", "m-zoom"}};

/// Of each class, the last half is held out whatever the share.
Dataset withShareOfLabels(Dataset dataset, double share, int seed)
{
    RandomStream(RandomKey(seed)).shuffle(dataset.labels.sellers);
    const auto [abusive, honest] = entitiesByClass(dataset.labels.sellers);
    dataset.labels = {};
    for (const std::vector<int>* sellers : {&abusive, &honest})
        for (int place = 0; place < countOf(*sellers); ++place)
            if (const bool isTest = 2 * place >= countOf(*sellers);
                isTest || place < share * countOf(*sellers))
                dataset.labels.sellers.push_back(
                    {(*sellers)[place], sellers == &abusive, isTest ? Part::HeldOut : Part::Training});
    std::ranges::sort(dataset.labels.sellers, {}, &Label::entity);
    return dataset;
}

std::vector<double> aucsOf(const Contender& contender, std::span<const Dataset> logs, double share)
{
    CpuBackend backend;
    const Model& model = findModel(contender.model);
    std::vector<double> aucs(logs.size());
    for (int index = 0; index < countOf(logs); ++index) {
        Trainer trainer({std::make_shared<const Dataset>(withShareOfLabels(logs[index], share, index + 1))},
                        backend, {});
        aucs[index] =
            trainer.train(model, model.settings({}, contender.settings), index + 1).testAuc.value_or(NAN);
    }
    return aucs;
}

void run(const Words& words)
{
    if (words.size() != 2)
        throw InputError("Usage: scripts/bench labels FOLDER FIGURE.png|svg|pdf");
    const Platform platform(false);
    std::vector<Dataset> logs;
    std::ranges::transform(plantedFolders(words[0]), std::back_inserter(logs), readPlanted);
    Rates rates{{"Labels help CP find buyers",
                 qt(std::format("Mean of {} planted markets; the dashes are chance", logs.size()))},
                "Share of the sellers that are labelled",
                "Held-out AUC",
                {},
                {0, 0.5, 1, 0.5}};
    std::cout << "| Labelled | none | 5% | 10% | 25% | 50% |\n|---|---|---|---|---|---|\n";
    for (const Contender& contender : contenders) {
        Rates::Line line{qt(contender.name), {Ink::Category, static_cast<float>(rates.lines.size())}};
        std::cout << "| " << contender.name;
        std::vector<double> aucs;
        for (const double share : shares) {
            if (aucs.empty() || findModel(contender.model).usesLabels)
                aucs = aucsOf(contender, logs, share);
            line.points.append({share, meanOf(aucs)});
            std::cout << " | " << meanAndSpread(aucs);
        }
        std::cout << " |\n";
        rates.caption.legend.push_back({line.name, line.ink, LegendEntry::Line});
        rates.lines.push_back(std::move(line));
    }
    exportFigure(RatesFigure(rates), {760, 400},
                 {.pixelRatio = 2, .restyling = {.ranges = {{{{0, shares.back()}}, {{0.4, 1}}}}}}, words[1]);
}

} // namespace

int main(int count, char** words)
{
    return runBenchmark(count, words, run);
}
