#pragma once

// These functions read files out of a zip archive that is held in memory.

#include <functional>
#include <map>
#include <string>

namespace lockstep {

/// Picks files in a zip by their paths.
using PathTest = std::function<bool(const std::string&)>;

/// The contents of those files that pass the test, by path. Throws InputError if the bytes are no zip, are
/// cut off or damaged, or unpack to more than the limit.
std::map<std::string, std::string> unzip(const std::string& name, std::string_view bytes,
                                         const PathTest& isWanted);

/// Whether the bytes are a zip, whole or not, in which some file passes the test.
bool zipHolds(std::string_view bytes, const PathTest& isWanted);

} // namespace lockstep
