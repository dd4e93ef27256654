#include "app/window/state/ProjectJobs.h"

#include "app/common/DefaultPaths.h"
#include "app/common/Devices.h"
#include "core/analysis/Analysis.h"
#include "core/analysis/Import.h"
#include "core/analysis/VerdictLearning.h"
#include "core/training/ImportedRun.h"

namespace lockstep {
namespace {

void save(SharedState& shared)
{
    const ProjectState state = shared.read();
    const ProjectFile file(state.path);
    Project stored = state.bench.project();
    const std::vector<int> ids = file.saveChanges(state.saved, stored);
    if (!ids.empty() && ids.back() != stored.runs.back()->id)
        stored = file.load(); // another program has added runs meanwhile
    shared.change([&](ProjectState& next) {
        next.setResults(stored);
        next.saved = stored;
    });
}

void showAndSave(const OpenProject& project, const Project& results, const Progress& progress)
{
    project.show(project.state->change([&](ProjectState& state) {
        state.setResults(results);
        state.firstLiveRun = 0;
    }));
    progress.report("Saving", 0);
    try {
        save(*project.state);
    } catch (const Error& error) {
        throw Error(error.what() +
                    std::string("\n\nThe results are not saved. File › Save a Copy keeps them."));
    }
    project.show(project.state->read());
}

Devices devicesFor(SharedState& shared, const WorkOptions& options)
{
    shared.change([](ProjectState& state) { state.deviceNotice.clear(); });
    return {options.device, [&shared](const std::string& notice) {
                shared.change([&](ProjectState& state) { state.deviceNotice = notice; });
            }};
}

/// Marks the work in the file. An earlier try at it no longer counts as interrupted.
void markStart(SharedState& shared, WorkMark& mark, const std::string& work, std::uint64_t seed)
{
    mark.start(work, seed);
    shared.change([&](ProjectState& state) {
        Project project = state.bench.project();
        std::erase_if(project.interruptions, [&](const Interruption& earlier) {
            return earlier.work == work && earlier.seed == seed;
        });
        state.bench.set(std::move(project));
    });
}

/// After the file has had the same edit.
template <typename Edit>
void editRuns(const OpenProject& project, Edit edit)
{
    project.show(project.state->change([&](ProjectState& state) {
        Project edited = state.bench.project();
        edit(edited.runs);
        edit(state.saved.runs);
        state.setResults(std::move(edited));
    }));
}

} // namespace

std::filesystem::path importLog(const Paths& files, const ImportOptions& options, const Progress& progress)
{
    const Project project{largeEnough(std::make_shared<const Dataset>(readInput(files, options, progress)))};
    std::filesystem::path path = projectPathFor(files.front(), *project.dataset);
    progress.checkpoint("Saving", 0);
    if (!std::filesystem::exists(path))
        ProjectFile(path).create(project);
    return path;
}

void extendAndSave(const ProjectFile& file, const Paths& files, const ImportOptions& options,
                   const Progress& progress)
{
    file.requireWritable();
    const Project before = file.load();
    const Project after = extended(before, files, options, progress);
    progress.checkpoint("Saving", 0);
    file.saveChanges(before, after);
}

void analyseAndSave(const OpenProject& project, const ImportOptions& labels, const WorkOptions& options,
                    const Progress& progress)
{
    SharedState& shared = *project.state;
    ProjectFile(shared.read().path).requireWritable();
    if (!labels.labels.empty())
        showAndSave(project, extended(shared.read().bench.project(), {}, labels), progress);
    const Project before = shared.read().bench.project();
    if (before.dataset->graph) {
        trainAndSave(project, {.model = defaultModelFor(*before.dataset), .seed = options.seed}, options,
                     progress);
        return;
    }

    const auto showLive = [&](const Project& update, int firstLiveRun) {
        project.show(shared.change([&](ProjectState& state) {
            state.setResults(update);
            state.firstLiveRun = firstLiveRun;
        }));
    };
    WorkMark mark{ProjectFile(shared.read().path)};
    markStart(shared, mark, Interruption::analysis, 0);
    Project results;
    try {
        const Devices devices = devicesFor(shared, options);
        results = analyze(before, devices.backends(), {.seed = options.seed},
                          {progress, [&](const Project& update) { showLive(update, before.nextRunId()); }});
    } catch (...) {
        showLive(before, 0);
        throw;
    }
    showAndSave(project, results, progress);
}

void trainAndSave(const OpenProject& project, const Experiment& experiment, const WorkOptions& options,
                  const Progress& progress)
{
    SharedState& shared = *project.state;
    ProjectFile(shared.read().path).requireWritable();
    const auto show = [&](const Project& update) {
        project.show(shared.change([&](ProjectState& state) { state.setResults(update); }));
    };
    Project settled = shared.read().bench.project();
    try {
        const Devices devices = devicesFor(shared, options);
        WorkMark mark{ProjectFile(shared.read().path)};
        Trainer trainer(settled, devices.backends(),
                        {progress, show, std::bind_front(markStart, std::ref(shared), std::ref(mark))});
        carryOut(experiment, trainer, [&](const Project&, const Project& after) {
            settled = after;
            showAndSave(project, after, {});
            settled = trainer.project() =
                shared.read().bench.project(); // another program may have added runs
            return settled.runs.back()->id;
        });
    } catch (...) {
        show(settled);
        throw;
    }
    show(settled);
}

void attachAndSave(const OpenProject& project, const ImportOptions& files, const WorkOptions& options,
                   const Progress& progress)
{
    ProjectFile(project.state->read().path).requireWritable();
    Project next = project.state->read().bench.project();
    if (files.scores.empty())
        next = extended(next, {}, files);
    else
        next.runs.push_back(std::make_shared<const Run>(importedRun(next, files, {}, options.seed)));
    showAndSave(project, next, progress);
}

void renameAndSave(const OpenProject& project, std::span<const int> runs, const std::string& name)
{
    const ProjectState before = project.state->read();
    for (const int id : runs) {
        auto renamed = std::make_shared<Run>(before.bench.project().run(id));
        renamed->name = name;
        ProjectFile(before.path).rename(before.saved, id, name);
        editRuns(project, [&](auto& all) { std::ranges::replace(all, id, renamed, &Run::id); });
    }
}

void deleteAndSave(const OpenProject& project, std::span<const int> runs)
{
    const ProjectState before = project.state->read();
    ProjectFile(before.path).remove(before.bench.project(), runs);
    editRuns(project, [&](auto& all) {
        std::erase_if(all, [&](const auto& run) { return std::ranges::count(runs, run->id) > 0; });
    });
}

RankChanges learnAndSave(const OpenProject& project, const Progress& progress)
{
    const ProjectState before = project.state->read();
    ProjectFile(before.path).requireWritable();
    Workbench after = before.bench;
    after.set(learnFromVerdicts(before.bench.project(), progress));
    showAndSave(project, after.project(), progress);
    return rankChangesBetween(*before.bench.findingsIndex(), *after.findingsIndex());
}

ProjectState decideAndSave(const OpenProject& project, const Decide& decide)
{
    const ProjectState before = project.state->read();
    const Journal journal =
        ProjectFile(before.path).record(before.bench.project(), decide(before.bench.project().journal));
    ProjectState after = project.state->change([&](ProjectState& state) {
        Project decided = state.bench.project();
        decided.journal = journal;
        state.bench.set(std::move(decided));
    });
    project.show(after);
    return after;
}

} // namespace lockstep
