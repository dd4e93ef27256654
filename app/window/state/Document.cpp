#include "app/window/state/Document.h"

#include "app/common/DefaultPaths.h"
#include "app/common/Devices.h"
#include "app/common/QtText.h"
#include "core/base/Parallel.h"
#include "core/base/Text.h"
#include "core/casework/DecisionWords.h"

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

} // namespace

Document::Document(WorkOptions options, QObject* parent)
    : QObject(parent), m_options(std::move(options)), m_deviceName(Devices::describe(m_options.device))
{
}

void Document::open(const Paths& files, const ImportOptions& options, FailureHandler onFailure)
{
    m_work.start(
        [this, files, options, work = m_options](const WorkerQueue::Job& job) {
            if (files.size() == 1 && ProjectFile(files.front()).looksLikeProject())
                load(job, files.front());
            else
                finish(job, work, load(job, importLog(files, options, job.progress)));
        },
        std::move(onFailure));
}

void Document::extend(const Paths& files, const ImportOptions& options, FailureHandler onFailure)
{
    m_work.start(
        [this, files, options, shared = m_shared, work = m_options](const WorkerQueue::Job& job) {
            const std::filesystem::path path = shared->read().path;
            extendAndSave(ProjectFile(path), files, options, job.progress);
            // What is on show no longer fits the file, so a stop must not keep it there.
            finish(job, work, load({{job.progress.listener}, job.deliver}, path));
        },
        std::move(onFailure));
}

void Document::openSample(const std::filesystem::path& path, FailureHandler onFailure)
{
    m_work.start(
        [this, path, work = m_options](const WorkerQueue::Job& job) {
            if (!std::filesystem::exists(path))
                createSample(path, work.seed);
            finish(job, work, load(job, path));
        },
        std::move(onFailure));
}

void Document::analyse(const ImportOptions& labels, FailureHandler onFailure)
{
    perform([labels](const OpenProject& project, const WorkOptions& work,
                     const Progress& progress) { analyseAndSave(project, labels, work, progress); },
            std::move(onFailure));
}

void Document::perform(std::function<void(const OpenProject&, const WorkOptions&, const Progress&)> work,
                       FailureHandler onFailure)
{
    m_work.start([this, work = std::move(work), shared = m_shared, options = m_options](
                     const WorkerQueue::Job& job) { work(shownBy(job, shared), options, job.progress); },
                 std::move(onFailure));
}

void Document::decide(Decide decide, std::function<void(const Decision&, const std::string&)> onDone,
                      FailureHandler onFailure)
{
    m_decisions.enqueue(
        [this, shared = m_shared, decide = std::move(decide),
         onDone = std::move(onDone)](const WorkerQueue::Job& job) {
            job.deliver([this, shared, onDone, bench = decideAndSave(shownBy(job, shared), decide).bench] {
                const Journal& journal = bench.project().journal;
                if (shared == m_shared)
                    onDone(journal[journal.size() - 1],
                           describeDecision(journal, journal.size() - 1, bench.log()));
            });
        },
        std::move(onFailure));
}

void Document::learn(std::function<void(const RankChanges&)> onDone, FailureHandler onFailure)
{
    const auto learning = [this, shared = m_shared, onDone = std::move(onDone)](const WorkerQueue::Job& job) {
        job.deliver([this, shared, onDone, moves = learnAndSave(shownBy(job, shared), job.progress)] {
            if (shared == m_shared)
                onDone(moves);
        });
    };
    const auto startLearning = [this, learning, onFailure, shared = m_shared] {
        if (shared == m_shared && !m_work.isBusy())
            m_work.start(learning, onFailure);
    };
    m_decisions.enqueue([startLearning](const WorkerQueue::Job& job) { job.deliver(startLearning); },
                        std::move(onFailure));
}

void Document::setDevice(const std::string& device)
{
    m_deviceName = Devices::describe(device);
    m_options.device = device;
    if (m_shared)
        update(m_shared->change([](ProjectState& state) { state.deviceNotice.clear(); }));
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
    replace(nullptr, {}, {});
}

OpenProject Document::load(const WorkerQueue::Job& job, const std::filesystem::path& path)
{
    job.progress.checkpoint(tr("Opening %1").arg(qt(path.filename().string())).toStdString(), 0);
    const ProjectFile file(path);
    const auto shared = std::make_shared<SharedState>(path, file.load());
    job.deliver([this, shared, state = shared->read(), view = file.loadViewState()] {
        replace(shared, state, view);
    });
    return shownBy(job, shared);
}

OpenProject Document::shownBy(const WorkerQueue::Job& job, const std::shared_ptr<SharedState>& shared)
{
    return {shared, [this, shared, deliver = job.deliver](const ProjectState& state) {
                deliver([this, shared, state] {
                    // Two worker queues' states may arrive out of order.
                    if (shared == m_shared && state.version > m_state.version)
                        update(state);
                });
            }};
}

void Document::finish(const WorkerQueue::Job& job, const WorkOptions& options, const OpenProject& project)
{
    if (const Project now = project.state->read().bench.project();
        now.dataset->graph ? now.runs.empty() : !now.findings || !now.findings->complete)
        analyseAndSave(project, {}, options, job.progress);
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
    if (!isOpen())
        return;
    ViewState view{
        {"selection", m_selection.isChosen() && findingsIndex() ? keyOf(subject(), *findingsIndex()) : ""}};
    if (const std::optional<Period>& period = m_selection.period())
        view.insert({{"brush.first", std::to_string(period->firstDay)},
                     {"brush.last", std::to_string(period->lastDay)}});
    emit collectingViewState(view);
    try {
        if (view != m_savedView)
            ProjectFile(path()).saveViewState(view);
        m_savedView = view;
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): a read-only project may still be looked at
    }
}

void Document::replace(std::shared_ptr<SharedState> shared, ProjectState state, const ViewState& view)
{
    const bool isReopened = isOpen() && state.path == path();
    saveViewState();
    if (!isReopened)
        m_savedView = view;
    m_shared = std::move(shared);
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
    const ProjectState before = std::exchange(m_state, std::move(state));
    if (findingsIndex() != before.bench.findingsIndex() ||
        project().dataset != before.bench.project().dataset) {
        m_selection.follow(findingsIndex());
        emit findingsChanged();
        emit m_selection.changed();
    }
    if (deviceNotice() != before.deviceNotice)
        emit deviceChanged();
    emit runsChanged();
}

} // namespace lockstep
