// Gives `analyze` half of a log's labels, and measures its ranking on the other half, over ten splits. Then
// it does the same for `boosted` with each of its inputs alone, and with each left out.

#include "core/analysis/Analysis.h"
#include "core/base/Random.h"
#include "core/compute/cpu/CpuBackend.h"
#include "core/eval/Auc.h"
#include "core/training/Ranking.h"
#include "tests/bench/Bench.h"

#include <format>
#include <iostream>

using namespace lockstep;

namespace {

constexpr int splits = 10;
const Words inputNames{"features", "seeds", "ocgnn", "cp"};

/// Half of each class, and the rest.
std::pair<std::vector<Label>, std::vector<Label>> halves(std::vector<Label> labels, int split)
{
    RandomStream(RandomKey(split)).shuffle(labels);
    std::ranges::stable_sort(labels, {}, &Label::abusive);
    std::pair<std::vector<Label>, std::vector<Label>> parts;
    for (int place = 0; place < countOf(labels); ++place)
        (place % 2 == 0 ? parts.first : parts.second).push_back(labels[place]);
    return parts;
}

std::vector<std::pair<std::string, SettingValues>> ablations()
{
    std::vector<std::pair<std::string, SettingValues>> rows{{"`boosted`, all inputs", {}}};
    for (const std::string& input : inputNames)
        rows.push_back({"without " + input, {{"use_" + input, "no"}}});
    for (const std::string& input : inputNames) {
        rows.emplace_back("only " + input, SettingValues());
        for (const std::string& other : inputNames)
            rows.back().second["use_" + other] = other == input ? "yes" : "no";
    }
    return rows;
}

void run(const Words& words)
{
    const Dataset whole = readLabelled("ranking", words);
    const Kind kind = whole.labels.sellers.empty() ? Kind::Reviewer : Kind::Seller;

    CpuBackend backend;
    const Model& boosted = findModel("boosted");
    Words order;
    std::map<std::string, std::vector<double>> aucs;
    for (int split = 1; split <= splits; ++split) {
        auto [given, hidden] = halves(whole.labels[kind], split);
        const auto classes = entitiesByClass(hidden);
        const auto measure = [&](const std::string& row, std::span<const float> scores) {
            if (split == 1)
                order.push_back(row);
            aucs[row].push_back(areaUnderRoc(scores, classes.first, classes.second));
        };
        Dataset half = whole;
        half.labels[kind] = splitAnew(given, whole.log->ids(kind), split);
        const auto seed = static_cast<std::uint64_t>(split);
        const Project project = analyze({std::make_shared<const Dataset>(half)}, backend, {.seed = seed});
        measure("`analyze`", project.findings->rankings[kind].score);

        for (Label& label : half.labels[kind])
            label.part = Part::Training;
        Trainer trainer({std::make_shared<const Dataset>(half)}, backend, {});
        measure("no labels", rank(kind, trainer.inputs(), project.findings->rings,
                                  &trainer.blindRun(defaultSphereModel, seed))
                                 .score);
        for (const auto& [row, settings] : ablations())
            measure(row, trainer.train(boosted, boosted.settings({}, settings), seed).scores[kind]);
        std::cerr << std::format("Split {}: {:.3f}\n", split, aucs[order.front()].back());
    }
    std::cout << std::format("| Ranking of {} | AUC |\n|---|---|\n", keyOf(kind));
    for (const std::string& row : order)
        std::cout << std::format("| {} | {} |\n", row, meanAndSpread(aucs[row]));
}

} // namespace

int main(int count, char** words)
{
    return runBenchmark(count, words, run);
}
