#pragma once

// The inputs that an import's options name, whether they are files or are held in memory. Each function
// throws InputError and Stopped.

#include "core/io/ImportOptions.h"

namespace lockstep {

/// As readSheets() and readSheet().
std::vector<Sheet> sheetsOf(const std::filesystem::path& input, const ImportOptions& options,
                            const SheetRequest& request, std::vector<std::string>& passedOver);
Sheet sheetOf(const std::filesystem::path& input, const ImportOptions& options, const SheetRequest& request);

/// Of the contents of one after another.
std::string sha256Of(const Paths& inputs, const ImportOptions& options);

} // namespace lockstep
