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

/// An open project at one moment. A copy is cheap, and safe to hand to another thread.
struct ProjectState {
    std::filesystem::path path;
    Workbench bench;
    Project saved;            ///< its runs, findings and labels as the file has them
    int firstLiveRun = 0;     ///< the first run of the analysis under way, if there is one
    std::string deviceNotice; ///< why the last work passed over the GPU, if it did
    int version = 0;          ///< counts the changes

    /// Whether the file is gone, or is another project by now. The state stays, so that a copy can be saved.
    bool isCutOff = false;
    bool isWorking = false;       ///< on results of its own, which others' must not replace
    int decisionsAtOpening = 0;   ///< the journal's size then
    std::vector<int> decidedHere; ///< the indices of the decisions that were made through this session

    /// Whether it holds results that could not be saved, or have not been yet.
    bool hasUnsavedResults() const;
    /// An analyst may undo what was decided here, and what bore their name when the project was opened.
    /// So two windows keep apart even under one name. The function refers to this state.
    Journal::IsOwn isOwnOf(std::string analyst) const;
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

    /// The files, and those that the options name.
    Paths inputs() const;
};

/// What merging brought.
struct Merged {
    int decisions = 0;
    int runs = 0;
    std::vector<std::string> missingFiles; ///< that only the other copies had appended
};

/// A handle on an open project. Its copies share one state, so training and decisions can go on in two
/// threads, and neither waits for the other or loses what the other did.
///
/// Each use case saves what it changes, and throws Error or Stopped; one that changes results throws Busy
/// while another does. Results that cannot be saved stay in the state, so that the user can save a copy. A
/// decision takes effect only once it is stored.
class Session {
public:
    using Listener = std::function<void(const ProjectState&)>;

    static Session open(const std::filesystem::path& path);
    /// Of a project that has just been written there. Opening.h has the ways to make one.
    Session(const std::filesystem::path& path, const Project& project);

    /// Returns a handle whose use cases tell the listener of each state on the way, on the thread that runs
    /// them.
    Session watchedBy(Listener listener) const;
    /// The same for each epoch of its trainings.
    Session watchedBy(EpochListener listener) const;
    /// Whether the two are handles on the same open project.
    bool operator==(const Session& other) const { return m_shared == other.m_shared; }

    /// The file, as the caller named it.
    const std::filesystem::path& path() const { return m_path; }
    ProjectState state() const;
    Project project() const { return state().bench.project(); }
    /// Returns the state with this notice.
    ProjectState setDeviceNotice(const std::string& notice) const;

    /// Takes in what other programs have saved: their decisions at once, and their reviews and results unless
    /// this session has results of its own on the way. It costs next to nothing while the file is unchanged.
    void refresh(const Progress& progress = {}) const;

    /// Appends reviews, and attaches whatever the options name. Returns the id of the run that imported
    /// scores make.
    std::optional<int> add(const Additions& additions, const Progress& progress) const;

    /// Whether it lacks complete findings or, as a graph, any run.
    bool needsAnalysis() const;
    void analyse(const Backends& backends, const AnalysisOptions& options, const Progress& progress) const;
    /// Saves each run as it ends. Returns the experiment's runs, with those that an earlier try finished.
    std::vector<int> train(const Experiment& experiment, const Backends& backends,
                           const Progress& progress) const;
    /// Adds a run with the scores of a model that was saved in another project, or in this one. Returns its
    /// id.
    int score(const Project& source, int run, Backend& backend, const Progress& progress) const;
    /// Adds a run of a sweep that trainPacked() trained elsewhere, unless it has that run by now. Returns its
    /// id.
    int addPacked(const Experiment& sweep, std::string_view run, const Progress& progress) const;
    void renameRuns(std::span<const int> runs, const std::string& name) const;
    void deleteRuns(std::span<const int> runs) const;

    /// Takes in the decisions and runs of other copies. It changes nothing unless all of them can be read.
    Merged merge(const Paths& others, const Progress& progress) const;

    void forgetInterruptions() const;

    /// Signs and stores a decision, which Decisions.h made from what the analyst has `seen`. Returns the
    /// state with it as the last of `decidedHere`. Throws Conflict if it would overrule a later one from
    /// elsewhere.
    ProjectState decide(const Workbench& seen, Decision decision, const std::string& analyst) const;
    /// These two reverse only the analyst's own decisions.
    ProjectState undo(const std::string& analyst) const;
    ProjectState redo(const std::string& analyst) const;
    /// Learns from the verdicts, and says whom that moved.
    RankChanges learn(const Progress& progress) const;

    bool isReadOnly() const;
    ViewState loadViewState() const;
    void saveViewState(const ViewState& before, const ViewState& after) const;

private:
    struct Shared;
    class Working;

    ProjectState change(const std::function<void(ProjectState&)>& edit) const;
    /// Changes the state, and tells the listener.
    ProjectState publish(const std::function<void(ProjectState&)>& edit) const;
    void publishResults(const Project& results, int firstLiveRun = 0) const;
    /// Returns the ids under which the new runs were stored.
    std::vector<int> publishAndSave(const Project& results, const Progress& progress) const;
    void editRuns(const std::function<void(std::vector<std::shared_ptr<const Run>>&)>& edit) const;
    /// Takes in all that the file has, unless results are unsaved. A poll also leaves work under way alone.
    void catchUp(const Progress& progress, bool isPoll = false) const;
    void takeJournal(const Project& known, const Journal& journal, bool endsWithOwn = false) const;

    std::filesystem::path m_path;
    std::shared_ptr<Shared> m_shared;
    Listener m_listener;
    EpochListener m_epochListener;
};

/// Returns the project with the additions, which is how Session::add() and a new project both take them.
Project withAdditions(Project project, const Additions& additions, const Progress& progress);

} // namespace lockstep
