#include "core/session/Opening.h"

#include "core/base/Error.h"
#include "core/base/Files.h"
#include "core/sample/Marketplace.h"
#include "core/sample/SampleDetails.h"
#include "core/session/Outputs.h"
#include "core/store/ProjectFile.h"

#include <format>
#include <unistd.h>

namespace lockstep {
namespace {

namespace fs = std::filesystem;

bool areOneFile(const fs::path& first, const fs::path& second)
{
    std::error_code ignored;
    return fs::equivalent(first, second, ignored);
}

InputError existsAlready(const fs::path& path)
{
    return InputError(
        path.string() +
        " exists already. Add --force to replace it or --append to add to it, or give -o another name.");
}

/// Returns the backup, if one was made.
std::optional<fs::path> writeTo(const Destination& destination, const Project& project)
{
    const ProjectFile file(destination.path);
    if (destination.mode == Destination::Mode::Replace)
        return file.replace(project);
    if (!file.create(project))
        throw existsAlready(destination.path);
    return std::nullopt;
}

Project sampleProject(std::uint64_t seed)
{
    return {std::make_shared<const Dataset>(
        withSampleDetails(generateMarketplace({.seed = seed}), seed).dataset)};
}

/// It is checked before any long work.
void requireRoom(const Destination& destination, const Additions& additions)
{
    const fs::path& path = destination.path;
    if (path.empty())
        throw InputError("Say where the project goes, with -o PROJECT.lockstep.");
    for (const fs::path& input : additions.inputs())
        if (areOneFile(input, path))
            throw InputError(path.string() + " is also the file that is being read. Choose another name.");
    if (destination.mode == Destination::Mode::Append) {
        if (!fs::exists(path))
            throw InputError(path.string() +
                             " is not there to append to. Check its name, or leave out --append.");
        ProjectFile(path).requireWritable();
        return;
    }
    const PendingFile probe(path);
    if (fs::exists(path) && destination.mode != Destination::Mode::Replace)
        throw existsAlready(path);
    requireNotImported(path);
}

Imported addTo(const fs::path& path, const Additions& additions, const Progress& progress)
{
    const Session session = Session::open(path);
    const bool hadFindings = session.project().findings != nullptr;
    return {session, session.add(additions, progress), hadFindings};
}

Imported createFrom(Project start, const Destination& destination, const Additions& additions,
                    const Progress& progress)
{
    const Project project = withAdditions(std::move(start), additions, progress);
    const std::optional<fs::path> backup = writeTo(destination, project);
    return {.session = {destination.path, project},
            .run = additions.options.scores.empty() ? std::nullopt : std::optional(project.runs.back()->id),
            .backup = backup};
}

Imported startFromProject(const Destination& destination, Additions additions, const Progress& progress)
{
    const fs::path source = additions.files.front();
    const ImportOptions& options = additions.options;
    if (!options.columns.empty() || !options.keep.empty() || !options.modes.empty() ||
        !options.dateFormat.empty() || !options.delimiter.empty() || !options.asOf.empty() ||
        options.productFromName || destination.mode == Destination::Mode::Append)
        throw InputError("Options such as --column, --keep, --date-format and --append speak of a log, but " +
                         source.string() + " is a project. Give the log instead.");
    additions.files.clear();
    if (destination.path.empty() || areOneFile(source, destination.path))
        return addTo(source, additions, progress);
    requireRoom(destination, additions);
    return createFrom(loadProject(source), destination, additions, progress);
}

} // namespace

bool isProjectFile(const fs::path& path)
{
    return ProjectFile(path).looksLikeProject();
}

Project loadProject(const fs::path& path)
{
    return ProjectFile(path).load();
}

Imported importInto(const Destination& destination, const Additions& additions, const Progress& progress)
{
    if (additions.files.empty())
        return addTo(destination.path, additions, progress);
    if (additions.isForAnalysis && additions.files.size() == 1 && isProjectFile(additions.files.front()))
        return startFromProject(destination, additions, progress);
    requireRoom(destination, additions);
    return destination.mode == Destination::Mode::Append ? addTo(destination.path, additions, progress)
                                                         : createFrom({}, destination, additions, progress);
}

fs::path importBeside(const Additions& additions, const fs::path& spareFolder, const Progress& progress)
{
    const Project project = withAdditions({}, additions, progress);
    const fs::path& first = additions.files.front();
    const fs::path log = fs::is_directory(first) ? fs::canonical(first) : first;
    const fs::path beside = fs::absolute(log).parent_path();
    const fs::path folder = access(beside.c_str(), W_OK) == 0 ? beside : spareFolder;
    std::error_code ignored; // writing the project names the cause
    fs::create_directories(folder, ignored);
    const bool isPacked = log.extension() == ".gz" || log.extension() == ".zst" || log.extension() == ".zip";
    const std::string stem = (isPacked ? log.stem() : log).stem().string();

    progress.checkpoint("Saving", 0);
    for (int copy = 1;; ++copy) {
        const ProjectFile file(folder /
                               (copy == 1 ? stem + ".lockstep" : std::format("{}-{}.lockstep", stem, copy)));
        if ((!fs::exists(file.path()) && file.create(project)) || file.holds(*project.dataset))
            return file.path();
    }
}

std::optional<fs::path> createSample(const Destination& destination, std::uint64_t seed)
{
    requireRoom(destination, {});
    return writeTo(destination, sampleProject(seed));
}

void createSampleIfAbsent(const fs::path& path, std::uint64_t seed)
{
    if (!fs::exists(path))
        ProjectFile(path).create(sampleProject(seed));
}

Session saveCopy(const Project& project, const fs::path& path)
{
    if (fs::exists(path) || !ProjectFile(path).create(project))
        throw InputError(path.string() +
                         " exists already, and a copy replaces nothing. Choose another name.");
    return {path, project};
}

} // namespace lockstep
