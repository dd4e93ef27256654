#pragma once

// This is the entry point for importing a graph, from NumPy, MATLAB or LINQS files or from tables.

#include "core/base/Progress.h"
#include "core/io/ImportOptions.h"
#include "core/project/Dataset.h"

namespace lockstep {

/// Whether the file, or the options that come with it, mean a graph and not a review log.
bool isGraphInput(const std::filesystem::path& path, const ImportOptions& options);

/// Reads an attributed graph, and its fixed split if it or the options have one.
/// Throws InputError and Stopped.
Dataset readGraph(const std::filesystem::path& path, const ImportOptions& options,
                  const Progress& progress = {});

} // namespace lockstep
