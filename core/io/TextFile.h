#pragma once

// A file's bytes, and bytes as text. Text is UTF-8, with U+FFFD for whatever could not be decoded.

#include <filesystem>
#include <span>
#include <string>

namespace lockstep {

/// Throws InputError if the file cannot be read, or is past the limit.
std::string bytesOf(const std::filesystem::path& path);

/// A file's text, in the encoding that its byte-order mark names, or else in `encoding` (UTF-8 if empty).
/// Throws InputError if it is empty or not text.
std::string textOf(const std::string& name, std::string_view bytes, const std::string& encoding = {});

/// Of bytes that are meant to be UTF-8.
std::string decodedText(std::string_view bytes);
/// Bytes that are not text, such as a UUID, are spelled in hexadecimal.
std::string textOrHex(std::string_view bytes);

/// The file's name, for messages.
std::string fileNameOf(const std::filesystem::path& path);
/// Of the files' bytes, one file after another.
std::string sha256OfFiles(std::span<const std::filesystem::path> paths);

bool hasUndecodedBytes(std::string_view text);
/// Throws AmbiguousInput, asking for the encoding, if `text` from this line has undecoded bytes.
void requireDecoded(std::string_view text, const std::string& fileName, int line);

} // namespace lockstep
