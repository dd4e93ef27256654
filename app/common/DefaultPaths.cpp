#include "app/common/DefaultPaths.h"

#include <QDir>
#include <QStandardPaths>

#include <format>

namespace lockstep {

std::filesystem::path dataFolder()
{
    const QDir folder(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/lockstep");
    folder.mkpath(".");
    return folder.filesystemPath();
}

std::filesystem::path samplePath(std::uint64_t seed)
{
    return dataFolder() / (seed == 1 ? "sample.lockstep" : std::format("sample-{}.lockstep", seed));
}

} // namespace lockstep
