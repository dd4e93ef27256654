#pragma once

// Bringing users' files into a project. Each function throws InputError and Stopped.

#include "core/io/ImportOptions.h"
#include "core/project/Project.h"

namespace lockstep {

/// A log or a graph, with the catalogue, the labels and the split that the options name.
Dataset readInput(const Paths& files, const ImportOptions& options, const Progress& progress);

/// Appends the files' reviews, and attaches the catalogue, the labels and the split that the options name.
///
/// New labels leave the findings incomplete. New reviews or sellers leave none, but the previous findings for
/// the next analysis, and of each run what `reindexed` keeps. The decisions stay in any case.
Project extended(Project project, const Paths& files, const ImportOptions& options,
                 const Progress& progress = {});

/// Attaches the side table that the options name, or takes one off. The findings stay, unless that changes
/// the traces of any review.
Project withSideTable(Project project, const ImportOptions& options, const Progress& progress = {});

} // namespace lockstep
