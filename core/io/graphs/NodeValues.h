#pragma once

// Files that give a value to each node of a graph, or to each seller or reviewer of a log.

#include "core/io/ImportOptions.h"
#include "core/project/Dataset.h"

namespace lockstep {

/// Reads the (id, part) file that the options name as `split`, and replaces the dataset's fixed parts. Throws
/// InputError, and then changes nothing.
void attachSplit(Dataset& dataset, const ImportOptions& options);

/// Reads the (id, score) file that the options name as `scores`: a value per node, NaN where it gives none.
/// Throws InputError.
std::vector<float> readScores(const Dataset& dataset, const ImportOptions& options);

/// Reads the (id, class) file that the options name as `labels`: a label per node, empty where it gives none.
/// Throws InputError.
std::vector<std::string> readClasses(const Dataset& dataset, const ImportOptions& options);

/// Throws InputError, naming the file, if no normal node trains in these parts.
void requireNormalTraining(const Dataset& dataset, const std::map<int, Part>& parts,
                           const std::string& fileName);

} // namespace lockstep
