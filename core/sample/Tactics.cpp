#include "core/sample/Tactics.h"

#include "core/base/Error.h"
#include "core/base/Spelling.h"
#include "core/base/Text.h"

#include <algorithm>
#include <format>

namespace lockstep {
namespace {

std::vector<Tactic> allTactics()
{
    std::vector<Tactic> all = standardTactics();
    std::ranges::move(hardTactics(), std::back_inserter(all));
    return all;
}

} // namespace

// clang-format off
std::vector<Tactic> standardTactics()
{
    return {
        {.name = "blatant", .accounts = 36, .products = 8, .density = 0.9, .windowDays = 6},
        {.name = "smear", .accounts = 24, .products = 5, .density = 0.85, .windowDays = 12, .attack = true},
        {.name = "camouflaged", .accounts = 45, .products = 11, .density = 0.65, .windowDays = 16,
         .camouflage = 6},
        {.name = "staggered", .accounts = 32, .products = 14, .density = 0.6, .windowDays = 9,
         .staggerDays = 200},
        {.name = "hijacked", .accounts = 34, .products = 12, .density = 0.65, .windowDays = 15,
         .hijacked = true},
        {.name = "crowd", .accounts = 200, .products = 22, .density = 0.22, .windowDays = 25},
        {.name = "small", .accounts = 9, .products = 7, .density = 0.95, .windowDays = 5},
        {.name = "patient", .accounts = 50, .products = 18, .density = 0.4, .windowDays = 20,
         .staggerDays = 150, .camouflage = 4, .hijacked = true}};
}

std::vector<Tactic> hardTactics()
{
    using enum Tactic::Sharing;
    return {
        {.name = "crew", .accounts = 40, .products = 9, .density = 0.75, .windowDays = 12},
        {.name = "moonlighting", .accounts = 42, .products = 9, .density = 0.75, .windowDays = 12,
         .sharing = SomeAccounts},
        {.name = "second-agency", .accounts = 35, .products = 9, .density = 0.75, .windowDays = 12,
         .sharing = Sellers},
        {.name = "two-faced", .accounts = 35, .products = 5, .density = 0.8, .windowDays = 12, .attack = true,
         .sharing = AllAccounts},
        {.name = "two-products", .accounts = 25, .products = 2, .density = 1, .windowDays = 9},
        {.name = "one-product", .accounts = 40, .products = 1, .density = 1, .windowDays = 9, .camouflage = 3},
        {.name = "one-offs", .accounts = 120, .products = 3, .density = 0, .windowDays = 14, .fewestJobs = 1,
         .mostJobs = 1},
        {.name = "drip", .accounts = 35, .products = 10, .density = 0.75, .windowDays = 360, .camouflage = 3},
        {.name = "pool", .accounts = 400, .products = 60, .density = 0.05, .windowDays = 18, .staggerDays = 330,
         .hijacked = true},
        {.name = "relay", .accounts = 90, .products = 24, .density = 0.17, .windowDays = 10, .staggerDays = 400,
         .relay = true},
        {.name = "covered", .accounts = 36, .products = 9, .density = 0.75, .windowDays = 12, .cover = 2,
         .hijacked = true},
        {.name = "buried", .accounts = 28, .products = 9, .density = 0.7, .windowDays = 12, .camouflage = 45}};
}
// clang-format on

std::vector<Tactic> tacticsNamed(std::span<const std::string> names)
{
    const std::vector<Tactic> all = allTactics();
    std::vector<Tactic> tactics;
    for (const std::string& name : names) {
        if (name == "standard" || name == "hard")
            std::ranges::move(name == "hard" ? hardTactics() : standardTactics(),
                              std::back_inserter(tactics));
        else if (const auto found = std::ranges::find(all, name, &Tactic::name); found != all.end())
            tactics.push_back(*found);
        else
            throw unknownName("tactic", name, tacticNames());
    }
    return tactics;
}

std::vector<std::string> tacticNames()
{
    std::vector<std::string> names{"standard", "hard"};
    std::ranges::transform(allTactics(), std::back_inserter(names), &Tactic::name);
    return names;
}

} // namespace lockstep
