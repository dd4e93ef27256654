#include "app/cli/Arguments.h"

#include "app/cli/Command.h"
#include "app/cli/Reference.h"
#include "app/cli/Syntax.h"
#include "app/figures/ProjectFigures.h"
#include "core/analysis/tables/Tables.h"
#include "core/sample/Tactics.h"

namespace lockstep {
namespace {

Command addCommand(Grammar& grammar, const std::string& name, const std::string& summary,
                   std::vector<std::string> examples)
{
    for (std::string& example : examples)
        example = std::format("lockstep {} {}", name, example);
    return {*grammar.app.add_subcommand(name, summary), grammar, std::move(examples)};
}

void declareModelCommands(Grammar& grammar)
{
    Arguments& arguments = grammar.arguments;
    Command demo = addCommand(grammar, "demo", "Make a sample marketplace, analyse it and show it",
                              {"-o sample.lockstep"});
    demo.output("PROJECT", "Where to keep it; by default, in your data folder");

    Command analyze = addCommand(
        grammar, "analyze", "Import a log, run the default models and print the findings",
        {"reviews.csv -o shop.lockstep", "next-week.csv -o shop.lockstep --append --set cp.rank=16"});
    analyze->alias("analyse");
    analyze.inputs("LOG", "The files of a review log, a graph, or a project to analyse again")->required();
    analyze.output("PROJECT", "The project to make");
    analyze.importOptions();
    analyze.protocol();
    analyze.settings("MODEL.KEY=VALUE");
    analyze.offering(modelNames(), analyze.list("--with", arguments.moreModels,
                                                "More models to propose rings, as in m-zoom,bptf"));

    Command train = addCommand(grammar, "train", "Add runs of one model to a project",
                               {"shop.lockstep --model oc-gcn --set epochs=50 --seeds 2"});
    train.experimentOptions();
    train.whole("--continue", arguments.experiment.options.continues, 1, 1'000'000'000,
                "Go on from this run's kept weights");
    train->footer(train->get_footer() + "\n\n" + modelsInWords());

    Command sweep =
        addCommand(grammar, "sweep", "Train every combination of some settings; the same command resumes it",
                   {"shop.lockstep --model oc-gcn --grid depth=2,3 --grid width=16,32 --set epochs=20"});
    sweep.experimentOptions();
    sweep.grid();

    Command score = addCommand(grammar, "score",
                               "Apply a saved one-class network to other nodes or another log, as a new run",
                               {"shop.lockstep --from shop.lockstep --run 5"});
    score.input("PROJECT", "The project to score")->required();
    score->add_option("--from", arguments.from, "The project that has the model")
        ->type_name("PROJECT")
        ->required();
    score.whole("--run", arguments.run, 1, 1'000'000'000, "The model's run in that project")->required();

    addCommand(grammar, "selftest", "Check every operation, and a short training, on each device",
               {"--device cpu"});
}

void declareDecide(Grammar& grammar)
{
    Arguments& arguments = grammar.arguments;
    Command decide = addCommand(
        grammar, "decide", "Give a verdict, assign a case, review a colleague's verdict, or record an appeal",
        {"shop.lockstep abusive --ring 1 --note Admitted --analyst first",
         "shop.lockstep confirm --ring 1 --analyst second"});
    decide.input("PROJECT", "The project")->required();
    decide.oneOf("VERDICT", arguments.subject, "verdict", verdictWords, "The decision");
    CLI::Option* ring =
        decide.whole("--ring", arguments.ring, 1, 1'000'000'000, "The ring to judge, by its rank");
    CLI::Option* seller = decide->add_option("--seller", arguments.seller, "The seller to judge")
                              ->type_name("ID")
                              ->excludes(ring);
    CLI::Option* reviewer = decide->add_option("--reviewer", arguments.reviewer, "The reviewer to judge")
                                ->type_name("ID")
                                ->excludes(ring, seller);
    CLI::Option* ownCase =
        decide->add_option("--case", arguments.ownCase, "The own case to judge, by its id or title")
            ->type_name("ID")
            ->excludes(ring, seller, reviewer);
    decide->add_option("--review", arguments.review, "The single review to judge")
        ->type_name("ID")
        ->excludes(ring, seller, reviewer, ownCase);
    decide->add_option("--to", arguments.assignee, "Who is assigned; nobody by default")->type_name("NAME");
    decide.day("--date", "Of an appeal's stage; today by default");
    decide->add_option("--note", arguments.note, "A note to keep with the verdict")->type_name("TEXT");
    decide
        ->add_option("--analyst", arguments.analyst,
                     "Who decides. The default is the name in the window's preferences, or your login")
        ->type_name("NAME");
}

void declareSearchAndMerge(Grammar& grammar)
{
    Arguments& arguments = grammar.arguments;
    Command search =
        addCommand(grammar, "search", "List the reviews that have a phrase, an id, a name or a value",
                   {"shop.lockstep R-17", "shop.lockstep --column seller=S-12"});
    search.input("PROJECT", "The project")->required();
    CLI::Option* text =
        search->add_option("TEXT", arguments.subject, "What to find, whatever its case")->type_name("");
    const auto readPivot = [&arguments](const std::string& pair) {
        arguments.pivot = std::make_from_tuple<Pivot>(keyAndValue("--column", pair));
    };
    search->add_option_function<std::string>("--column", readPivot, "A value of one column, such as a device")
        ->type_name("NAME=VALUE")
        ->excludes(text);
    search.output("FILE", "Also write them to a .csv or .parquet file");

    Command merge =
        addCommand(grammar, "merge", "Take in the decisions and runs of other copies of a project",
                   {"shop.lockstep shop.lockstep"});
    merge->add_option("PROJECT", arguments.output, "The project that gains them")->type_name("")->required();
    merge.inputs("OTHER", "The copies, which stay as they are")->required();
}

void declareFigure(Grammar& grammar)
{
    Arguments& arguments = grammar.arguments;
    Command figure = addCommand(grammar, "figure", "Draw a figure as PNG, SVG or PDF",
                                {"shop.lockstep core --ring 1 -o ring-1.svg"});
    figure.input("PROJECT", "The project")->required();
    figure.oneOf("VIEW", arguments.subject, "view", viewNames(), "The view");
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
    figure.oneOf("--colour-by", arguments.colourBy, "colouring", colouringKeys, "For the embedding");
    const auto readEpoch = [&arguments](const std::string& text) {
        arguments.epoch = text == "raw" ? -1 : wholeNumber("--epoch", text, 0, mostEpochs);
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
    figure
        ->add_option_function<std::string>(
            "--title",
            [&arguments](const std::string& text) {
                arguments.restyling.title = QString::fromStdString(text);
            },
            "In place of its own")
        ->type_name("TEXT");
    figure.whole("--font-size", arguments.restyling.fontSize, Restyling::smallestFont, Restyling::largestFont,
                 "Of the axes' labels, in pixels; all else grows with them");
    for (int axis = 0; const std::string name : {"x", "y"}) {
        const auto readRange = [&range = arguments.restyling.ranges.at(axis++)](const std::string& text) {
            range = Restyling::rangeIn(QString::fromStdString(text));
        };
        figure
            ->add_option_function<std::string>("--" + name + "-range", readRange,
                                               "What the " + name + " axis shows")
            ->type_name("LOW..HIGH");
    }

    figure->add_flag("--dark", arguments.dark, "Use the dark theme");
}

void declareDataCommands(Grammar& grammar)
{
    Arguments& arguments = grammar.arguments;
    Command import = addCommand(grammar, "import", "Make a project of a log or a graph, or add to a project",
                                {"reviews.csv -o plain.lockstep --column reviewer=1 --column product=2",
                                 "-o plain.lockstep --labels known-sellers.csv"});
    import.inputs("FILE", "The files of a review log, or a graph; leave them out to attach --catalog, "
                          "--attach, --labels, --split-file or --scores");
    import.output("PROJECT", "The project")->required();
    import.importOptions();
    import
        ->add_option("--scores", arguments.import.scores,
                     "Another tool's scores, as a run: an id and a score per row")
        ->type_name("FILE");
    import->add_option("--name", arguments.runName, "Of that run")->type_name("TEXT");
    import.splitOptions();

    declareDecide(grammar);
    declareSearchAndMerge(grammar);

    Command table = addCommand(grammar, "export", "Write a table as CSV or Parquet",
                               {"shop.lockstep sellers -o sellers.csv"});
    table.input("PROJECT", "The project")->required();
    table.oneOf("TABLE", arguments.subject, "table", tableNames(), "The table");
    table.output("FILE", "A .csv or .parquet file")->required();
    table.run();

    declareFigure(grammar);

    Command report =
        addCommand(grammar, "report",
                   "Write a report on a case, a run, a week or the whole project, or a letter to a seller",
                   {"shop.lockstep --ring 1 -o ring-1.pdf", "shop.lockstep --summary -o week.html"});
    report.input("PROJECT", "The project")->required();
    report.output("FILE", "An .html or .pdf file")->required();
    report.subject(report.run());
    CLI::Option* ownCase =
        report->add_option("--case", arguments.ownCase, "The own case to show, by its id or title")
            ->type_name("ID")
            ->excludes("--run", "--ring", "--pattern", "--seller");
    CLI::Option* pseudonyms = report->add_flag("--pseudonyms", arguments.pseudonyms,
                                               "Replace every id and name, and leave out texts and notes");
    report->add_flag("--letter", arguments.isLetter, "Write what may be sent to the seller")
        ->needs("--seller")
        ->excludes(pseudonyms);
    CLI::Option* summary = report->add_flag("--summary", arguments.isSummary, "Sum up the team's work")
                               ->excludes("--run", "--ring", "--pattern", "--seller")
                               ->excludes(ownCase);
    report.day("--since", "The summary's first day; by default it covers seven")->needs(summary);

    addCommand(grammar, "info", "Describe a project", {"shop.lockstep --json"})
        .input("PROJECT", "The project")
        ->required();

    Command generate = addCommand(grammar, "generate", "Write a made-up review log",
                                  {"--reviews 5000 -o made-up.csv --truth rings.csv"});
    generate.whole("--reviews", arguments.reviews, 1, 100'000'000, "How many reviews")->required();
    generate.output("FILE", "A .csv or .parquet file")->required();
    CLI::Option* noRings = generate->add_flag("--no-rings", arguments.noRings, "Plant no rings");
    generate
        .offering(tacticNames(), generate.list("--tactics", arguments.tactics,
                                               "The rings to plant: " + listInWords(tacticNames(), "or")))
        ->excludes(noRings);
    generate->add_flag("--no-dates", arguments.noDates, "Leave out the dates");
    generate->add_flag("--details", arguments.details,
                       "Add texts and traces, and a few hundred reviews of the frauds that those give away");
    generate->add_option("--labels", arguments.labelsOutput, "Also write labels for some sellers")
        ->type_name("FILE");
    generate->add_option("--truth", arguments.truthOutput, "Also write the planted rings")->type_name("FILE");

    addCommand(grammar, "reference", "Print the reference, the man page or a shell's completions", {"bash"})
        .oneOf("FORM", arguments.subject, "form", referenceForms(), "What to print");
}

void declareAll(Grammar& grammar)
{
    CLI::App& app = grammar.app;
    app.name("lockstep");
    app.description("Lockstep finds sellers who buy reviews, and the rings of accounts that write them");
    app.get_formatter()->enable_footer_formatting(false);
    app.set_version_flag("--version", "Lockstep " LOCKSTEP_VERSION, "Print the version");
    app.require_subcommand(0, 1);
    Command(app, grammar, {"lockstep reviews.csv", "lockstep analyze --help"})
        ->add_option("FILE", "A project, a review log or a graph to open in the window")
        ->type_name("");
    declareModelCommands(grammar);
    declareDataCommands(grammar);
}

CommandSyntax syntaxOf(const CLI::App& command, const Grammar& grammar)
{
    CommandSyntax syntax{command.get_name(), command.get_description(), {}, grammar.examples.at(&command)};
    for (const CLI::Option* option : command.get_options()) {
        const auto choices = grammar.choices.find(option);
        if (!option->get_group().empty())
            syntax.options.push_back(
                {split(option->get_name(false, !option->get_positional()), ','),
                 option->get_items_expected_max() > 0 ? option->get_type_name() : "",
                 option->get_description(),
                 choices != grammar.choices.end() ? choices->second : std::vector<std::string>(),
                 option->get_required()});
    }
    return syntax;
}

/// The command that was given, or else the program.
const CLI::App& commandIn(const CLI::App& app)
{
    return app.get_subcommands().empty() ? app : *app.get_subcommands().front();
}

std::string pointerToHelp(const CLI::App& app)
{
    return std::format("See `lockstep {}--help`.",
                       app.get_subcommands().empty() ? "" : commandIn(app).get_name() + ' ');
}

/// A mistyped name is the cause of whatever else CLI11 complains of, such as a missing option.
void refuseUnknownNames(const Grammar& grammar)
{
    const CLI::App& command = commandIn(grammar.app);
    const std::vector<std::string>& opened = grammar.app.get_option("FILE")->results();
    std::error_code ignored;
    if (&command == &grammar.app && !opened.empty() && !std::filesystem::exists(opened.front(), ignored)) {
        std::vector<std::string> names;
        for (const CLI::App* other : grammar.app.get_subcommands({}))
            names.push_back(other->get_name());
        throw InputError(std::format("{} is neither a file nor a command.{} See `lockstep --help`.",
                                     opened.front(), didYouMean(opened.front(), names)));
    }
    for (const std::string& word : grammar.app.remaining(true)) {
        const std::string name = word.substr(0, word.find('='));
        if (!name.starts_with("--") || name == "--")
            continue;
        std::vector<std::string> names;
        for (const OptionSyntax& option : syntaxOf(command, grammar).options)
            if (!option.isPositional())
                names.push_back(option.names.back());
        throw InputError(std::format("There is no option {}.{} {}", inQuotes(name), didYouMean(name, names),
                                     pointerToHelp(grammar.app)));
    }
}

} // namespace

Syntax commandLineSyntax()
{
    Grammar grammar;
    declareAll(grammar);
    Syntax syntax{syntaxOf(grammar.app, grammar)};
    for (const CLI::App* command : std::as_const(grammar.app).get_subcommands({}))
        syntax.commands.push_back(syntaxOf(*command, grammar));
    return syntax;
}

std::optional<Arguments> parseArguments(std::vector<std::string> words, std::ostream& out)
{
    Grammar grammar;
    declareAll(grammar);
    CLI::App& app = grammar.app;
    try {
        std::ranges::reverse(words); // CLI11 takes them from the back
        app.parse(std::move(words));
    } catch (const CLI::Success& request) {
        app.exit(request, out);
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        refuseUnknownNames(grammar);
        const std::string_view cause = error.what();
        const std::size_t start =
            cause.starts_with("lockstep: ") ? cause.find(' ') + 1 : 0; // the console adds that
        throw InputError(std::format("{}. {}", cause.substr(start), pointerToHelp(app)));
    }
    refuseUnknownNames(grammar);

    Arguments& arguments = grammar.arguments;
    const auto opened = app.get_option("FILE")->as<std::string>();
    if (app.get_subcommands().empty())
        arguments.input = opened;
    else if (opened.empty())
        arguments.command = commandIn(app).get_name();
    else
        throw InputError(std::format("{} was not expected. The command comes first: see `lockstep --help`.",
                                     inQuotes(opened)));
    std::string& split = arguments.experiment.options.split;
    split = splitMethodOf(arguments.protocol, split);
    if (!arguments.inputs.empty())
        arguments.input = arguments.inputs.front();
    return arguments;
}

} // namespace lockstep
