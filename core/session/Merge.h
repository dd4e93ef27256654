#pragma once

// Copies of a project may be worked on apart. This file finds what one has that another lacks. Since the
// journal orders decisions in the same way in every copy, neither the order of merging nor merging twice
// makes a difference.

#include "core/project/Project.h"

namespace lockstep {

/// Throws InputError, which names the other file, unless the two began with the same log or graph.
void requireCopy(const Project& project, const Project& other, const std::string& name);

/// The other's decisions that the journal lacks, ready to follow it. `own` is that journal's dataset.
std::vector<Decision> decisionsFrom(const Project& other, const Dataset& own, const Journal& journal);

/// Adds the other's runs that it lacks. One that was trained on other reviews keeps only its scores and
/// curves.
Project withRunsFrom(const Project& other, Project project);

/// The names of the files that only the other had appended. Their reviews are not merged.
std::vector<std::string> batchesOnlyIn(const Project& other, const Project& project);

} // namespace lockstep
