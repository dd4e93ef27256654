#include "app/cli/Arguments.h"

#include "app/figures/ProjectFigures.h"
#include "core/base/Text.h"
#include "core/data/Tactics.h"
#include "core/pipeline/Registry.h"
#include "core/pipeline/Tables.h"

#include <CLI/CLI.hpp>

#include <charconv>
#include <format>

namespace lockstep {
namespace {

std::pair<std::string, std::string> keyAndValue(const std::string& option, const std::string& text)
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

std::string modelReference()
{
    std::string text = "Models and their settings:";
    for (const Model& model : allModels()) {
        text += std::format("\n\n{}: {}", model.name, model.summary);
        for (const Parameter& parameter : model.parameters)
            text += std::format("\n  {}={}\n      {} ({})", parameter.name, parameter.defaultValue,
                                parameter.help, parameter.rangeInWords());
        for (const auto& [choice, values] : model.implied)
            for (const auto& [name, value] : values)
                text += std::format("\n  With {}, the default is {}={}", choice, name, value);
        for (const auto& preset : model.presets)
            text += "\n  --preset " + preset.first;
    }
    return text;
}

/// Declares one command's options, each bound to its field of the arguments.
class Command {
public:
    Command(CLI::App& app, Arguments& arguments) : m_app(app), m_arguments(arguments)
    {
        app.add_option("--device", arguments.device, "Where models train")
            ->check(CLI::IsMember({"auto", "cpu", "cuda"}));
        whole("--threads", arguments.threads, 0, 4096, "Threads to use; by default, one per core");
        whole<std::int64_t>("--seed", arguments.seed, 0, 1'000'000'000'000'000,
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
        m_app.add_flag("--force", m_arguments.force, "Replace a project that is there already");
        return m_app.add_option("-o,--output", m_arguments.output, help)->type_name(kind);
    }

    void importOptions()
    {
        ImportOptions& import = m_arguments.import;
        pairs(
            "--column", "ROLE=NAME|POSITION",
            "The column of reviewer, product, seller, rating, date, text, review_id or verified; 0 for none",
            [&import](const std::string& role, const std::string& column) {
                import.columns[roleFromKey(role)] = column;
            });
        repeatable("--keep", import.keep, "NAME|POSITION",
                   "Another column to keep as evidence, such as a device");
        repeatable("--mode", import.modes, "NAME|POSITION",
                   "The same, and as an extra mode of the tensor too");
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
        m_app.add_option("--labels", import.labels, "Known sellers or reviewers: an id and a label per row")
            ->type_name("FILE");
        m_app.add_option("--labels-for", import.labelsFor, "Whose ids the labels have")
            ->check(CLI::IsMember({"sellers", "reviewers"}));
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
        m_app.add_option("--encoding", import.encoding, "Such as windows-1252; UTF-8 by default")
            ->type_name("NAME");
    }

    void settings(const std::string& form)
    {
        pairs("--set", form, "Change a setting; `lockstep train --help` lists them",
              [&settings = m_arguments.experiment.settings](
                  const std::string& key, const std::string& value) { settings[key] = value; });
    }

    void splitOptions()
    {
        RunOptions& options = m_arguments.experiment.options;
        m_app
            .add_option("--split", options.split,
                        "How the labels are split; by default fixed if there is one, else ids for a log and "
                        "random for a graph")
            ->check(CLI::IsMember(splitMethods));
        whole<std::int64_t>("--split-seed", options.splitSeed, 1, 1'000'000'000'000'000,
                            "One split for all runs; by default each run's seed draws its own");
    }

    void experimentOptions()
    {
        Experiment& experiment = m_arguments.experiment;
        input("PROJECT", "The project to train on")->required();
        m_app.add_option("--model", experiment.model, "One of those that `lockstep train --help` lists")
            ->type_name("NAME")
            ->required();
        m_app.add_option("--preset", experiment.preset, "A set of settings to start from")->type_name("NAME");
        settings("KEY=VALUE");
        whole("--seeds", experiment.seeds, 1, 10'000,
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
    Arguments& m_arguments;
};

Command addCommand(CLI::App& app, Arguments& arguments, const std::string& name, const std::string& summary)
{
    return {*app.add_subcommand(name, summary), arguments};
}

void declareModelCommands(CLI::App& app, Arguments& arguments)
{
    Command demo = addCommand(app, arguments, "demo", "Make a sample marketplace, analyse it and show it");
    demo.output("PROJECT", "Where to keep it; by default, in your data folder");

    Command analyze =
        addCommand(app, arguments, "analyze", "Import a log, run the default models and print the findings");
    analyze->alias("analyse");
    analyze.inputs("LOG", "The files of a review log, a graph, or a project to analyse again")->required();
    analyze.output("PROJECT", "The project to make");
    analyze.importOptions();
    analyze.settings("MODEL.KEY=VALUE");
    analyze.list("--with", arguments.moreModels, "More models to propose rings, as in m-zoom,bptf");

    Command train = addCommand(app, arguments, "train", "Add runs of one model to a project");
    train.experimentOptions();
    train.whole("--continue", arguments.experiment.options.continues, 1, 1'000'000'000,
                "Go on from this run's kept weights");
    train->footer(modelReference());

    Command sweep = addCommand(app, arguments, "sweep",
                               "Train every combination of some settings; the same command resumes it");
    sweep.experimentOptions();
    sweep.grid();

    addCommand(app, arguments, "selftest", "Check every operation, and a short training, on each device");
}

void declareDataCommands(CLI::App& app, Arguments& arguments)
{
    Command import =
        addCommand(app, arguments, "import", "Make a project of a log or a graph, or add to a project");
    import.inputs("FILE", "The files of a review log, or a graph; leave them out to attach --catalog, "
                          "--labels, --split-file or --scores");
    import.output("PROJECT", "The project")->required();
    import.importOptions();
    import
        ->add_option("--scores", arguments.import.scores,
                     "Another tool's scores, as a run: an id and a score per row")
        ->type_name("FILE");
    import->add_option("--name", arguments.runName, "Of that run")->type_name("TEXT");
    import.splitOptions();

    Command table = addCommand(app, arguments, "export", "Write a table as CSV or Parquet");
    table.input("PROJECT", "The project")->required();
    table->add_option("TABLE", arguments.subject, listInWords(tableNames(), "or"))->type_name("")->required();
    table.output("FILE", "A .csv or .parquet file")->required();
    table.run();

    Command figure = addCommand(app, arguments, "figure", "Draw a figure as PNG, SVG or PDF");
    figure.input("PROJECT", "The project")->required();
    figure->add_option("VIEW", arguments.subject, listInWords(viewNames(), "or"))->type_name("")->required();
    figure.output("FILE", "A .png, .svg or .pdf file")->required();
    figure.run();
    figure.subject(figure.whole("--component", arguments.component, 1, 1'000'000'000,
                                "The component whose core to show"));
    const auto readSize = [&arguments](const std::string& text) {
        const std::vector<std::string> sides = split(lowerCase(text), 'x');
        if (sides.size() != 2)
            throw InputError(
                std::format("--size takes a width and a height such as 1200x800, not {}.", inQuotes(text)));
        arguments.size = {wholeNumber("--size", sides[0], 200, 10'000),
                          wholeNumber("--size", sides[1], 200, 10'000)};
    };
    figure->add_option_function<std::string>("--size", readSize, "In pixels; 1200x800 by default")
        ->type_name("WxH");
    figure->add_option("--colour-by", arguments.colourBy, "For the embedding")
        ->check(CLI::IsMember(colouringKeys));
    const auto readEpoch = [&arguments](const std::string& text) {
        arguments.epoch = text == "raw" ? -1 : wholeNumber("--epoch", text, 0, 10'000'000);
    };
    figure
        ->add_option_function<std::string>("--epoch", readEpoch,
                                           "Of an embedding or a sphere: the last snapshot up to this")
        ->type_name("N|raw");
    const auto readRuns = [&arguments](const std::string& text) {
        for (const std::string& id : valuesIn(text))
            arguments.compared.push_back(wholeNumber("--compare", id, 1, 1'000'000'000));
    };
    figure->add_option_function<std::string>("--compare", readRuns, "More runs for a curve")
        ->type_name("ID,…");
    figure->add_flag("--log-epochs", arguments.logEpochs, "Give a curve a logarithmic axis of epochs");
    figure->add_flag("--log-values", arguments.logValues, "Give a curve a logarithmic axis of values");
    figure.whole("--smooth", arguments.smoothing, 0, 99,
                 "The past's weight in a curve's running mean, in percent");
    figure->add_flag("--dark", arguments.dark, "Use the dark theme");

    Command report = addCommand(app, arguments, "report",
                                "Write a report on a seller, a ring, a run or the whole project");
    report.input("PROJECT", "The project")->required();
    report.output("FILE", "An .html or .pdf file")->required();
    report.subject(report.run());
    report->add_flag("--pseudonyms", arguments.pseudonyms,
                     "Replace every id, and leave out the reviews' texts");

    addCommand(app, arguments, "info", "Describe a project").input("PROJECT", "The project")->required();

    Command generate = addCommand(app, arguments, "generate", "Write a made-up review log");
    generate.whole("--reviews", arguments.reviews, 1, 100'000'000, "How many reviews")->required();
    generate.output("FILE", "A .csv or .parquet file")->required();
    CLI::Option* noRings = generate->add_flag("--no-rings", arguments.noRings, "Plant no rings");
    generate.list("--tactics", arguments.tactics, "The rings to plant: " + listInWords(tacticNames(), "or"))
        ->excludes(noRings);
    generate->add_flag("--no-dates", arguments.noDates, "Leave out the dates");
    generate->add_option("--labels", arguments.labelsOutput, "Also write labels for some sellers")
        ->type_name("FILE");
    generate->add_option("--truth", arguments.truthOutput, "Also write the planted rings")->type_name("FILE");
}

} // namespace

std::optional<Arguments> parseArguments(std::vector<std::string> words, std::ostream& out)
{
    Arguments arguments;
    std::filesystem::path opened;
    CLI::App app("Lockstep finds sellers who buy reviews, and the rings of accounts that write them.",
                 "lockstep");
    app.get_formatter()->enable_footer_formatting(false);
    app.set_version_flag("--version", "Lockstep " LOCKSTEP_VERSION);
    app.require_subcommand(0, 1);
    Command window(app, arguments);
    window->add_option("FILE", opened, "A project or a review log to open in the window")->type_name("");
    declareModelCommands(app, arguments);
    declareDataCommands(app, arguments);

    const auto command = [&] {
        return app.get_subcommands().empty() ? "" : app.get_subcommands().front()->get_name();
    };
    try {
        std::ranges::reverse(words); // CLI11 takes them from the back
        app.parse(std::move(words));
    } catch (const CLI::Success& request) {
        app.exit(request, out);
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        const std::string_view cause = error.what();
        const std::size_t start =
            cause.starts_with("lockstep: ") ? cause.find(' ') + 1 : 0; // the console adds that
        throw InputError(std::format("{}. See `lockstep {}--help`.", cause.substr(start),
                                     command().empty() ? "" : command() + " "));
    }
    arguments.command = command();
    if (!arguments.inputs.empty())
        arguments.input = arguments.inputs.front();
    if (arguments.command.empty())
        arguments.input = opened;
    else if (!opened.empty())
        throw InputError(std::format("{} was not expected. The command comes first: see `lockstep --help`.",
                                     inQuotes(opened.string())));
    return arguments;
}

} // namespace lockstep
