#pragma once

// What the benchmarks share.

#include "core/base/Error.h"
#include "core/project/Dataset.h"

#include <filesystem>
#include <functional>

namespace lockstep {

using Words = std::vector<std::string>;

/// Runs a benchmark on the program's arguments, and returns its exit status.
int runBenchmark(int count, char** words, const std::function<void(const Words&)>& benchmark);

/// The folder if it holds a reviews.csv, or else those in it that do, by name. Throws InputError if none
/// does.
std::vector<std::filesystem::path> plantedFolders(const std::filesystem::path& folder);
/// Its reviews.csv, with the labels of its seller_labels.csv.
Dataset readPlanted(const std::filesystem::path& folder);

/// What the words LOG LABELS [IMPORT OPTION]... name. Throws InputError, with the benchmark's usage.
Dataset readLabelled(const std::string& benchmark, Words words);

/// The labels, split into their parts anew for each number.
std::vector<Label> splitAnew(std::vector<Label> labels, std::span<const std::string> ids, int number);

double meanOf(std::span<const double> values);
/// "0.973 ± 0.004": the mean and the standard deviation.
std::string meanAndSpread(std::span<const double> values, int decimals = 3);

} // namespace lockstep
