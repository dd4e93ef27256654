#include "app/cli/Completion.h"

#include "core/base/Sequences.h"
#include "core/base/Text.h"

#include <format>

namespace lockstep {
namespace {

/// In single quotes, as all three shells read them.
std::string quoted(const std::string& text)
{
    return '\'' + join(split(text, '\''), R"('\'')") + '\'';
}

std::string commandNames(const Syntax& syntax)
{
    std::vector<std::string> names(syntax.commands.size());
    std::ranges::transform(syntax.commands, names.begin(), &CommandSyntax::name);
    return join(names, " ");
}

/// Arms of a `case` on the command and the word before the cursor, which set `choices` and `options`.
std::string bashArms(const CommandSyntax& command, const std::string& pattern, std::vector<std::string> bare)
{
    std::string arms;
    std::vector<std::string> options;
    for (const OptionSyntax& option : command.options) {
        append(option.isPositional() ? bare : options, option.isPositional() ? option.choices : option.names);
        if (!option.isPositional() && !option.value.empty())
            for (const std::string& name : option.names)
                arms += std::format("    {}:{}) choices={} files={} ;;\n", pattern, name,
                                    quoted(join(option.choices, " ")), option.choices.empty() ? "yes" : "");
    }
    return arms + std::format("    {}:*) choices={} options={} ;;\n", pattern, quoted(join(bare, " ")),
                              quoted(join(options, " ")));
}

std::string fishLines(const CommandSyntax& command, const std::string& condition)
{
    std::string lines;
    for (const OptionSyntax& option : command.options) {
        if (option.isPositional() && option.choices.empty())
            continue;
        lines += "complete -c lockstep -n " + quoted(condition);
        if (!option.isPositional()) {
            for (const std::string& name : option.names)
                lines += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
            lines += option.value.empty() ? "" : option.choices.empty() ? " -r" : " -x";
            lines += " -d " + quoted(option.help);
        }
        lines += option.choices.empty() ? "\n" : " -a " + quoted(join(option.choices, " ")) + '\n';
    }
    return lines;
}

/// A call of zsh's `_arguments`. Every option may be repeated.
std::string zshArguments(const CommandSyntax& command)
{
    std::string call = "_arguments '*: :_files'";
    for (const OptionSyntax& option : command.options) {
        const std::string action = option.choices.empty() ? "_files" : '(' + join(option.choices, " ") + ')';
        if (option.isPositional())
            call += ' ' + quoted(": :" + action);
        else
            for (const std::string& name : option.names)
                call += ' ' + quoted(std::format("*{}[{}]{}", name, option.help,
                                                 option.value.empty() ? "" : ": :" + action));
    }
    return call;
}

} // namespace

std::string bashCompletion(const Syntax& syntax)
{
    std::string script = R"(_lockstep() {
    local choices='' options='' files=yes
    case ${COMP_WORDS[1]}:$3 in
)";
    for (const CommandSyntax& command : syntax.commands)
        script += bashArms(command, command.name, {});
    return script + bashArms(syntax.program, "*", {commandNames(syntax)}) + R"sh(    esac
    [[ $2 == -* ]] && choices=$options
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$2"; [[ $files ]] && compgen -f -- "$2")
}
complete -o filenames -F _lockstep lockstep
)sh";
}

std::string fishCompletion(const Syntax& syntax)
{
    std::string script = fishLines(syntax.program, "__fish_use_subcommand");
    for (const CommandSyntax& command : syntax.commands)
        script += std::format("complete -c lockstep -n __fish_use_subcommand -a {} -d {}\n{}", command.name,
                              quoted(command.summary),
                              fishLines(command, "__fish_seen_subcommand_from " + command.name));
    return script;
}

std::string zshCompletion(const Syntax& syntax)
{
    std::string script = "#compdef lockstep\ncase $CURRENT:$words[2] in\n";
    script += std::format("2:[^-]* | 2:) compadd {}; _files ;;\n", commandNames(syntax));
    for (const CommandSyntax& command : syntax.commands)
        script +=
            std::format("*:{}) shift words; (( CURRENT-- )); {} ;;\n", command.name, zshArguments(command));
    return script + std::format("*) {} ;;\nesac\n", zshArguments(syntax.program));
}

} // namespace lockstep
