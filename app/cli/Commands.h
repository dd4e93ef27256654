#pragma once

// The commands that need no display. Each throws InputError for bad usage or input, and then has changed
// nothing.

#include "app/cli/Arguments.h"
#include "app/cli/Console.h"
#include "app/cli/Outcome.h"

namespace lockstep {

Outcome demoCommand(const Arguments& arguments, Console& console);
Outcome analyzeCommand(const Arguments& arguments, Console& console);
/// And `sweep`.
Outcome trainCommand(const Arguments& arguments, Console& console);
Outcome selftestCommand(const Arguments& arguments, Console& console);

Outcome importCommand(const Arguments& arguments, Console& console);
Outcome exportCommand(const Arguments& arguments, Console& console);
Outcome figureCommand(const Arguments& arguments, Console& console);
Outcome reportCommand(const Arguments& arguments, Console& console);
Outcome infoCommand(const Arguments& arguments, Console& console);
Outcome generateCommand(const Arguments& arguments, Console& console);

/// Throws InputError unless a new project may go to the arguments' output or, with --append, one is there.
/// Call it before long work.
void requireRoomForProject(const Arguments& arguments);

/// Makes the sample's project, unless the data folder has it from an earlier time, and returns its path.
std::filesystem::path prepareSample(const Arguments& arguments);

} // namespace lockstep
