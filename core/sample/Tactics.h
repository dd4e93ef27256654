#pragma once

// A tactic describes how a ring that is planted in the made-up marketplace behaves. This file lists them.

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lockstep {

/// How one planted ring works.
struct Tactic {
    /// What it has in common with the ring that was planted before it.
    enum class Sharing { Nothing, SomeAccounts, AllAccounts, Sellers };

    std::string name;
    int accounts = 0;
    int products = 0;
    double density = 0; ///< the chance that one account reviews one product
    int windowDays = 0;
    int staggerDays = 0; ///< each product's window opens somewhere in this span
    int fewestJobs = 3;  ///< products that each account reviews, if there are so many
    int mostJobs = 1000;
    int camouflage = 0;    ///< ordinary reviews per account
    int cover = 0;         ///< honest reviews that are drawn into the window, per paid one
    bool hijacked = false; ///< its accounts have an honest history
    bool attack = false;
    bool relay = false; ///< the products are taken in turn, and each account serves for a stretch of them
    Sharing sharing = Sharing::Nothing;
};

std::vector<Tactic> standardTactics();
std::vector<Tactic> hardTactics();

/// Each name is that of a tactic, or "standard" or "hard" for a whole set. Throws InputError.
std::vector<Tactic> tacticsNamed(std::span<const std::string> names);
/// All that tacticsNamed() takes.
std::vector<std::string> tacticNames();

} // namespace lockstep
