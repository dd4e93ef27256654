#pragma once

// The commands that need no display. Each throws InputError for bad usage or input,
// and then has changed nothing.

#include "app/cli/Arguments.h"
#include "app/cli/CommandOutput.h"
#include "app/cli/Console.h"
#include "core/session/Opening.h"
#include "core/session/SubjectNames.h"

namespace lockstep {

CommandOutput demoCommand(const Arguments& arguments, Console& console);
CommandOutput analyzeCommand(const Arguments& arguments, Console& console);
/// And `sweep`.
CommandOutput trainCommand(const Arguments& arguments, Console& console);
CommandOutput scoreCommand(const Arguments& arguments, Console& console);
CommandOutput selftestCommand(const Arguments& arguments, Console& console);

CommandOutput importCommand(const Arguments& arguments, Console& console);
CommandOutput exportCommand(const Arguments& arguments, Console& console);
CommandOutput figureCommand(const Arguments& arguments, Console& console);
CommandOutput reportCommand(const Arguments& arguments, Console& console);
CommandOutput infoCommand(const Arguments& arguments, Console& console);
CommandOutput generateCommand(const Arguments& arguments, Console& console);

CommandOutput decideCommand(const Arguments& arguments, Console& console);
CommandOutput searchCommand(const Arguments& arguments, Console& console);
CommandOutput mergeCommand(const Arguments& arguments, Console& console);

SubjectName subjectNameOf(const Arguments& arguments);
/// Where -o, --force and --append send a project.
Destination destinationOf(const Arguments& arguments);
/// Says at once where a replaced project went, in case the rest of the command fails.
void announceBackup(const std::optional<std::filesystem::path>& backup, Console& console);
/// Makes the sample's project, unless the data folder has it from an earlier time. Returns its path, and any
/// backup.
std::pair<std::filesystem::path, std::optional<std::filesystem::path>>
prepareSample(const Arguments& arguments, Console& console);

} // namespace lockstep
