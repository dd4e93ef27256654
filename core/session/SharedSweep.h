#pragma once

// A sweep whose runs are trained on other computers, which need no access to the project's file. They get its
// data as bytes, and each gives back a run for Session::addPacked(). Whoever calls these does the sending.

#include "core/training/Experiment.h"

namespace lockstep {

/// All that training needs of the project. Throws InputError.
std::string packedData(const Project& project);

/// Trains the run that has this place in the sweep's plan. Throws InputError and Stopped.
std::string trainPacked(std::string_view data, const Experiment& sweep, int place, const Backends& backends,
                        const Progress& progress);

} // namespace lockstep
