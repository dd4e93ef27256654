#pragma once

// These functions write the reference of all commands, models and settings from their declarations.

#include <string>
#include <vector>

namespace lockstep {

/// The forms that `lockstep reference` prints.
std::vector<std::string> referenceForms();

/// Every command, option, model and setting as Markdown or a man page, or a shell's completion script.
std::string referenceAs(const std::string& form);

/// The models and their settings as plain text, for `lockstep train --help`.
std::string modelsInWords();

} // namespace lockstep
