// Shows where detection ends: plants one ring at a time in a generated marketplace, ever smaller and thinner,
// and counts how often the `lockstep` seeds recover it.

#include "core/sample/Marketplace.h"
#include "core/training/ModelInputs.h"
#include "tests/bench/Bench.h"
#include "tests/support/Recovery.h"

#include <format>
#include <iostream>

using namespace lockstep;

namespace {

constexpr int seeds = 5;
constexpr std::array sizes{3, 4, 6, 10, 20, 50, 150};
constexpr std::array densities{1.0, 0.7, 0.5, 0.3, 0.2, 0.1};

int timesRecovered(const Tactic& tactic, bool withDates)
{
    int recovered = 0;
    for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
        const Marketplace market =
            generateMarketplace({.seed = seed, .tactics = {tactic}, .withDates = withDates});
        ModelInputs inputs(std::make_shared<const Dataset>(market.dataset));
        recovered +=
            bestMatch(inputs.log(), inputs.seeded({}).rings, market.truth.at(0).reviewers).isRecovered() ? 1
                                                                                                         : 0;
    }
    return recovered;
}

void printGrid(const std::string& title, Tactic tactic, bool withDates = true)
{
    std::cout << std::format("\n{}: times recovered of {}\n\n| Accounts |", title, seeds);
    for (const double density : densities)
        std::cout << std::format(" Density {} |", density);
    std::cout << "\n|---|---|---|---|---|---|---|\n";
    tactic.products = 10;
    tactic.fewestJobs = 1;
    for (const int accounts : sizes) {
        std::cout << std::format("| {} |", tactic.accounts = accounts);
        for (const double density : densities) {
            tactic.density = density;
            std::cout << std::format(" {} |", timesRecovered(tactic, withDates));
        }
        std::cout << '\n';
    }
}

void run(const Words& /*arguments*/)
{
    printGrid("New accounts, two weeks a product", {.windowDays = 14});
    printGrid("Hijacked accounts, two weeks a product", {.windowDays = 14, .hijacked = true});
    printGrid("New accounts, dripped over a year", {.windowDays = 360});
    printGrid("New accounts, in a log without dates", {.windowDays = 14}, false);
}

} // namespace

int main(int count, char** words)
{
    return runBenchmark(count, words, run);
}
