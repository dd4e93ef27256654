#pragma once

#include "core/project/Project.h"
#include "core/project/ViewState.h"

#include <filesystem>

namespace lockstep {

/// A `.lockstep` file. Each call opens it, makes one short transaction and closes it again, so any thread may
/// call. A file that is foreign, damaged, newer or read-only gives an InputError and stays as it is.
class ProjectFile {
public:
    explicit ProjectFile(std::filesystem::path path) : m_path(std::move(path)) {}

    const std::filesystem::path& path() const { return m_path; }

    /// Whether the file is meant as a project, by its ending or its first bytes.
    bool looksLikeProject() const;

    /// Whether it is a sound project that began with the same log, read in the same way.
    bool holds(const Dataset& dataset) const;

    bool isReadOnly() const;
    /// Throws InputError if changes could not be saved. Call it before long work.
    void requireWritable() const;

    /// Writes the whole project, and only then replaces whatever was there.
    void create(const Project& project) const;
    Project load() const;

    /// Stores the runs that `after` has beyond `before`, and its log, findings and labels where those differ.
    /// Returns the new runs' ids, which are later than their own if another process has added runs meanwhile.
    std::vector<int> saveChanges(const Project& before, const Project& after) const;

    void rename(const Project& project, int run, const std::string& name) const;
    /// Throws InputError if the findings, or a run that stays, rest on one of them.
    void remove(const Project& project, std::span<const int> runs) const;

    /// Stores the decision. Returns the project's journal with it, after any that another process has stored.
    Journal record(const Project& project, Decision decision) const;

    ViewState loadViewState() const;
    void saveViewState(const ViewState& state) const;

private:
    std::filesystem::path m_path;
};

/// Notes in a project what this process is working on, until that is saved or this object goes. A note that
/// outlives its process is loaded as an interruption, until the same work is started again.
class WorkMark {
public:
    explicit WorkMark(const ProjectFile& file);
    ~WorkMark();
    WorkMark(const WorkMark&) = delete;
    WorkMark& operator=(const WorkMark&) = delete;

    /// With a model's name and its seed, or with Interruption::analysis and 0.
    void start(const std::string& work, std::uint64_t seed);

private:
    std::filesystem::path m_path;
    bool m_isSet = false;
};

} // namespace lockstep
