#pragma once

// Where projects go when the user names no place.

#include <cstdint>
#include <filesystem>

namespace lockstep {

struct Dataset;

/// The sample's project, in the user's data folder.
std::filesystem::path samplePath(std::uint64_t seed);

/// Writes the sample marketplace as a project that is yet to be analysed.
void createSample(const std::filesystem::path& path, std::uint64_t seed);

/// The project that holds this log already, or else a free name for one: beside the log if that folder is
/// writable, and otherwise in the user's data folder.
std::filesystem::path projectPathFor(const std::filesystem::path& log, const Dataset& dataset);

} // namespace lockstep
