#include "app/cli/Reference.h"

#include "app/cli/Completion.h"
#include "core/base/Text.h"
#include "core/training/Registry.h"

#include <QString>

#include <format>

namespace lockstep {
namespace {

/// A name with what it means.
using Entries = std::vector<std::pair<std::string, std::string>>;

struct Section {
    std::string title;
    std::string summary;
    Entries entries;
    std::vector<std::string> examples;
};

struct Chapter {
    std::string title;
    std::vector<Section> sections;
};

/// Leaves out the options that `shared` has too.
Section sectionOn(const CommandSyntax& command, const std::vector<OptionSyntax>& shared)
{
    Section section{command.name, command.summary, {}, command.examples};
    for (const OptionSyntax& option : command.options) {
        if (!option.isPositional() && std::ranges::count(shared, option.names, &OptionSyntax::names) > 0)
            continue;
        section.entries.emplace_back(join(option.names, ", ") +
                                         (option.value.empty() ? "" : ' ' + option.value),
                                     option.help + (option.isRequired ? " (required)" : ""));
    }
    return section;
}

std::string settingsInWords(const SettingValues& values)
{
    std::vector<std::string> pairs;
    for (const auto& [name, value] : values)
        pairs.push_back(std::format("{}={}", name, value));
    return pairs.empty() ? "the defaults" : join(pairs, ", ");
}

Section sectionOn(const Model& model)
{
    Section section{model.name, model.summary};
    for (const Parameter& parameter : model.parameters)
        section.entries.emplace_back(parameter.name + '=' + parameter.defaultValue,
                                     std::format("{} ({})", parameter.help, parameter.rangeInWords()));
    std::map<std::string, std::vector<std::string>> choices; // by what they imply
    for (const auto& [choice, values] : model.implied)
        choices[settingsInWords(values)].push_back(choice);
    for (const auto& [implied, alike] : choices)
        section.entries.emplace_back(join(alike, ", "), "Changes the defaults to " + implied);
    for (const auto& [name, values] : model.presets)
        section.entries.emplace_back("--preset " + name, "Starts from " + settingsInWords(values));
    return section;
}

std::vector<Chapter> chaptersOf(const Syntax& syntax)
{
    Chapter commands{"Commands", {sectionOn(syntax.program, {})}};
    commands.sections.front().summary += ". Without a command it opens the window. Every command also takes "
                                         "the device, threads, seed and json options";
    for (const CommandSyntax& command : syntax.commands)
        commands.sections.push_back(sectionOn(command, syntax.program.options));
    Chapter models{"Models"};
    for (const Model& model : allModels())
        models.sections.push_back(sectionOn(model));
    return {commands, models};
}

std::string markdown(const Syntax& syntax)
{
    const auto cell = [](const std::string& text) { return join(split(text, '|'), "\\|"); };
    std::string page =
        "# Reference\n\n`lockstep reference markdown` writes this page. A model's settings are "
        "shown with their defaults, and changed with `--set`.\n";
    for (const Chapter& chapter : chaptersOf(syntax)) {
        page += std::format("\n## {}\n", chapter.title);
        for (const Section& section : chapter.sections) {
            page += std::format("\n### {}\n\n{}.\n", section.title, section.summary);
            if (!section.entries.empty())
                page += "\n| Name | Meaning |\n|---|---|\n";
            for (const auto& [name, meaning] : section.entries)
                page += std::format("| `{}` | {} |\n", cell(name), cell(meaning));
            if (!section.examples.empty())
                page += std::format("\n```sh\n{}\n```\n", join(section.examples, "\n"));
        }
    }
    return page;
}

/// So that nothing reads as a request or an escape, and options can be copied with their hyphens.
std::string roff(const std::string& text)
{
    return "\\&" + QString::fromStdString(text).replace('\\', "\\e").replace('-', "\\-").toStdString();
}

std::string manPage(const Syntax& syntax)
{
    std::string page = R"(.\" -*- coding: UTF-8 -*-
.TH LOCKSTEP 1 "" "Lockstep )" LOCKSTEP_VERSION R"("
.SH NAME
lockstep \- find sellers who buy reviews, and the accounts that write them
.SH SYNOPSIS
\fBlockstep\fR [\fIFILE\fR]
.br
\fBlockstep\fR \fICOMMAND\fR [\fIOPTION\fR]...
.SH EXIT STATUS
0 when done, 2 for bad usage or input, and 1 for anything else.
)";
    for (const Chapter& chapter : chaptersOf(syntax)) {
        page += std::format(".SH {}\n", QString::fromStdString(chapter.title).toUpper().toStdString());
        for (const Section& section : chapter.sections) {
            page += std::format(".SS {}\n{}.\n", roff(section.title), roff(section.summary));
            for (const auto& [name, meaning] : section.entries)
                page += std::format(".TP\n\\fB{}\\fR\n{}\n", roff(name), roff(meaning));
            for (const std::string& example : section.examples)
                page += std::format(".PP\n$ {}\n", roff(example));
        }
    }
    return page + ".SH SEE ALSO\nThe manual, in the window's Help menu.\n";
}

const std::map<std::string, std::string (*)(const Syntax&)> writers{{"markdown", markdown},
                                                                    {"man", manPage},
                                                                    {"bash", bashCompletion},
                                                                    {"fish", fishCompletion},
                                                                    {"zsh", zshCompletion}};

} // namespace

std::vector<std::string> referenceForms()
{
    std::vector<std::string> forms;
    std::ranges::transform(writers, std::back_inserter(forms),
                           [](const auto& writer) { return writer.first; });
    return forms;
}

std::string referenceAs(const std::string& form)
{
    return writers.at(form)(commandLineSyntax());
}

std::string modelsInWords()
{
    std::string text = "Models and their settings:";
    for (const Model& model : allModels()) {
        text += std::format("\n\n{}: {}", model.name, model.summary);
        for (const auto& [name, meaning] : sectionOn(model).entries)
            text += std::format("\n  {}\n      {}", name, meaning);
    }
    return text;
}

} // namespace lockstep
