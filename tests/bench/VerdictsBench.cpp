// Plays an analyst who is always right. The log is analysed without labels; some labels are given as verdicts
// and learnt from; and the ranking is measured on the labels that are left.

#include "core/analysis/Analysis.h"
#include "core/analysis/VerdictLearning.h"
#include "core/base/Random.h"
#include "core/compute/cpu/CpuBackend.h"
#include "core/eval/Auc.h"
#include "core/session/Decisions.h"
#include "tests/bench/Bench.h"

#include <format>
#include <iostream>

using namespace lockstep;

namespace {

constexpr int draws = 10;
constexpr int verdictsPerRound = 10;

struct Analyst {
    Workbench bench;
    Kind kind = Kind::Seller;
    std::vector<Label> left;

    /// Judges the first that are left, and learns.
    void judge(int count)
    {
        Project project = bench.project();
        for (const Label& label : std::span(left).first(count))
            project.journal.add(verdictOn(bench, Entity{kind, label.entity},
                                          label.abusive ? Status::Abusive : Status::Cleared));
        left.erase(left.begin(), left.begin() + count);
        bench.set(learnFromVerdicts(std::move(project)));
    }

    void followTheQueue(int count)
    {
        for (int done = 0; done < count; done += verdictsPerRound) {
            std::ranges::sort(left, {}, [&](const Label& label) {
                return bench.findingsIndex()->rank({kind, label.entity});
            });
            judge(verdictsPerRound);
        }
    }

    double aucOf(const Workbench& ranked) const
    {
        const auto [abusive, honest] = entitiesByClass(left);
        return areaUnderRoc(ranked.findingsIndex()->values().rankings[kind].score, abusive, honest);
    }
};

void run(const Words& words)
{
    Dataset dataset = readLabelled("verdicts", words);
    const Kind kind = dataset.labels.sellers.empty() ? Kind::Reviewer : Kind::Seller;
    const std::vector<Label> labels = std::exchange(dataset.labels, {})[kind];
    CpuBackend backend;
    const Workbench unaided(analyze({std::make_shared<const Dataset>(dataset)}, backend, {}));

    std::cout << "| Verdicts | AUC before | AUC after |\n|---|---|---|\n";
    for (const int count : {10, 30, 100}) {
        std::vector<double> before;
        std::vector<double> after;
        for (int draw = 1; draw <= draws; ++draw) {
            Analyst analyst{unaided, kind, labels};
            RandomStream(RandomKey(draw)).shuffle(analyst.left);
            analyst.judge(count);
            before.push_back(analyst.aucOf(unaided));
            after.push_back(analyst.aucOf(analyst.bench));
        }
        std::cout << std::format("| {} at random | {} | {} |\n", count, meanAndSpread(before),
                                 meanAndSpread(after));
    }
    for (const int count : {30, 100}) {
        Analyst analyst{unaided, kind, labels};
        analyst.followTheQueue(count);
        std::cout << std::format("| {} from the top | {:.3f} | {:.3f} |\n", count, analyst.aucOf(unaided),
                                 analyst.aucOf(analyst.bench));
    }
}

} // namespace

int main(int count, char** words)
{
    return runBenchmark(count, words, run);
}
