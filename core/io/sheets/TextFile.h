#pragma once

// Bytes as text. Text is UTF-8, with U+FFFD for whatever could not be decoded.

#include <string>

namespace lockstep {

/// A file's text, in the encoding that its byte-order mark names, or else in `encoding` (UTF-8 if empty).
/// Throws InputError if it is empty or not text.
std::string textOf(const std::string& name, std::string bytes, const std::string& encoding = {});

/// Of bytes that are meant to be UTF-8.
std::string decodedText(std::string_view bytes);
std::string hexOf(std::string_view bytes);
/// Bytes that are not text, such as a UUID, are spelled in hexadecimal.
std::string textOrHex(std::string_view bytes);

bool hasUndecodedBytes(std::string_view text);
/// Throws AmbiguousInput, asking for the encoding, if `text` from this line has undecoded bytes.
void requireDecoded(std::string_view text, const std::string& fileName, int line);

} // namespace lockstep
