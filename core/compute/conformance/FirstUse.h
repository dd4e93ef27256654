#pragma once

// A card, a driver or a compiler can make a kernel go wrong without any error. So a device has to pass the
// conformance suite before it is first trusted with a user's data.

#include "core/compute/Backend.h"

#include <filesystem>

namespace lockstep {

/// Runs the suite, unless the folder remembers the result for this identity, which names the card, the driver
/// and the build. Throws DeviceError if an operation is wrong, or was. A failure of the device itself, such
/// as a lack of memory, is thrown too but not remembered.
void requireConformance(Backend& backend, const std::string& identity, const std::filesystem::path& folder);

} // namespace lockstep
