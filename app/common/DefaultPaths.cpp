#include "app/common/DefaultPaths.h"

#include <QDir>
#include <QStandardPaths>

#include <format>

namespace lockstep {

std::filesystem::path dataFolder()
{
    return QDir(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/lockstep")
        .filesystemPath();
}

Installation thisInstallation()
{
    return {"/proc/self/exe", dataFolder()};
}

std::filesystem::path samplePath(std::uint64_t seed)
{
    QDir(dataFolder()).mkpath(".");
    return dataFolder() / (seed == 1 ? "sample.lockstep" : std::format("sample-{}.lockstep", seed));
}

} // namespace lockstep
