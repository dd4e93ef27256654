#pragma once

// Parts of a project as bytes, to send to another computer that has the same version of Lockstep. The bytes
// are a project's database with nothing else in it. Each function throws InputError.

#include "core/project/Project.h"

namespace lockstep {

std::string packed(const Dataset& dataset);
Dataset unpackedDataset(std::string_view bytes);

std::string packed(const Run& run);
/// It must fit the dataset.
Run unpackedRun(std::string_view bytes, const Dataset& dataset);

} // namespace lockstep
