#pragma once

// What the readers refuse. Each limit lies far above real use, and docs/logs.md states them.

#include <cstdint>
#include <string>

namespace lockstep {

/// Of one row, with any line breaks in it.
inline constexpr std::size_t mostRowBytes = 16'000'000;
inline constexpr int mostColumns = 100'000;
inline constexpr int mostRows = 200'000'000;
/// Of brackets in JSON, and of elements in a workbook.
inline constexpr int deepestNesting = 64;
/// Of the files and folders in a folder.
inline constexpr int mostFiles = 200'000;
/// As in a workbook in a zip in a gzip.
inline constexpr int mostWrappers = 3;

/// Of a file, once it is unpacked: a quarter of the memory at hand, and at most 16 GB.
std::int64_t mostFileBytes();

// These throw InputError.
[[noreturn]] void refuseLargeFile(const std::string& name);
[[noreturn]] void refuseLongRow(const std::string& name, int line);

} // namespace lockstep
