#pragma once

// This file imports another tool's scores, so that they can be compared with Lockstep's own runs.

#include "core/io/ImportOptions.h"
#include "core/training/Training.h"

namespace lockstep {

/// Another tool's scores as a run, measured on a split. Throws InputError.
Run importedRun(const Project& project, const ImportOptions& file, const RunOptions& options,
                std::uint64_t seed);

} // namespace lockstep
