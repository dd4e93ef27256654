// Where projects go when the user names no place.
#pragma once

#include "core/devices/Devices.h"

#include <cstdint>
#include <filesystem>

namespace lockstep {

/// Lockstep's folder among the user's data.  It may not exist yet.
std::filesystem::path dataFolder();
Installation thisInstallation();
/// The sample's project, in that folder, which it makes if need be.
std::filesystem::path samplePath(std::uint64_t seed);

} // namespace lockstep
