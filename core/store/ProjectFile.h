#pragma once

#include "core/base/Progress.h"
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

    /// By its first bytes.
    bool isProject() const;
    /// Whether the file is meant as a project, by its ending or its first bytes.
    bool looksLikeProject() const;

    /// Whether it is a sound project that began with the same log, read in the same way.
    bool holds(const Dataset& dataset) const;

    bool isReadOnly() const;
    /// Throws InputError if changes could not be saved. Call it before long work.
    void requireWritable() const;

    /// Writes the whole project, and returns whether it could take the name, which it does only if that is
    /// free.
    bool create(const Project& project) const;
    /// Writes the whole project, and only then replaces whatever was there. If that had decisions, it is kept
    /// under another name, which this returns.
    std::optional<std::filesystem::path> replace(const Project& project) const;

    Project load() const;
    /// Loads only what others have changed since, and shares the rest with `known`. Throws Error if the file
    /// is no longer that project.
    Project reload(const Project& known, const Progress& progress) const;
    /// The same for the decisions alone. It also throws Error if the log has changed.
    Journal reloadJournal(const Project& known) const;

    /// Those of Project::inputMarks, and "NAME/SHA-256" for the log's files. It migrates nothing.
    std::set<std::string> inputMarks() const;

    /// Stores the runs that `after` has beyond `before`, and its log, findings and labels where those differ.
    /// Returns the new runs' ids, which are later than their own if another process has added runs meanwhile.
    /// It waits for other programs until it is stopped.
    std::vector<int> saveChanges(const Project& before, const Project& after,
                                 const Progress& progress = {}) const;

    void rename(const Project& project, int run, const std::string& name) const;
    /// Throws InputError if the findings, or a run that stays, rest on one of them.
    void remove(const Project& project, std::span<const int> runs) const;

    /// Stores the decision. Returns the project's journal with it, after any that another process has stored.
    /// `approve` sees those first, and may throw.
    Journal record(const Project& project, Decision decision,
                   const std::function<void(const Journal&)>& approve = {}) const;

    /// The same for decisions that have their ids, all or none. `choose` gets the journal that they will
    /// follow.
    Journal recordAll(const Project& project,
                      const std::function<std::vector<Decision>(const Journal&)>& choose,
                      const Progress& progress) const;

    ViewState loadViewState() const;
    /// Stores only what differs, so that two windows keep each other's drafts.
    void saveViewState(const ViewState& before, const ViewState& after) const;

private:
    std::filesystem::path m_path;
};

} // namespace lockstep
