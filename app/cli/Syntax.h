#pragma once

// The command line as plain values, from which the reference, the man page and the completions are written.

#include <string>
#include <vector>

namespace lockstep {

struct OptionSyntax {
    std::vector<std::string> names; ///< "-o" and "--output", or "PROJECT"
    std::string value;              ///< what it takes, as in "FILE"; nothing for a flag
    std::string help;
    std::vector<std::string> choices; ///< if they are known
    bool isRequired = false;

    bool isPositional() const { return !names.front().starts_with('-'); }
};

struct CommandSyntax {
    std::string name;
    std::string summary;
    std::vector<OptionSyntax> options;
    std::vector<std::string> examples;
};

struct Syntax {
    CommandSyntax program; ///< with no command, when it opens the window
    std::vector<CommandSyntax> commands;
};

/// What parseArguments() takes.
Syntax commandLineSyntax();

} // namespace lockstep
