#pragma once

// Scripts that teach a shell the commands, their options and their choices. Anything else completes as a
// file.

#include "app/cli/Syntax.h"

namespace lockstep {

std::string bashCompletion(const Syntax& syntax);
std::string fishCompletion(const Syntax& syntax);
std::string zshCompletion(const Syntax& syntax);

} // namespace lockstep
