// The ways to make a project, or to read one without changing it. Each function throws
// InputError or Stopped, and then has changed nothing.
#pragma once

#include "core/session/Session.h"

namespace lockstep {

/// Whether the file is meant as a project, by its ending or its first bytes.
bool isProjectFile(const std::filesystem::path& path);
/// Reads a project for looking only.
Project loadProject(const std::filesystem::path& path);

/// Where a project goes.
struct Destination {
    enum class Mode { Create, Replace, Append };

    std::filesystem::path path;
    Mode mode = Mode::Create;
};

/// What an import left.
struct Imported {
    Session session;
    std::optional<int> run;                      ///< the one that imported scores made
    bool hadFindings = false;                    ///< before the import
    std::optional<std::filesystem::path> backup; ///< of the project that it replaced, if that had decisions
};

/// Makes a project from the files, or appends them to one. Without files, it attaches to the destination what
/// the options name. For an analysis, the one file may itself be a project, which is used in place or else
/// copied.
Imported importInto(const Destination& destination, const Additions& additions, const Progress& progress);

/// Returns the project that holds this log or graph already, or makes one under a free name: beside the first
/// file if that folder is writable, and otherwise in the spare folder.
std::filesystem::path importBeside(const Additions& additions, const std::filesystem::path& spareFolder,
                                   const Progress& progress);

/// Writes the sample marketplace as a project that is yet to be analysed. Returns any backup, as above.
std::optional<std::filesystem::path> createSample(const Destination& destination, std::uint64_t seed);
/// The same, unless the file is there or another program makes it first.
void createSampleIfAbsent(const std::filesystem::path& path, std::uint64_t seed);

/// Writes a whole project under a name that is free.
Session saveCopy(const Project& project, const std::filesystem::path& path);

} // namespace lockstep
