#pragma once

#include <filesystem>
#include <span>
#include <string>

namespace lockstep {

struct TextFile {
    std::string name;
    std::string sha256; ///< of its bytes
    std::string text;   ///< UTF-8 without a byte-order mark; bytes that could not be decoded are U+FFFD
};

/// Reads a file in the encoding that its byte-order mark names, or else in `encoding` (UTF-8 if empty).
/// Throws InputError if it is missing, empty or not text.
TextFile readTextFile(const std::filesystem::path& path, const std::string& encoding = {});
/// The same for bytes that are at hand, such as a file in a zip.
TextFile textFileOf(const std::string& name, const std::string& bytes, const std::string& encoding = {});

/// The file's name in UTF-8, for messages.
std::string fileNameOf(const std::filesystem::path& path);
/// Of the files' bytes, one file after another.
std::string sha256OfFiles(std::span<const std::filesystem::path> paths);

bool hasUndecodedBytes(std::string_view text);
/// Throws AmbiguousInput, asking for the encoding, if `text` from this line has undecoded bytes.
void requireDecoded(std::string_view text, const std::string& fileName, int line);

} // namespace lockstep
