#pragma once

// The Document holds the open project for all parts of the window, and starts the background work on it.

#include "app/window/state/Selection.h"
#include "app/window/state/WorkerQueue.h"
#include "core/devices/Devices.h"
#include "core/session/Session.h"

namespace lockstep {

struct WorkOptions {
    std::string device = "auto";
    std::uint64_t seed = 1;
};

/// Makes the back ends for some work, on its thread. If they pass over the GPU, the session's state says why.
Devices devicesFor(const Session& session, const WorkOptions& options);

/// The project that the window shows, the selection in it, and the work on it. That work runs on worker
/// queues and saves its own results; this object only ever holds finished, immutable values.
class Document : public QObject {
    Q_OBJECT

public:
    using FailureHandler = WorkerQueue::FailureHandler;

    explicit Document(WorkOptions options, QObject* parent = nullptr);

    /// Opens a project as it is. For a log, it makes or finds the project, and analyses that if need be.
    void open(const Paths& files, const ImportOptions& options, FailureHandler onFailure);
    /// Adds the files' reviews, or the options' catalogue, to the open project, and analyses it.
    void extend(const Paths& files, const ImportOptions& options, FailureHandler onFailure);
    /// Makes the sample if it is not there, and analyses it if that was never finished.
    void openSample(const std::filesystem::path& path, FailureHandler onFailure);
    /// Attaches the options' labels, if it names any, and analyses the project.
    void analyse(const ImportOptions& labels, FailureHandler onFailure);
    /// Starts any other work on the open project, in place of whatever work() is doing.
    void perform(std::function<void(const Session&, const WorkOptions&, const Progress&)> work,
                 FailureHandler onFailure);
    /// Has the session record a decision after any that are still on their way, and then calls `onDone` with
    /// it, in words.
    void decide(std::function<ProjectState(const Session&)> decide,
                std::function<void(const Decision&, const std::string&)> onDone, FailureHandler onFailure);
    /// Ranks anew by the verdicts, including those that are still on their way.
    void learn(std::function<void(const RankChanges&)> onDone, FailureHandler onFailure);
    /// Takes in other copies' decisions and runs, and then calls `onDone`.
    void merge(const Paths& copies, std::function<void(const Merged&)> onDone, FailureHandler onFailure);
    /// Looks for what other programs have saved. This also happens by itself, every second.
    void refresh();
    void forgetInterruptions();
    void close();

    bool isReadOnly() const { return m_session && m_session->isReadOnly(); }
    const WorkOptions& options() const { return m_options; }
    /// For the next work. Throws InputError if the device cannot be used.
    void setDevice(const std::string& device);
    /// 0 means one per core.
    void setThreads(int count);
    /// Where the work runs, or would run.
    std::string deviceInWords() const;
    const std::string& deviceNotice() const { return m_state.deviceNotice; }

    /// For opening, training and learning.
    WorkerQueue& work() { return m_work; }
    const WorkerQueue& work() const { return m_work; }
    /// For decisions, and for writing files. Neither waits for the other, or for training.
    WorkerQueue& decisions() { return m_decisions; }
    WorkerQueue& exports() { return m_exports; }
    /// For taking in what other programs have saved.
    WorkerQueue& refreshes() { return m_refreshes; }

    bool isOpen() const { return project().dataset != nullptr; }
    bool hasLog() const { return isOpen() && project().dataset->log; }
    const std::filesystem::path& path() const { return m_state.path; }
    const ProjectState& state() const { return m_state; }
    const Workbench& bench() const { return m_state.bench; }
    const Project& project() const { return bench().project(); }
    /// Null until there are findings.
    const std::shared_ptr<const FindingsIndex>& findingsIndex() const { return bench().findingsIndex(); }
    /// Those of the analysis under way, or else those behind the findings.
    std::vector<const Run*> currentRuns() const;

    /// The one that the Models workspace shows, while that is on show. Exported tables are of it.
    std::optional<int> runInView() const { return m_runInView; }
    void setRunInView(std::optional<int> id) { m_runInView = id; }

    Selection& selection() { return m_selection; }
    const Subject& subject() const { return m_selection.subject(); }

signals:
    /// Asks the window to add what it shows to the state that is saved with the project.
    void collectingViewState(lockstep::ViewState& state);
    /// A project was opened or closed. The signals below follow, as does the selection's.
    void replaced();
    /// The findings, the labels or the decisions.
    void findingsChanged();
    /// The decisions from this index on were made elsewhere.
    void decisionsArrived(int first);
    /// It was cut off from its file or is so no longer, or work turned out to be interrupted.
    void fileChanged();
    /// Asks for a list of all who share a value.
    void pivotWanted(const lockstep::Pivot& pivot);
    void runsChanged();
    void deviceChanged();
    void restoringViewState(const lockstep::ViewState& state);

private:
    // These three run on a worker queue, and so take what they need as arguments.
    Session load(const WorkerQueue::Job& job, const std::filesystem::path& path);
    /// Returns a handle whose states are shown, for as long as its project is the open one.
    Session shownBy(const WorkerQueue::Job& job, const Session& session);

    void replace(std::optional<Session> session, ProjectState state, const ViewState& view);
    void update(ProjectState state);
    void saveViewState();

    WorkOptions m_options;
    std::string m_deviceName;
    std::optional<Session> m_session;
    ProjectState m_state;
    Selection m_selection;
    ViewState m_savedView;
    std::optional<int> m_runInView;
    // Last, so that their jobs end before the rest goes.
    WorkerQueue m_work;
    WorkerQueue m_decisions;
    WorkerQueue m_exports;
    WorkerQueue m_refreshes;
};

} // namespace lockstep
