// Where projects go when the user names no place.
#pragma once

#include <cstdint>
#include <filesystem>

namespace lockstep {

/// Lockstep's folder among the user's data. It is made if need be.
std::filesystem::path dataFolder();
/// The sample's project, in that folder.
std::filesystem::path samplePath(std::uint64_t seed);

} // namespace lockstep
