#pragma once

// The decisions by which a team works: own cases, assignments, second opinions, appeals and attached files.
// As in Decisions.h, they are ready to be signed and recorded, and each function throws InputError if the
// thing cannot be done.

#include "core/casework/Subject.h"
#include "core/casework/Workbench.h"

#include <filesystem>

namespace lockstep {

inline constexpr std::uintmax_t mostAttachedBytes = 25'000'000;

/// The members are a list's sellers, accounts and single reviews. There may be none yet.
Decision startingCase(const Workbench& bench, const std::string& title, const Shortlist& members);
/// Adds those that the case lacks, or takes out those that it has. No verdict changes.
Decision including(const Workbench& bench, const Shortlist& ownCase, const Shortlist& members,
                   bool areIncluded);
Decision renaming(const Shortlist& ownCase, const std::string& title);

/// To nobody, if the name is empty.
Decision assigning(const Workbench& bench, const Subject& subject, const std::string& analyst);
/// A second analyst confirms the verdict that stands, or returns it to the first. A returned one no longer
/// stands.
Decision reviewing(const Workbench& bench, const Subject& subject, bool isConfirmed,
                   const std::string& analyst);

/// Why the seller's appeal cannot reach this stage, from Notify to Overturn. It is empty if it can.
std::string obstacleToAppeal(const FindingsIndex& findings, const Subject& seller, Action stage);
/// Overturning clears the seller, and each review that was to be taken down.
Decision appealing(const Workbench& bench, const Subject& seller, Action stage, int day);

/// The file's bytes and its name, without its folder, go into the project.
Decision attaching(const Workbench& bench, const Subject& subject, const std::filesystem::path& file);
/// The history keeps the file.
Decision detaching(const Decision& attachment);
/// Writes it whole or not at all, and never as a program that could be run.
void saveAttachment(const Decision& attachment, const std::filesystem::path& path);

} // namespace lockstep
