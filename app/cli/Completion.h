#pragma once

// These functions write the scripts with which bash, fish and zsh complete Lockstep's commands, options and
// choices. Anything else completes as a file name.

#include "app/cli/Syntax.h"

namespace lockstep {

std::string bashCompletion(const Syntax& syntax);
std::string fishCompletion(const Syntax& syntax);
std::string zshCompletion(const Syntax& syntax);

} // namespace lockstep
