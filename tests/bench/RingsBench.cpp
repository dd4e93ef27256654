// Does what `lockstep analyze` does on planted logs, without their labels, and compares the findings with the
// truth: a table of ring, role and id, as `lockstep generate --truth` writes.

#include "core/analysis/Analysis.h"
#include "core/base/Stopwatch.h"
#include "core/compute/cpu/CpuBackend.h"
#include "core/eval/Retrieval.h"
#include "core/io/logs/LogReader.h"
#include "core/store/ProjectFile.h"
#include "tests/bench/Bench.h"
#include "tests/support/Recovery.h"
#include "tests/support/Support.h"

#include <sys/resource.h>

#include <format>
#include <iostream>

using namespace lockstep;

namespace {

constexpr int ringsConsidered = 15;

/// The reviewers of each ring, by its tactic or else its name.
std::map<std::string, Words> readTruth(const std::filesystem::path& path)
{
    std::map<std::string, Words> reviewers;
    for (const QString& line : QString::fromStdString(readFile(path)).remove('"').split('\n'))
        if (const QStringList cells = line.trimmed().split(','); cells.value(1) == "reviewer")
            reviewers[(cells[0] + ' ' + cells.value(3)).trimmed().toStdString()].push_back(
                cells.value(2).toStdString());
    return reviewers;
}

struct Totals {
    std::vector<double> recovered;
    std::vector<double> others;
    std::vector<double> precision;
    std::vector<double> seconds;
};

void measure(const std::filesystem::path& folder, Totals& totals)
{
    const Scratch scratch;
    const Stopwatch stopwatch;
    CpuBackend backend;
    const Project project =
        analyze({std::make_shared<const Dataset>(readLog(folder / "reviews.csv", {}))}, backend, {});
    ProjectFile(scratch.path("bench.lockstep")).create(project);
    totals.seconds.push_back(stopwatch.seconds());

    const std::span rings(project.findings->rings);
    std::set<int> matched;
    std::string missed;
    totals.recovered.push_back(0);
    for (const auto& [name, accounts] : readTruth(folder / "truth.csv")) {
        const Match match =
            bestMatch(project.log(), rings.first(std::min(countOf(rings), ringsConsidered)), accounts);
        if (match.isRecovered())
            ++totals.recovered.back();
        else
            missed += std::format("; missed {} (F1 {:.2f})", name, match.f1);
        if (match.f1 >= 0.5)
            matched.insert(match.ring);
    }
    totals.others.push_back(countOf(rings) - countOf(matched));
    const auto [abusive, honest] = entitiesByClass(readPlanted(folder).labels.sellers);
    totals.precision.push_back(averagePrecision(project.findings->rankings.sellers.score, abusive, honest));
    std::cout << std::format(
        "{}: {} recovered, {} others, {} explained, average precision {:.3f}, {:.1f} s{}\n", folder.string(),
        totals.recovered.back(), totals.others.back(), project.findings->explained.size(),
        totals.precision.back(), totals.seconds.back(), missed);
}

void run(const Words& folders)
{
    if (folders.empty())
        throw InputError("Usage: scripts/bench rings FOLDER...");
    Totals totals;
    for (const std::string& parent : folders)
        for (const std::filesystem::path& folder : plantedFolders(parent))
            measure(folder, totals);
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    std::cout << std::format(
        "Mean: {:.1f} recovered, {:.1f} others, average precision {:.3f}, {:.1f} s; peak {} MB\n",
        meanOf(totals.recovered), meanOf(totals.others), meanOf(totals.precision), meanOf(totals.seconds),
        usage.ru_maxrss / 1024);
}

} // namespace

int main(int count, char** words)
{
    return runBenchmark(count, words, run);
}
