#include "app/cli/CommandLine.h"

#include "app/cli/Commands.h"
#include "app/cli/Reference.h"
#include "app/common/Platform.h"
#include "app/window/MainWindow.h"
#include "app/window/Preferences.h"
#include "core/base/Files.h"
#include "core/base/Parallel.h"
#include "core/base/Text.h"
#include "core/devices/Devices.h"
#include "gpu/Cuda.h"

namespace lockstep {
namespace {

CommandOutput referenceCommand(const Arguments& arguments, Console& /*console*/)
{
    const std::string text = referenceAs(arguments.subject);
    CommandOutput output;
    for (const std::string& line : split(text.substr(0, text.size() - 1), '\n'))
        output.addLine(line);
    output.json()["text"] = text;
    return output;
}

const std::map<std::string, CommandOutput (*)(const Arguments&, Console&)> commandsByName{
    {"analyze", analyzeCommand}, {"decide", decideCommand},     {"demo", demoCommand},
    {"export", exportCommand},   {"figure", figureCommand},     {"generate", generateCommand},
    {"import", importCommand},   {"info", infoCommand},         {"reference", referenceCommand},
    {"report", reportCommand},   {"score", scoreCommand},       {"merge", mergeCommand},
    {"search", searchCommand},   {"selftest", selftestCommand}, {"sweep", trainCommand},
    {"train", trainCommand}};

int openWindow(const Arguments& arguments, Console& console)
{
    if (arguments.threads == 0)
        setThreadCount(preferredThreads());
    std::string device = arguments.namesDevice ? arguments.device : preferredDevice();
    if (!arguments.namesDevice && device == "cuda" && !probeCuda().isUsable())
        device = "auto";       // a card that has gone must not keep the window, and its preferences, shut
    Devices::describe(device); // fail here, and not in a dialog
    const bool isDemo = arguments.command == "demo";
    return showWindow({device, arguments.seed},
                      isDemo ? prepareSample(arguments, console).first : arguments.input, isDemo);
}

int dispatch(const Arguments& arguments, Console& console)
{
    setThreadCount(arguments.threads);
    const bool wantsWindow = arguments.command.empty() || (arguments.command == "demo" && !arguments.json);
    std::optional<Platform> platform;
    if (wantsWindow || arguments.command == "figure" || arguments.command == "report" ||
        arguments.command == "decide" || arguments.command == "demo")
        platform.emplace(wantsWindow);
    if (wantsWindow && platform->hasDisplay())
        return openWindow(arguments, console);
    if (arguments.command.empty())
        throw InputError("There is no display to open the window on: check DISPLAY or WAYLAND_DISPLAY. "
                         "`lockstep --help` lists the commands that need none.");

    const CommandOutput output = commandsByName.at(arguments.command)(arguments, console);
    output.print(console.results(), arguments.json);
    return output.status();
}

} // namespace

int runCommandLine(std::vector<std::string> words, Console& console)
{
    try {
        const std::optional<Arguments> arguments = parseArguments(std::move(words), console.results());
        return arguments ? dispatch(*arguments, console) : 0;
    } catch (const InputError& error) {
        console.say(error.what());
        return 2;
    } catch (const std::bad_alloc&) {
        console.say(
            "There is not enough memory. Close other programs, or use a shorter log or a smaller model.");
        return 1;
    } catch (const std::exception& error) {
        console.say(error.what());
        return 1;
    }
}

} // namespace lockstep
