#include "core/session/Session.h"

#include "core/analysis/VerdictLearning.h"
#include "core/store/ProjectFile.h"
#include "core/training/ImportedRun.h"

#include <mutex>

namespace lockstep {
namespace {

/// Takes the results of long work, and keeps the decisions that were made meanwhile.
void setResults(ProjectState& state, Project results)
{
    results.journal = state.bench.project().journal;
    results.interruptions = state.bench.project().interruptions;
    state.bench.set(std::move(results));
}

} // namespace

bool ProjectState::hasUnsavedResults() const
{
    const Project& now = bench.project();
    return now.dataset != saved.dataset || now.findings != saved.findings || now.runs != saved.runs;
}

Project withAdditions(Project project, const Additions& additions, const Progress& progress)
{
    const ImportOptions& options = additions.options;
    if (project.dataset)
        project = extended(std::move(project), additions.files, options, progress);
    else
        project.dataset = std::make_shared<const Dataset>(readInput(additions.files, options, progress));
    if (additions.isForAnalysis)
        largeEnough(project.dataset);
    if (!options.scores.empty()) {
        Run run = importedRun(project, options, additions.runOptions, additions.seed);
        if (!additions.runName.empty())
            run.name = additions.runName;
        project.runs.push_back(std::make_shared<const Run>(std::move(run)));
    }
    return project;
}

struct Session::Shared {
    std::mutex mutex;
    ProjectState state;
};

Session::Session(const std::filesystem::path& path, const Project& project)
    : m_path(path), m_shared(std::make_shared<Shared>())
{
    m_shared->state = {std::filesystem::absolute(path), Workbench(project), project};
}

Session Session::open(const std::filesystem::path& path)
{
    return {path, ProjectFile(path).load()};
}

Session Session::create(const std::filesystem::path& path, const Project& project)
{
    ProjectFile(path).create(project);
    return {path, project};
}

Session Session::watchedBy(Listener listener) const
{
    Session watched = *this;
    watched.m_listener = std::move(listener);
    return watched;
}

ProjectState Session::state() const
{
    const std::scoped_lock lock(m_shared->mutex);
    return m_shared->state;
}

ProjectState Session::change(const std::function<void(ProjectState&)>& edit) const
{
    const std::scoped_lock lock(m_shared->mutex);
    edit(m_shared->state);
    ++m_shared->state.version;
    return m_shared->state;
}

ProjectState Session::publish(const std::function<void(ProjectState&)>& edit) const
{
    ProjectState changed = change(edit);
    if (m_listener)
        m_listener(changed);
    return changed;
}

void Session::publishResults(const Project& results, int firstLiveRun) const
{
    publish([&](ProjectState& next) {
        setResults(next, results);
        next.firstLiveRun = firstLiveRun;
    });
}

std::vector<int> Session::publishAndSave(const Project& results, const Progress& progress) const
{
    publishResults(results);
    progress.report("Saving", 0);
    const ProjectFile file(m_path);
    const ProjectState unsaved = state();
    Project stored = unsaved.bench.project();
    std::vector<int> ids = file.saveChanges(unsaved.saved, stored);
    if (!ids.empty() && ids.back() != stored.runs.back()->id)
        stored = file.load(); // another program has added runs meanwhile
    publish([&](ProjectState& next) {
        setResults(next, stored);
        next.saved = stored;
    });
    return ids;
}

/// Marks the work in the file. An earlier try at it no longer counts as interrupted.
void Session::markStart(WorkMark& mark, const std::string& work, std::uint64_t seed) const
{
    mark.start(work, seed);
    change([&](ProjectState& next) {
        Project marked = next.bench.project();
        std::erase_if(marked.interruptions, [&](const Interruption& earlier) {
            return earlier.work == work && earlier.seed == seed;
        });
        next.bench.set(std::move(marked));
    });
}

ProjectState Session::setDeviceNotice(const std::string& notice) const
{
    return change([&](ProjectState& next) { next.deviceNotice = notice; });
}

std::optional<int> Session::add(const Additions& additions, const Progress& progress) const
{
    ProjectFile(m_path).requireWritable();
    const Project before = project();
    const Project after = withAdditions(before, additions, progress);
    std::vector<int> ids;
    if (after.dataset->log == before.dataset->log) {
        ids = publishAndSave(after, progress);
    } else {
        // Another log can rename what the decisions are about, so the state takes it whole, once it is
        // stored.
        progress.checkpoint("Saving", 0);
        ids = ProjectFile(m_path).saveChanges(state().saved, after);
        publish([&](ProjectState& next) {
            next.saved = after;
            next.bench.set(after);
        });
    }
    return additions.options.scores.empty() ? std::nullopt : std::optional(ids.back());
}

bool Session::needsAnalysis() const
{
    const Project now = project();
    return now.dataset->graph ? now.runs.empty() : !now.findings || !now.findings->complete;
}

void Session::analyse(const Backends& backends, const AnalysisOptions& options,
                      const Progress& progress) const
{
    const ProjectFile file(m_path);
    file.requireWritable();
    const Project before = project();
    WorkMark mark(file);
    markStart(mark, Interruption::analysis, 0);

    Monitor monitor{progress};
    if (m_listener)
        monitor.onUpdate = [&](const Project& update) { publishResults(update, before.nextRunId()); };
    Project results;
    try {
        results = (before.dataset->graph ? analyzeGraph : analyze)(before, backends, options, monitor);
    } catch (...) {
        publishResults(before);
        throw;
    }
    publishAndSave(results, progress);
}

std::vector<int> Session::train(const Experiment& experiment, const Backends& backends,
                                const Progress& progress) const
{
    const ProjectFile file(m_path);
    file.requireWritable();
    WorkMark mark(file);
    Monitor monitor{.progress = progress, .onStart = [&](const std::string& model, std::uint64_t seed) {
                        markStart(mark, model, seed);
                    }};
    if (m_listener)
        monitor.onUpdate = [this](const Project& update) { publishResults(update); };

    Project settled = project(); // without any run that is still under way
    try {
        Trainer trainer(settled, backends, monitor);
        std::vector<int> ids = carryOut(experiment, trainer, [&](const Project&, const Project& after) {
            settled = after;
            const int id = publishAndSave(after, {}).back();
            settled = trainer.project() = project(); // another program may have added runs
            return id;
        });
        publishResults(settled);
        return ids;
    } catch (...) {
        publishResults(settled);
        throw;
    }
}

/// The file must have had the same edit.
void Session::editRuns(const std::function<void(std::vector<std::shared_ptr<const Run>>&)>& edit) const
{
    publish([&](ProjectState& next) {
        Project edited = next.bench.project();
        edit(edited.runs);
        edit(next.saved.runs);
        setResults(next, std::move(edited));
    });
}

void Session::renameRuns(std::span<const int> runs, const std::string& name) const
{
    const ProjectState before = state();
    for (const int id : runs) {
        auto renamed = std::make_shared<Run>(before.bench.project().run(id));
        renamed->name = name;
        ProjectFile(m_path).rename(before.saved, id, name);
        editRuns([&](auto& all) { std::ranges::replace(all, id, renamed, &Run::id); });
    }
}

void Session::deleteRuns(std::span<const int> runs) const
{
    ProjectFile(m_path).remove(project(), runs);
    editRuns([&](auto& all) {
        std::erase_if(all, [&](const auto& run) { return std::ranges::count(runs, run->id) > 0; });
    });
}

ProjectState Session::decide(const Decide& make, const std::string& analyst) const
{
    const Project before = project();
    Decision decision = make(before.journal);
    decision.analyst = analyst;
    decision.time = timeNow();
    const Journal journal = ProjectFile(m_path).record(before, std::move(decision));
    return publish([&](ProjectState& next) {
        Project decided = next.bench.project();
        decided.journal = journal;
        next.bench.set(std::move(decided));
    });
}

RankChanges Session::learn(const Progress& progress) const
{
    ProjectFile(m_path).requireWritable();
    const Workbench before = state().bench;
    Workbench after = before;
    after.set(learnFromVerdicts(before.project(), progress));
    publishAndSave(after.project(), progress);
    return rankChangesBetween(*before.findingsIndex(), *after.findingsIndex());
}

bool Session::isReadOnly() const
{
    return ProjectFile(m_path).isReadOnly();
}

ViewState Session::loadViewState() const
{
    return ProjectFile(m_path).loadViewState();
}

void Session::saveViewState(const ViewState& view) const
{
    ProjectFile(m_path).saveViewState(view);
}

} // namespace lockstep
