#pragma once

// Reads a log from bytes, for the tests of what real exports hold.

#include "GraphFiles.h"
#include "LogFiles.h"
#include "core/io/logs/LogReader.h"
#include "tests/support/Logs.h"
#include "tests/support/Suite.h"
#include "tests/support/Support.h"

namespace lockstep {

inline Dataset importOf(std::string_view bytes, const ImportOptions& options = {})
{
    return readLog(Scratch().write("export", bytes), options);
}

/// As linesOf(), sorted and joined by spaces.
inline QString reviewsOf(const Dataset& dataset)
{
    QStringList lines = linesOf(*dataset.log);
    lines.sort();
    return lines.join(' ');
}

inline QString imported(std::string_view bytes, const ImportOptions& options = {})
{
    return reviewsOf(importOf(bytes, options));
}

inline QString refusalOf(std::string_view bytes, const ImportOptions& options = {})
{
    return inputErrorOf([&] { importOf(bytes, options); });
}

} // namespace lockstep
