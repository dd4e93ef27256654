#pragma once

// A user's file as a whole: its bytes, its name and its hash.

#include <filesystem>
#include <span>
#include <string>

namespace lockstep {

/// Throws InputError if the file cannot be read, or is past the limit.
std::string bytesOf(const std::filesystem::path& path);

/// The file's name, for messages.
std::string fileNameOf(const std::filesystem::path& path);
/// Of the files' bytes, one file after another.
std::string sha256OfFiles(std::span<const std::filesystem::path> paths);

} // namespace lockstep
