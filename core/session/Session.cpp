#include "core/session/Session.h"

#include "core/analysis/VerdictLearning.h"
#include "core/io/sheets/Folders.h"
#include "core/session/Conflict.h"
#include "core/session/Decisions.h"
#include "core/session/Merge.h"
#include "core/session/Outputs.h"
#include "core/store/Packing.h"
#include "core/store/ProjectFile.h"
#include "core/store/WorkMark.h"
#include "core/training/ImportedRun.h"
#include "core/training/SavedModel.h"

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

bool haveSameResults(const Project& one, const Project& other)
{
    return one.dataset == other.dataset && one.findings == other.findings && one.runs == other.runs;
}

/// Differs after any change to the file, but for one within the same tick of the file system's clock.
auto signatureOfFile(const std::filesystem::path& path)
{
    std::error_code ignored;
    return std::pair(last_write_time(path, ignored), file_size(path, ignored));
}

} // namespace

bool ProjectState::hasUnsavedResults() const
{
    return !haveSameResults(bench.project(), saved);
}

Journal::IsOwn ProjectState::isOwnOf(std::string analyst) const
{
    return [this, analyst = std::move(analyst)](int index) {
        return index < decisionsAtOpening ? bench.project().journal[index].analyst == analyst
                                          : std::ranges::binary_search(decidedHere, index);
    };
}

Paths Additions::inputs() const
{
    Paths all;
    for (const std::filesystem::path& path : options.heldGraph ? Paths() : files)
        append(all, filesAt(path));
    all.insert(all.end(), {options.catalog, options.labels, options.edges, options.split, options.scores,
                           options.attach});
    std::erase_if(all, [&](const auto& path) { return path.empty() || options.heldTables.contains(path); });
    return all;
}

Project withAdditions(Project project, const Additions& additions, const Progress& progress)
{
    const ImportOptions& options = additions.options;
    if (project.dataset)
        project = extended(std::move(project), additions.files, options, progress);
    else
        project.dataset = std::make_shared<const Dataset>(readInput(additions.files, options, progress));
    if (!options.attach.empty() || !options.detach.empty()) {
        // Beside a log, the options on how to read are that log's.
        const ImportOptions alone{.ignoresTraceNames = options.ignoresTraceNames,
                                  .attach = options.attach,
                                  .about = options.about,
                                  .detach = options.detach};
        project = withSideTable(std::move(project), additions.files.empty() ? options : alone, progress);
    }
    for (const std::filesystem::path& file : additions.inputs())
        project.inputMarks.merge(marksOfInput(file));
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
    /// The file's, at the last two refreshes. One more look after each change makes up for a coarse clock.
    std::array<decltype(signatureOfFile({})), 2> signatures;
};

/// Marks the session as at work for as long as it lives. Work starts from the newest state of the file.
class Session::Working {
public:
    Working(const Session& session, const Progress& progress) : m_session(session)
    {
        ProjectFile(session.m_path).requireWritable();
        session.catchUp(progress);
        session.change([&](ProjectState& next) {
            if (std::exchange(next.isWorking, true))
                throw Busy(session.m_path.string() +
                           " is being worked on. Try again when that has finished.");
        });
    }
    ~Working()
    {
        const std::scoped_lock lock(m_session.m_shared->mutex);
        m_session.m_shared->state.isWorking = false;
        m_session.m_shared->signatures = {};
    }
    Working(const Working&) = delete;
    Working& operator=(const Working&) = delete;

private:
    const Session& m_session;
};

Session::Session(const std::filesystem::path& path, const Project& project)
    : m_path(path), m_shared(std::make_shared<Shared>())
{
    m_shared->state = {std::filesystem::absolute(path), Workbench(project), project};
    m_shared->state.decisionsAtOpening = project.journal.size();
}

Session Session::open(const std::filesystem::path& path)
{
    return {path, ProjectFile(path).load()};
}

Session Session::watchedBy(Listener listener) const
{
    Session watched = *this;
    watched.m_listener = std::move(listener);
    return watched;
}

Session Session::watchedBy(EpochListener listener) const
{
    Session watched = *this;
    watched.m_epochListener = std::move(listener);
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
    const ProjectState unsaved = state();
    const std::vector<int> ids = ProjectFile(m_path).saveChanges(unsaved.saved, results, progress);
    change([&](ProjectState& next) { next.saved = next.bench.project(); });
    catchUp(progress); // another program's runs may have taken the ids that these had
    return ids;
}

void Session::catchUp(const Progress& progress, bool isPoll) const
{
    const ProjectState before = state();
    Project fresh = ProjectFile(m_path).reload(before.saved, progress);
    const bool isSameLog = fresh.dataset->log == before.saved.dataset->log;
    if (isSameLog)
        takeJournal(before.saved, fresh.journal);
    if (haveSameResults(fresh, before.bench.project()) &&
        fresh.interruptions == before.bench.project().interruptions && !before.isCutOff && isPoll)
        return;
    publish([&](ProjectState& next) {
        next.isCutOff = false;
        // Work keeps to the log that it began on, and fails to save if that has changed.
        if ((next.isWorking && (isPoll || !isSameLog)) || next.hasUnsavedResults() ||
            !haveSameResults(next.saved, before.saved))
            return;
        if (isSameLog)
            fresh.journal = next.saved.journal; // which may be longer by now
        next.saved = fresh;
        next.bench.set(fresh);
    });
}

/// The journal is one that the file had, with the log of `known`.
void Session::takeJournal(const Project& known, const Journal& journal, bool endsWithOwn) const
{
    if (!endsWithOwn && journal.size() <= project().journal.size())
        return;
    publish([&](ProjectState& next) {
        if (endsWithOwn)
            next.decidedHere.push_back(journal.size() - 1);
        Project decided = next.bench.project();
        if (decided.dataset->log != known.dataset->log || journal.size() <= decided.journal.size())
            return;
        next.saved.journal = decided.journal = journal;
        next.bench.set(std::move(decided));
    });
}

void Session::refresh(const Progress& progress) const
{
    const auto signature = signatureOfFile(m_path);
    {
        const std::scoped_lock lock(m_shared->mutex);
        auto& seen = m_shared->signatures;
        if (std::exchange(seen, {seen[1], signature}) == std::array{signature, signature})
            return;
    }
    const ProjectState before = state();
    try {
        if (before.isWorking)
            takeJournal(before.saved, ProjectFile(m_path).reloadJournal(before.saved));
        else
            catchUp(progress, true);
    } catch (const Busy&) {
        const std::scoped_lock lock(m_shared->mutex);
        m_shared->signatures = {};
    } catch (const Error&) {
        if (!before.isWorking && !before.isCutOff) // work finds out when it saves
            publish([](ProjectState& next) { next.isCutOff = true; });
    }
}

ProjectState Session::setDeviceNotice(const std::string& notice) const
{
    return change([&](ProjectState& next) { next.deviceNotice = notice; });
}

std::optional<int> Session::add(const Additions& additions, const Progress& progress) const
{
    const Working working(*this, progress);
    const Project before = project();
    const Project after = withAdditions(before, additions, progress);
    std::vector<int> ids;
    if (after.dataset->log == before.dataset->log) {
        ids = publishAndSave(after, progress);
    } else {
        // Another log can rename what the decisions are about, so the state takes it whole, once it is
        // stored.
        progress.checkpoint("Saving", 0);
        const ProjectFile file(m_path);
        ids = file.saveChanges(state().saved, after, progress);
        Project stored = file.reload(after, progress);
        if (stored.journal.size() > after.journal.size())
            stored = file.load(); // the file has counted those decisions as earlier than the reviews
        publish([&](ProjectState& next) {
            next.saved = stored;
            next.bench.set(stored);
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
    const Working working(*this, progress);
    WorkMark mark(m_path);
    mark.start(Interruption::analysis, 0, progress);
    catchUp(progress); // an earlier try no longer counts as interrupted
    const Project before = project();

    Monitor monitor{.progress = progress, .onEpoch = m_epochListener};
    if (m_listener)
        monitor.onUpdate = [&](const Project& update) { publishResults(update, before.nextRunId()); };
    Project results;
    try {
        results = (before.dataset->graph ? analyzeGraph : analyze)(before, backends, options, monitor);
    } catch (...) {
        publishResults(before);
        throw;
    }
    for (const Ring& ring : results.findings ? std::span(results.findings->rings) : std::span<const Ring>())
        for (const ReviewLog& log = results.log(); const int review : ring.reviews)
            if (ring.blamesSellerOf(log.product[review]))
                results.firstFlagged.try_emplace(log.sellerIds[log.seller[review]], timeNow());
    publishAndSave(results, progress);
}

std::vector<int> Session::train(const Experiment& experiment, const Backends& backends,
                                const Progress& progress) const
{
    const Working working(*this, progress);
    WorkMark mark(m_path);
    Monitor monitor{
        .progress = progress,
        .onStart = [&](const std::string& model, std::uint64_t seed) { mark.start(model, seed, progress); },
        .onEpoch = m_epochListener};
    if (m_listener)
        monitor.onUpdate = [this](const Project& update) { publishResults(update); };

    Project settled = project(); // without any run that is still under way
    try {
        Trainer trainer(settled, backends, monitor);
        const auto save = [&](const Project& after) {
            settled = after;
            const int id = publishAndSave(after, progress).back();
            settled = trainer.project() = project(); // another program may have added runs
            return id;
        };
        const auto claim = [&](const std::string& key) {
            if (!mark.claim(key))
                return false;
            catchUp(progress);
            settled = trainer.project() = project();
            return true;
        };
        std::vector<int> ids = carryOut(experiment, trainer, save, claim);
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

int Session::score(const Project& source, int run, Backend& backend, const Progress& progress) const
{
    const Working working(*this, progress);
    Project after = project();
    after.runs.push_back(std::make_shared<const Run>(appliedRun(after, source, run, backend, progress)));
    return publishAndSave(after, progress).back();
}

int Session::addPacked(const Experiment& sweep, std::string_view run, const Progress& progress) const
{
    const Working working(*this, progress);
    Project after = project();
    Run added = unpackedRun(run, *after.dataset);
    if (const int known = finishedRun(sweep, added.settings, added.seed, after); known > 0)
        return known;
    added.id = after.nextRunId();
    after.runs.push_back(std::make_shared<const Run>(std::move(added)));
    return publishAndSave(after, progress).back();
}

void Session::renameRuns(std::span<const int> runs, const std::string& name) const
{
    const Working working(*this, {});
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
    const Working working(*this, {});
    ProjectFile(m_path).remove(project(), runs);
    editRuns([&](auto& all) {
        std::erase_if(all, [&](const auto& run) { return std::ranges::count(runs, run->id) > 0; });
    });
}

Merged Session::merge(const Paths& others, const Progress& progress) const
{
    const Working working(*this, progress);
    for (const std::filesystem::path& path : others.size() > 1 ? others : Paths()) {
        progress.checkpoint("Checking the copies", 0);
        requireCopy(project(), ProjectFile(path).load(), path.string());
    }
    Merged merged;
    for (const std::filesystem::path& path : others) {
        progress.checkpoint("Merging", 0);
        const Project other = ProjectFile(path).load();
        const Project known = state().saved;
        requireCopy(known, other, path.string());
        int added = 0;
        const auto choose = [&](const Journal& journal) {
            std::vector<Decision> decisions = decisionsFrom(other, *known.dataset, journal);
            added = countOf(decisions);
            return decisions;
        };
        takeJournal(known, ProjectFile(m_path).recordAll(known, choose, progress));
        merged.decisions += added;
        const Project before = project();
        if (const Project after = withRunsFrom(other, before); after.runs != before.runs)
            merged.runs += countOf(publishAndSave(after, progress));
        append(merged.missingFiles, batchesOnlyIn(other, before));
    }
    sortUnique(merged.missingFiles);
    return merged;
}

void Session::forgetInterruptions() const
{
    lockstep::forgetInterruptions(m_path);
    catchUp({}, true);
}

ProjectState Session::decide(const Workbench& seen, Decision decision, const std::string& analyst) const
{
    const ProjectState before = state();
    const auto isFromHere = [&](int index) { return std::ranges::binary_search(before.decidedHere, index); };
    Project known = seen.project();
    int firstUnseen = known.journal.size();
    if (known.dataset->log == before.saved.dataset->log)
        known.journal = before.saved.journal;
    while (firstUnseen < known.journal.size() && isFromHere(firstUnseen))
        ++firstUnseen; // an analyst knows the decisions of their own that were still on their way
    decision.follows = firstUnseen > 0 ? known.journal[firstUnseen - 1].id : "";
    decision.analyst = analyst;
    decision.time = timeNow();

    const auto requireNoConflict = [&](const Journal& journal) {
        for (int index = journal.size() - 1; index >= firstUnseen; --index) {
            if (isFromHere(index) || !overrules(decision, journal, index))
                continue;
            known.journal = journal;
            Workbench now = seen;
            now.set(known);
            throw Conflict(now, index, decision);
        }
    };
    try {
        takeJournal(known, ProjectFile(m_path).record(known, decision, requireNoConflict), true);
    } catch (const Conflict&) {
        takeJournal(known, known.journal);
        throw;
    }
    return state();
}

ProjectState Session::undo(const std::string& analyst) const
{
    const ProjectState now = state();
    return decide(now.bench, undoing(now.bench.project().journal, now.isOwnOf(analyst)), analyst);
}

ProjectState Session::redo(const std::string& analyst) const
{
    const ProjectState now = state();
    return decide(now.bench, redoing(now.bench.project().journal, now.isOwnOf(analyst)), analyst);
}

RankChanges Session::learn(const Progress& progress) const
{
    const Working working(*this, progress);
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

void Session::saveViewState(const ViewState& before, const ViewState& after) const
{
    if (!state().isCutOff)
        ProjectFile(m_path).saveViewState(before, after);
}

} // namespace lockstep
