#include "core/session/Opening.h"

#include "core/base/Error.h"
#include "core/base/Files.h"
#include "core/sample/Marketplace.h"
#include "core/sample/SampleDetails.h"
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

/// It is checked before any long work.
void requireRoom(const Destination& destination, const Additions& additions)
{
    const fs::path& path = destination.path;
    if (path.empty())
        throw InputError("Say where the project goes, with -o PROJECT.lockstep.");
    const ImportOptions& options = additions.options;
    requireNotAnInput(path, additions.files);
    requireNotAnInput(path, {options.catalog, options.labels, options.edges, options.split, options.scores});
    if (destination.mode == Destination::Mode::Append) {
        if (!fs::exists(path))
            throw InputError(path.string() +
                             " is not there to append to. Check its name, or leave out --append.");
        ProjectFile(path).requireWritable();
        return;
    }
    const PendingFile probe(path);
    if (fs::exists(path) && destination.mode != Destination::Mode::Replace)
        throw InputError(
            path.string() +
            " exists already. Add --force to replace it or --append to add to it, or give -o another name.");
}

Imported addTo(const fs::path& path, const Additions& additions, const Progress& progress)
{
    const Session session = Session::open(path);
    const bool hadFindings = session.project().findings != nullptr;
    return {session, session.add(additions, progress), hadFindings};
}

Imported createFrom(Project start, const fs::path& path, const Additions& additions, const Progress& progress)
{
    const Project project = withAdditions(std::move(start), additions, progress);
    return {Session::create(path, project),
            additions.options.scores.empty() ? std::nullopt : std::optional(project.runs.back()->id)};
}

Imported startFromProject(const Destination& destination, Additions additions, const Progress& progress)
{
    const fs::path source = additions.files.front();
    const ImportOptions& options = additions.options;
    if (!options.columns.empty() || !options.keep.empty() || !options.modes.empty() ||
        !options.dateFormat.empty() || destination.mode == Destination::Mode::Append)
        throw InputError("--column, --keep, --mode, --date-format and --append speak of a log, but " +
                         source.string() + " is a project. Give the log instead.");
    additions.files.clear();
    if (destination.path.empty() || areOneFile(source, destination.path))
        return addTo(source, additions, progress);
    requireRoom(destination, additions);
    return createFrom(loadProject(source), destination.path, additions, progress);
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

void requireNotAnInput(const fs::path& output, const Paths& inputs)
{
    for (const fs::path& input : inputs)
        if (areOneFile(input, output))
            throw InputError(output.string() + " is also the file that is being read. Choose another name.");
}

Imported importInto(const Destination& destination, const Additions& additions, const Progress& progress)
{
    if (additions.files.empty())
        return addTo(destination.path, additions, progress);
    if (additions.isForAnalysis && additions.files.size() == 1 && isProjectFile(additions.files.front()))
        return startFromProject(destination, additions, progress);
    requireRoom(destination, additions);
    return destination.mode == Destination::Mode::Append
               ? addTo(destination.path, additions, progress)
               : createFrom({}, destination.path, additions, progress);
}

fs::path importBeside(const Additions& additions, const fs::path& spareFolder, const Progress& progress)
{
    const Project project = withAdditions({}, additions, progress);
    const fs::path& log = additions.files.front();
    const fs::path beside = fs::absolute(log).parent_path();
    const fs::path folder = access(beside.c_str(), W_OK) == 0 ? beside : spareFolder;
    std::error_code ignored; // writing the project names the cause
    fs::create_directories(folder, ignored);
    const bool isPacked = log.extension() == ".gz" || log.extension() == ".zst" || log.extension() == ".zip";
    const std::string stem = (isPacked ? log.stem() : log).stem().string();

    fs::path path = folder / (stem + ".lockstep");
    for (int copy = 2; fs::exists(path) && !ProjectFile(path).holds(*project.dataset); ++copy)
        path = folder / std::format("{}-{}.lockstep", stem, copy);
    progress.checkpoint("Saving", 0);
    if (!fs::exists(path))
        saveCopy(project, path);
    return path;
}

void createSample(const Destination& destination, std::uint64_t seed)
{
    requireRoom(destination, {});
    Marketplace marketplace = generateMarketplace({.seed = seed});
    marketplace.dataset.log = std::make_shared<const ReviewLog>(withSampleDetails(marketplace, seed));
    saveCopy({std::make_shared<const Dataset>(std::move(marketplace.dataset))}, destination.path);
}

void saveCopy(const Project& project, const fs::path& path)
{
    ProjectFile(path).create(project);
}

} // namespace lockstep
