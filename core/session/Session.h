// Every use case that changes a project, each once and with its guards. The commands and the window only
// parse, call these, and show the result; they never open the store.
#pragma once

#include "core/analysis/Analysis.h"
#include "core/casework/RankChanges.h"
#include "core/casework/Workbench.h"
#include "core/project/ViewState.h"
#include "core/session/Import.h"
#include "core/training/Experiment.h"

#include <filesystem>

namespace lockstep {

class WorkMark;

/// An open project at one moment. A copy is cheap, and safe to hand to another thread.
struct ProjectState {
    std::filesystem::path path;
    Workbench bench;
    Project saved;            ///< its runs, findings and labels as the file has them
    int firstLiveRun = 0;     ///< the first run of the analysis under way, if there is one
    std::string deviceNotice; ///< why the last work passed over the GPU, if it did
    int version = 0;          ///< counts the changes

    /// Whether it holds results that could not be saved, or have not been yet.
    bool hasUnsavedResults() const;
};

/// Files to bring into a project.
struct Additions {
    Paths files;           ///< a log or a graph, or reviews to append; there may be none
    ImportOptions options; ///< how to read those, and any catalogue, labels, split or scores
    /// Refuses a log that is too small to analyse, before anything is saved.
    bool isForAnalysis = false;
    // Imported scores become a run, which is measured on this split.
    RunOptions runOptions;
    std::uint64_t seed = 1;
    std::string runName;
};

/// A handle on an open project. Its copies share one state, so training and decisions can go on in two
/// threads, and neither waits for the other or loses what the other did.
///
/// Each use case saves what it changes, and throws Error or Stopped. Results that cannot be saved stay in the
/// state, so that the user can save a copy. A decision takes effect only once it is stored.
class Session {
public:
    using Listener = std::function<void(const ProjectState&)>;
    /// Makes a decision from the newest journal. Decisions.h has the makers.
    using Decide = std::function<Decision(const Journal&)>;

    static Session open(const std::filesystem::path& path);
    /// Writes the project, in place of any file. Opening.h has the guarded ways to make one.
    static Session create(const std::filesystem::path& path, const Project& project);

    /// Returns a handle whose use cases tell the listener of each state on the way, on the thread that runs
    /// them.
    Session watchedBy(Listener listener) const;
    /// Whether the two are handles on the same open project.
    bool operator==(const Session& other) const { return m_shared == other.m_shared; }

    /// The file, as the caller named it.
    const std::filesystem::path& path() const { return m_path; }
    ProjectState state() const;
    Project project() const { return state().bench.project(); }
    /// Returns the state with this notice.
    ProjectState setDeviceNotice(const std::string& notice) const;

    /// Appends reviews, and attaches whatever the options name. Returns the id of the run that imported
    /// scores make.
    std::optional<int> add(const Additions& additions, const Progress& progress) const;

    /// Whether it lacks complete findings or, as a graph, any run.
    bool needsAnalysis() const;
    void analyse(const Backends& backends, const AnalysisOptions& options, const Progress& progress) const;
    /// Saves each run as it ends. Returns the experiment's runs, with those that an earlier try finished.
    std::vector<int> train(const Experiment& experiment, const Backends& backends,
                           const Progress& progress) const;
    void renameRuns(std::span<const int> runs, const std::string& name) const;
    void deleteRuns(std::span<const int> runs) const;

    /// Signs and stores a decision. Returns the state that has it as the last of its journal.
    ProjectState decide(const Decide& make, const std::string& analyst) const;
    /// Learns from the verdicts, and says whom that moved.
    RankChanges learn(const Progress& progress) const;

    bool isReadOnly() const;
    ViewState loadViewState() const;
    void saveViewState(const ViewState& view) const;

private:
    struct Shared;

    Session(const std::filesystem::path& path, const Project& project);

    ProjectState change(const std::function<void(ProjectState&)>& edit) const;
    /// Changes the state, and tells the listener.
    ProjectState publish(const std::function<void(ProjectState&)>& edit) const;
    void publishResults(const Project& results, int firstLiveRun = 0) const;
    /// Returns the ids under which the new runs were stored.
    std::vector<int> publishAndSave(const Project& results, const Progress& progress) const;
    void editRuns(const std::function<void(std::vector<std::shared_ptr<const Run>>&)>& edit) const;
    void markStart(WorkMark& mark, const std::string& work, std::uint64_t seed) const;

    std::filesystem::path m_path;
    std::shared_ptr<Shared> m_shared;
    Listener m_listener;
};

/// Returns the project with the additions, which is how Session::add() and a new project both take them.
Project withAdditions(Project project, const Additions& additions, const Progress& progress);

} // namespace lockstep
