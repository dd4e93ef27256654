#include "app/window/state/Document.h"

#include "app/common/DefaultPaths.h"
#include "app/common/QtText.h"
#include "core/base/Parallel.h"
#include "core/base/Text.h"
#include "core/devices/Devices.h"
#include "core/session/Opening.h"
#include "core/wording/DecisionWords.h"

#include <QTimer>

namespace lockstep {
namespace {

std::optional<Period> periodIn(const ViewState& view)
{
    const auto dayAt = [&](const std::string& key) {
        const double day = parseNumber(valueOf(view, key)).value_or(-1);
        return std::abs(day) <= dayOf(endOfTime) ? static_cast<int>(day) : -1;
    };
    const Period period{dayAt("brush.first"), dayAt("brush.last")};
    return period.lastDay >= std::max(period.firstDay, 0) ? std::optional(period) : std::nullopt;
}

/// Runs work that saves its results, and tells the user how to keep any that could not be saved.
void saving(const Session& session, const std::function<void()>& work)
{
    try {
        work();
    } catch (const Error& error) {
        if (!session.state().hasUnsavedResults())
            throw;
        throw Error(error.what() +
                    std::string("\n\nThe results are not saved. File › Save a Copy keeps them."));
    }
}

void analyseWith(const Session& session, const WorkOptions& options, const Progress& progress)
{
    session.analyse(devicesFor(session, options).backends(), {.seed = options.seed}, progress);
}

void analyseIfNeeded(const Session& session, const WorkOptions& options, const Progress& progress)
{
    if (session.needsAnalysis())
        saving(session, [&] { analyseWith(session, options, progress); });
}

} // namespace

Devices devicesFor(const Session& session, const WorkOptions& options)
{
    session.setDeviceNotice({});
    return {options.device, thisInstallation(),
            [session](const std::string& notice) { session.setDeviceNotice(notice); }};
}

Document::Document(WorkOptions options, QObject* parent)
    : QObject(parent), m_options(std::move(options)), m_deviceName(Devices::describe(m_options.device))
{
    // A file system's own notices do not tell of changes from other computers.
    auto* timer = new QTimer(this);
    connect(timer, &QTimer::timeout, this, [this] {
        if (!m_refreshes.isBusy())
            refresh();
    });
    timer->start(std::chrono::seconds(1));
}

void Document::refresh()
{
    if (m_session)
        m_refreshes.enqueue(
            [this, session = *m_session](const WorkerQueue::Job& job) { shownBy(job, session).refresh(); },
            [](const std::exception_ptr&) {});
}

void Document::forgetInterruptions()
{
    if (m_session && !project().interruptions.empty() && !isReadOnly())
        m_refreshes.enqueue([this, session = *m_session](
                                const WorkerQueue::Job& job) { shownBy(job, session).forgetInterruptions(); },
                            [](const std::exception_ptr&) {}); // the notice then comes back next time
}

void Document::open(const Paths& files, const ImportOptions& options, FailureHandler onFailure)
{
    m_work.start(
        [this, files, options, work = m_options](const WorkerQueue::Job& job) {
            if (files.size() == 1 && isProjectFile(files.front()))
                load(job, files.front());
            else
                analyseIfNeeded(load(job, importBeside({files, options, true}, dataFolder(), job.progress)),
                                work, job.progress);
        },
        std::move(onFailure));
}

void Document::extend(const Paths& files, const ImportOptions& options, FailureHandler onFailure)
{
    perform(
        [files, options](const Session& session, const WorkOptions& work, const Progress& progress) {
            session.add({files, options}, progress);
            if (session.needsAnalysis())
                analyseWith(session, work, progress);
        },
        std::move(onFailure));
}

void Document::openSample(const std::filesystem::path& path, FailureHandler onFailure)
{
    m_work.start(
        [this, path, work = m_options](const WorkerQueue::Job& job) {
            createSampleIfAbsent(path, work.seed);
            analyseIfNeeded(load(job, path), work, job.progress);
        },
        std::move(onFailure));
}

void Document::analyse(const ImportOptions& labels, FailureHandler onFailure)
{
    perform(
        [labels](const Session& session, const WorkOptions& work, const Progress& progress) {
            if (!labels.labels.empty())
                session.add({.options = labels}, progress);
            analyseWith(session, work, progress);
        },
        std::move(onFailure));
}

void Document::perform(std::function<void(const Session&, const WorkOptions&, const Progress&)> work,
                       FailureHandler onFailure)
{
    if (!m_session)
        return;
    m_work.start(
        [this, work = std::move(work), session = *m_session,
         options = m_options](const WorkerQueue::Job& job) {
            saving(session, [&] { work(shownBy(job, session), options, job.progress); });
        },
        std::move(onFailure));
}

void Document::decide(std::function<ProjectState(const Session&)> decide,
                      std::function<void(const Decision&, const std::string&)> onDone,
                      FailureHandler onFailure)
{
    if (!m_session)
        return;
    m_decisions.enqueue(
        [this, session = *m_session, decide = std::move(decide),
         onDone = std::move(onDone)](const WorkerQueue::Job& job) {
            job.deliver([this, session, onDone, state = decide(shownBy(job, session))] {
                const Journal& journal = state.bench.project().journal;
                if (const int own = state.decidedHere.back(); session == m_session && own < journal.size())
                    onDone(journal[own], describeDecision(journal, own, state.bench.log()));
            });
        },
        std::move(onFailure));
}

void Document::learn(std::function<void(const RankChanges&)> onDone, FailureHandler onFailure)
{
    if (!m_session)
        return;
    const auto learning = [this, session = *m_session,
                           onDone = std::move(onDone)](const WorkerQueue::Job& job) {
        saving(session, [&] {
            job.deliver([this, session, onDone, changes = shownBy(job, session).learn(job.progress)] {
                if (session == m_session)
                    onDone(changes);
            });
        });
    };
    const auto startLearning = [this, learning, onFailure, session = m_session] {
        if (session == m_session && !m_work.isBusy())
            m_work.start(learning, onFailure);
    };
    m_decisions.enqueue([startLearning](const WorkerQueue::Job& job) { job.deliver(startLearning); },
                        std::move(onFailure));
}

void Document::merge(const Paths& copies, std::function<void(const Merged&)> onDone, FailureHandler onFailure)
{
    if (!m_session)
        return;
    m_work.start(
        [this, copies, session = *m_session, onDone = std::move(onDone)](const WorkerQueue::Job& job) {
            job.deliver([this, session, onDone, merged = shownBy(job, session).merge(copies, job.progress)] {
                if (session == m_session)
                    onDone(merged);
            });
        },
        std::move(onFailure));
}

void Document::setDevice(const std::string& device)
{
    m_deviceName = Devices::describe(device);
    m_options.device = device;
    if (m_session)
        update(m_session->setDeviceNotice({}));
    emit deviceChanged();
}

void Document::setThreads(int count)
{
    setThreadCount(count);
    m_deviceName = Devices::describe(m_options.device);
    emit deviceChanged();
}

std::string Document::deviceInWords() const
{
    return deviceNotice().empty() ? m_deviceName : Devices::describe("cpu");
}

void Document::close()
{
    m_work.abandon();
    replace(std::nullopt, {}, {});
}

Session Document::load(const WorkerQueue::Job& job, const std::filesystem::path& path)
{
    job.progress.checkpoint(tr("Opening %1").arg(qt(path.filename().string())).toStdString(), 0);
    const Session session = Session::open(std::filesystem::absolute(path));
    job.deliver([this, session, state = session.state(), view = session.loadViewState()] {
        replace(session, state, view);
    });
    return shownBy(job, session);
}

Session Document::shownBy(const WorkerQueue::Job& job, const Session& session)
{
    return session.watchedBy([this, session, deliver = job.deliver](const ProjectState& state) {
        deliver([this, session, state] {
            // The states of two queues may arrive out of order.
            if (session == m_session && state.version > m_state.version)
                update(state);
        });
    });
}

std::vector<const Run*> Document::currentRuns() const
{
    if (m_state.firstLiveRun == 0)
        return project().currentRuns();
    std::vector<const Run*> runs;
    for (const auto& run : project().runs)
        if (run->id >= m_state.firstLiveRun)
            runs.push_back(run.get());
    return runs;
}

void Document::saveViewState()
{
    if (!m_session)
        return;
    ViewState view{
        {"selection", m_selection.isChosen() && findingsIndex() ? keyOf(subject(), *findingsIndex()) : ""}};
    if (const std::optional<Period>& period = m_selection.period())
        view.insert({{"brush.first", std::to_string(period->firstDay)},
                     {"brush.last", std::to_string(period->lastDay)}});
    emit collectingViewState(view);
    try {
        if (m_session && view != m_savedView)
            m_session->saveViewState(m_savedView, view);
        m_savedView = view;
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): a read-only project may still be looked at
    }
}

void Document::replace(std::optional<Session> session, ProjectState state, const ViewState& view)
{
    const bool isReopened = isOpen() && state.path == path();
    saveViewState();
    if (!isReopened)
        m_savedView = view;
    m_session = std::move(session);
    m_state = std::move(state);
    m_selection.start(findingsIndex(),
                      findingsIndex() ? subjectFromKey(valueOf(m_savedView, "selection"), *findingsIndex())
                                      : Subject(),
                      periodIn(m_savedView));
    emit replaced();
    emit deviceChanged();
    emit findingsChanged();
    emit runsChanged();
    emit m_selection.changed();
    emit restoringViewState(m_savedView);
}

void Document::update(ProjectState state)
{
    // Indices mean other things in another log, so every pane starts anew.
    if (state.bench.project().dataset->log != project().dataset->log) {
        replace(m_session, std::move(state), m_savedView);
        return;
    }
    const int known = project().journal.size();
    const bool hasNews = state.bench.project().journal.size() > known && !m_decisions.isBusy();
    if (hasNews)
        m_selection.select(
            subject()); // a colleague's decision must not change the case under the analyst's hands
    const ProjectState before = std::exchange(m_state, std::move(state));
    if (findingsIndex() != before.bench.findingsIndex() ||
        project().dataset != before.bench.project().dataset) {
        m_selection.follow(findingsIndex());
        emit findingsChanged();
        emit m_selection.changed();
    }
    if (hasNews)
        emit decisionsArrived(known);
    if (m_state.isCutOff != before.isCutOff ||
        project().interruptions != before.bench.project().interruptions)
        emit fileChanged();
    if (deviceNotice() != before.deviceNotice)
        emit deviceChanged();
    emit runsChanged();
}

} // namespace lockstep
