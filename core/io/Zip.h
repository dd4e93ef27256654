#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>

namespace lockstep {

/// The bytes of those files in a zip whose paths pass the test, by path. Throws InputError if it is no zip,
/// is cut off or is damaged.
std::map<std::string, std::string> unzip(const std::filesystem::path& path,
                                         const std::function<bool(const std::string&)>& isWanted);

/// Whether this is a zip, whole or not, in which some file's path passes the test.
bool zipHolds(const std::filesystem::path& path, const std::function<bool(const std::string&)>& isWanted);

} // namespace lockstep
