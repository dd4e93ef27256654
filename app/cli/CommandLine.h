#pragma once

// This is the entry point of the command line, which parses the arguments and runs the command.

#include "app/cli/Console.h"

#include <vector>

namespace lockstep {

/// Does what the words after the program's name ask for, and returns the exit status: 0 when done, 2 for bad
/// usage or input, and 1 for any other failure.
int runCommandLine(std::vector<std::string> words, Console& console);

} // namespace lockstep
