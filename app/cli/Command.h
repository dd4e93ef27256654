#pragma once

// These helpers declare a command's options to CLI11, and bind each to its field of Arguments.

#include "app/cli/Arguments.h"
#include "core/base/Spelling.h"
#include "core/base/Text.h"
#include "core/training/Registry.h"

#include <CLI/CLI.hpp>

#include <charconv>
#include <format>

namespace lockstep {

inline std::pair<std::string, std::string> keyAndValue(const std::string& option, const std::string& text)
{
    const std::size_t sign = text.find('=');
    if (sign == std::string::npos)
        throw InputError(
            std::format("{} {} lacks an equals sign. Write it as NAME=VALUE.", option, inQuotes(text)));
    return {std::string(trimmed(text.substr(0, sign))), std::string(trimmed(text.substr(sign + 1)))};
}

/// Always decimal: CLI11 would read a padded "010" as octal.
template <typename Whole>
Whole wholeNumber(const std::string& option, const std::string& text, Whole low, Whole high)
{
    Whole number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size() || number < low || number > high)
        throw InputError(std::format("{} takes a whole number from {} to {}, not {}.", option,
                                     withCommas(low), withCommas(high), inQuotes(text)));
    return number;
}

/// What the commands are declared into.
struct Grammar {
    CLI::App app;
    Arguments arguments;
    // What CLI11 has no place for.
    std::map<const CLI::Option*, std::vector<std::string>> choices;
    std::map<const CLI::App*, std::vector<std::string>> examples;
};

/// Declares one command's options, each bound to its field of the arguments.
class Command {
public:
    Command(CLI::App& app, Grammar& grammar, std::vector<std::string> examples)
        : m_app(app), m_grammar(grammar), m_arguments(grammar.arguments)
    {
        Arguments& arguments = m_arguments;
        app.footer("EXAMPLES:\n  " + join(examples, "\n  "));
        grammar.examples[&app] = std::move(examples);
        oneOf("--device", arguments.device, "device", {"auto", "cpu", "cuda"}, "Where models train")
            ->each([&arguments](const std::string&) { arguments.namesDevice = true; });
        whole("--threads", arguments.threads, 0, 4096, "Threads to use; by default, one per core");
        whole<std::int64_t>("--seed", arguments.seed, 0, Experiment::highestSeed,
                            "The same seed gives the same results");
        app.add_flag("--json", arguments.json, "Print one JSON object and nothing else");
    }

    CLI::App* operator->() { return &m_app; }

    template <typename Whole, typename Field>
    CLI::Option* whole(const std::string& name, Field& field, Whole low, std::type_identity_t<Whole> high,
                       const std::string& help)
    {
        const auto read = [name, &field, low, high](const std::string& text) {
            field = wholeNumber(name, text, low, high);
        };
        return m_app.add_option_function<std::string>(name, read, help)->type_name("N");
    }

    /// Has a shell offer these values.
    CLI::Option* offering(std::vector<std::string> values, CLI::Option* option)
    {
        m_grammar.choices[option] = std::move(values);
        return option;
    }

    /// A positional one lists the choices in its help, since there may be many.
    CLI::Option* oneOf(const std::string& name, std::string& field, const std::string& noun,
                       const std::vector<std::string>& choices, const std::string& help)
    {
        const auto read = [&field, noun, choices](const std::string& text) {
            if (std::ranges::count(choices, text) == 0)
                throw unknownName(noun, text, choices);
            field = text;
        };
        const bool isPositional = !name.starts_with('-');
        return offering(choices,
                        m_app.add_option_function<std::string>(
                            name, read, isPositional ? help + ": " + listInWords(choices, "or") : help))
            ->type_name(isPositional ? "" : join(choices, "|"))
            ->required(isPositional);
    }

    CLI::Option* input(const std::string& name, const std::string& help)
    {
        return m_app.add_option(name, m_arguments.input, help)->type_name("");
    }

    CLI::Option* inputs(const std::string& name, const std::string& help)
    {
        return m_app.add_option(name, m_arguments.inputs, help)->type_name("");
    }

    CLI::Option* output(const std::string& kind, const std::string& help)
    {
        m_app
            .add_flag("--force", m_arguments.force,
                      "Replace a project that is there already, and keep it as a backup if it has decisions")
            ->group(kind == "PROJECT" ? "OPTIONS" : ""); // any other file is replaced anyway
        return m_app.add_option("-o,--output", m_arguments.output, help)->type_name(kind);
    }

    void importOptions()
    {
        ImportOptions& import = m_arguments.import;
        pairs("--column", "ROLE=NAME|POSITION",
              "The column of reviewer, product, seller, rating, date, text, review_id, verified, order or "
              "vine; 0 for none",
              [&import](const std::string& role, const std::string& column) {
                  import.columns[roleFromKey(role)] = column;
              });
        repeatable("--keep", import.keep, "NAME|POSITION",
                   "Another column to keep as evidence, such as a device");
        repeatable("--mode", import.modes, "NAME|POSITION",
                   "The same, and as an extra mode of the tensor too");
        repeatable(
            "--trace", import.traces, "NAME|POSITION",
            "A column whose shared values are evidence, as are those named like a device or an address");
        m_app.add_flag("--no-traces", import.ignoresTraceNames, "Take no column for a trace by its name");
        repeatable("--anonymous", import.anonymous, "ID",
                   "An id that stands for any reviewer, as Guest does");
        CLI::Option* table =
            m_app
                .add_option("--table", import.table, "The sheet of a workbook, or the table of a SQLite file")
                ->type_name("NAME");
        m_app.add_option("--query", import.query, "A SELECT on a SQLite file")
            ->type_name("SQL")
            ->excludes(table);
        m_app
            .add_option("--max-rejected", import.mostRejected,
                        "The share of a file's rows that may be unreadable; 10 by default")
            ->check(CLI::Range(0.0, 100.0).description(""))
            ->type_name("PERCENT");
        m_app
            .add_flag("--append", m_arguments.append, "Add the reviews to the project, and keep its verdicts")
            ->excludes("--force");
        m_app.add_option("--catalog", import.catalog, "A product and its seller per row")->type_name("FILE");
        m_app.add_option("--attach", import.attach, "A side table: names and other columns, by id")
            ->type_name("FILE");
        oneOf("--about", import.about, "kind", {aboutKeys.begin(), aboutKeys.end()}, "Whose ids that has");
        m_app
            .add_option("--detach", import.detach,
                        "Take off the side table that came from a file of this name")
            ->type_name("NAME");
        m_app.add_option("--labels", import.labels, "Known sellers or reviewers: an id and a label per row")
            ->type_name("FILE");
        oneOf("--labels-for", import.labelsFor, "kind", {"sellers", "reviewers"},
              "Whose ids the labels have");
        m_app
            .add_option(
                "--positive", import.positive,
                "The label that means abusive, 1 by default; or several kinds of abuse, as in bought,smear")
            ->type_name("VALUE");
        m_app.add_option("--edges", import.edges, "The edges of a graph whose nodes are in a table")
            ->type_name("FILE");
        m_app
            .add_option("--normal-class", import.normalClass,
                        "A graph's normal class; all others are anomalous")
            ->type_name("C|largest");
        m_app
            .add_option("--split-file", import.split,
                        "Your own split: an id and training, validation or test per row")
            ->type_name("FILE");
        m_app.add_option("--date-format", import.dateFormat, "Such as %d/%m/%Y, where dates are ambiguous")
            ->type_name("FORMAT");
        m_app
            .add_option("--scale", import.scale,
                        "The ratings' scale, such as 1..10; appended ones are converted from it")
            ->type_name("LOW..HIGH");
        m_app.add_option("--as-of", import.asOf, "The day of the export, for dates such as “3 weeks ago”")
            ->type_name("DATE");
        m_app
            .add_option("--delimiter", import.delimiter,
                        "What parts the fields, where it is not a usual mark")
            ->type_name("TEXT");
        m_app.add_flag("--product-from-name", import.productFromName,
                       "Each file's name, less its endings, is the product of its rows");
        m_app.add_option("--encoding", import.encoding, "Such as windows-1252; UTF-8 by default")
            ->type_name("NAME");
    }

    CLI::Option* day(const std::string& name, const std::string& help)
    {
        const auto read = [name, &day = m_arguments.day](const std::string& text) {
            day = dayFromIso(text);
            if (!day || *day >= dayOf(endOfTime))
                throw InputError(
                    std::format("{} takes a date such as 2025-05-03, not {}.", name, inQuotes(text)));
        };
        return m_app.add_option_function<std::string>(name, read, help)->type_name("DATE");
    }

    void settings(const std::string& form)
    {
        pairs("--set", form, "Change a setting; `lockstep train --help` lists them",
              [&settings = m_arguments.experiment.settings](
                  const std::string& key, const std::string& value) { settings[key] = value; });
    }

    void protocol()
    {
        oneOf("--protocol", m_arguments.protocol, "protocol", protocols,
              "Which labels a model may know; paper by default");
    }

    void splitOptions()
    {
        protocol();
        RunOptions& options = m_arguments.experiment.options;
        oneOf("--split", options.split, "split", splitMethods,
              "How the labels are split; by default fixed if there is one, else ids for a log and random for "
              "a graph");
        whole<std::int64_t>("--split-seed", options.splitSeed, 1, Experiment::highestSeed,
                            "One split for all runs; by default each run's seed draws its own");
    }

    void experimentOptions()
    {
        Experiment& experiment = m_arguments.experiment;
        input("PROJECT", "The project to train on")->required();
        std::vector<std::string> names = modelNames();
        names.push_back(autoModel);
        oneOf("--model", experiment.model, "model", names,
              "One of those that `lockstep train --help` lists, or auto for the one that suits the protocol")
            ->type_name("NAME")
            ->required();
        m_app.add_option("--preset", experiment.preset, "A set of settings to start from")->type_name("NAME");
        settings("KEY=VALUE");
        whole("--seeds", experiment.seeds, 1, Experiment::mostSeeds,
              "Runs to make of each setting, counting up from --seed");
        splitOptions();
    }

    void grid()
    {
        pairs("--grid", "KEY=A,B,C", "A setting and the values to try",
              [&axes = m_arguments.experiment.grid](const std::string& key, const std::string& values) {
                  axes.push_back({key, valuesIn(values)});
              })
            ->required();
    }

    CLI::Option* list(const std::string& name, std::vector<std::string>& field, const std::string& help)
    {
        return m_app.add_option(name, field, help)
            ->delimiter(',')
            ->allow_extra_args(false)
            ->type_name("NAME,…");
    }

    CLI::Option* run()
    {
        return whole("--run", m_arguments.run, 1, 1'000'000'000,
                     "Show this run instead of the current findings");
    }

    /// The options that name a case, which exclude each other and `rival`.
    void subject(CLI::Option* rival)
    {
        CLI::Option* ring =
            whole("--ring", m_arguments.ring, 1, 1'000'000'000, "The ring to show, by its rank")
                ->excludes(rival);
        CLI::Option* pattern =
            whole("--pattern", m_arguments.pattern, 1, 1'000'000'000, "The explained pattern to show")
                ->excludes(rival, ring);
        m_app.add_option("--seller", m_arguments.seller, "The seller to show")
            ->type_name("ID")
            ->excludes(rival, ring, pattern);
    }

private:
    void repeatable(const std::string& name, std::vector<std::string>& field, const std::string& form,
                    const std::string& help)
    {
        m_app.add_option(name, field, help)->allow_extra_args(false)->type_name(form);
    }

    template <typename Take>
    CLI::Option* pairs(const std::string& name, const std::string& form, const std::string& help, Take take)
    {
        const auto read = [name, take](const std::string& text) {
            std::apply(take, keyAndValue(name, text));
        };
        return m_app.add_option_function<std::string>(name, read, help)->type_name(form)->trigger_on_parse();
    }

    CLI::App& m_app;
    Grammar& m_grammar;
    Arguments& m_arguments;
};

} // namespace lockstep
