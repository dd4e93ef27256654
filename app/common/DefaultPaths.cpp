#include "app/common/DefaultPaths.h"

#include "core/sample/SampleDetails.h"
#include "core/store/ProjectFile.h"

#include <QDir>
#include <QStandardPaths>

#include <format>

namespace lockstep {
namespace {

namespace fs = std::filesystem;

fs::path dataFolder()
{
    const QDir folder(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/lockstep");
    folder.mkpath(".");
    return folder.filesystemPath();
}

} // namespace

fs::path samplePath(std::uint64_t seed)
{
    return dataFolder() / (seed == 1 ? "sample.lockstep" : std::format("sample-{}.lockstep", seed));
}

void createSample(const fs::path& path, std::uint64_t seed)
{
    Marketplace marketplace = generateMarketplace({.seed = seed});
    marketplace.dataset.log = std::make_shared<const ReviewLog>(withSampleDetails(marketplace, seed));
    ProjectFile(path).create({std::make_shared<const Dataset>(std::move(marketplace.dataset))});
}

fs::path projectPathFor(const fs::path& log, const Dataset& dataset)
{
    const fs::path beside = fs::absolute(log).parent_path();
    const fs::path folder = QFileInfo(beside).isWritable() ? beside : dataFolder();
    const bool isPacked = log.extension() == ".gz" || log.extension() == ".zst" || log.extension() == ".zip";
    const std::string stem = (isPacked ? log.stem() : log).stem().string();
    fs::path path = folder / (stem + ".lockstep");
    for (int copy = 2; fs::exists(path) && !ProjectFile(path).holds(dataset); ++copy)
        path = folder / std::format("{}-{}.lockstep", stem, copy);
    return path;
}

} // namespace lockstep
