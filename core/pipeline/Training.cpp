#include "core/pipeline/Training.h"

#include "core/base/Error.h"
#include "core/base/Stopwatch.h"
#include "core/base/Text.h"
#include "core/embed/Tsne.h"
#include "core/eval/Auc.h"

#include <format>
#include <utility>

namespace lockstep {
namespace {

constexpr int fewestReviews = 50;
constexpr double secondsBetweenUpdates = 0.15;

/// The nodes that t-SNE must fit, however large the log: those of the rings, and the run's most suspicious.
std::vector<int> nodesOfInterest(const Project& project, const Run& run)
{
    constexpr int topCount = 500;
    const ReviewLog& log = project.log();
    std::vector<int> nodes;
    for (const Kind kind : allKinds) {
        std::vector<int> chosen = descendingOrder(run.scores[kind]);
        chosen.resize(std::min(countOf(chosen), topCount));
        for (const Ring& ring :
             project.findings ? std::span(project.findings->rings) : std::span<const Ring>())
            std::ranges::copy(ring.distinct(log.column(kind)), std::back_inserter(chosen));
        for (const int index : chosen)
            nodes.push_back(log.nodeOf({kind, index}));
    }
    return nodes;
}

} // namespace

std::shared_ptr<const Dataset> largeEnough(std::shared_ptr<const Dataset> dataset)
{
    if (dataset->log->size() >= fewestReviews)
        return dataset;
    const int lost = dataset->rowsRead() - dataset->log->size();
    throw InputError(std::format(
        "{} has only {}{}. Telling a ring from chance takes at least {}: export a longer period or more "
        "products.",
        dataset->source.name, counted(dataset->log->size(), "review"),
        lost > 0 ? std::format(", after {} that could not be read or were repeats", counted(lost, "row"))
                 : "",
        fewestReviews));
}

std::optional<double> heldOutAuc(std::span<const float> scores, std::span<const Label> labels)
{
    const auto [abusive, honest] = entitiesByClass(labelsIn(labels, {Part::HeldOut}));
    const double auc = areaUnderRoc(scores, abusive, honest);
    return std::isnan(auc) ? std::nullopt : std::optional(auc);
}

Trainer::Trainer(Project project, Backends backends, Monitor monitor)
    : m_project(std::move(project)),
      m_backends(std::move(backends)),
      m_monitor(std::move(monitor)),
      m_inputs(largeEnough(m_project.dataset))
{
}

template <typename Work>
auto Trainer::withFallback(Work work)
{
    try {
        return work(*m_backends.current);
    } catch (const DeviceError& error) {
        if (m_backends.fallback == nullptr)
            throw;
        m_backends.current = std::exchange(m_backends.fallback, nullptr);
        m_backends.onFallback(error.what());
    }
    return work(*m_backends.current);
}

const Run& Trainer::train(const Model& model, const Settings& settings, std::uint64_t seed)
{
    const auto run = std::make_shared<const Run>(
        withFallback([&](Backend& backend) { return trainOn(backend, model, settings, seed, false); }));
    m_lastSettings[model.name] = settings.values();
    m_blindRuns[model.name] = !model.usesLabels || m_inputs.labels() == Labels() ? run : nullptr;
    m_project.runs.push_back(run);
    m_monitor.publish(m_project);
    return *m_project.runs.back();
}

const Run& Trainer::blindRun(const std::string& name, std::uint64_t seed)
{
    std::shared_ptr<const Run>& kept = m_blindRuns[name];
    if (!kept || kept->seed != seed) {
        const Model& model = findModel(name);
        const Settings settings = model.settings({}, m_lastSettings[name]);
        Run run =
            withFallback([&](Backend& backend) { return trainOn(backend, model, settings, seed, true); });
        if (run.summary.ending == Ending::Stopped)
            throw Stopped();
        kept = std::make_shared<const Run>(std::move(run));
    }
    return *kept;
}

BlindRuns Trainer::blindRuns(std::uint64_t seed)
{
    return [this, seed](const std::string& name) -> const Run& { return blindRun(name, seed); };
}

Run Trainer::trainOn(Backend& backend, const Model& model, const Settings& settings, std::uint64_t seed,
                     bool isBlind)
{
    const std::string stage = "Training " + model.name + (isBlind ? " without labels" : "");
    const Progress& progress = m_monitor.progress;
    progress.checkpoint(stage, 0);

    Run run{.id = m_project.nextRunId(),
            .model = model.name,
            .settings = settings.values(),
            .seed = seed,
            .device = model.usesBackend ? backend.name() : "cpu"};
    Stopwatch sinceUpdate;
    const EpochObserver observer = [&](const EpochRecord& record) {
        run.history.append(record);
        progress.report(stage, static_cast<double>(run.history.epochs()) / settings.whole("epochs"));
        if (m_monitor.onUpdate && !isBlind &&
            (run.history.epochs() == 1 || sinceUpdate.seconds() > secondsBetweenUpdates)) {
            Project live = m_project;
            live.runs.push_back(std::make_shared<const Run>(run));
            m_monitor.publish(live);
            sinceUpdate = {};
        }
        return !progress.stop.stop_requested();
    };
    const Labels none;
    model.train({m_inputs, isBlind ? none : m_inputs.labels(), blindRuns(seed), backend, settings,
                 RandomKey(seed).fork(model.name), observer, progress},
                run);

    for (const Kind kind : allKinds)
        if (!run.testAuc)
            run.testAuc = heldOutAuc(run.scores[kind], m_inputs.labels()[kind]);
    return run;
}

void Trainer::drawMap(int runId)
{
    auto& stored = *std::ranges::find(m_project.runs, runId, &Run::id);
    if (stored->embedding.empty())
        return;
    TsneMap map = withFallback([&](Backend& backend) {
        return tsne(backend, stored->embedding, nodesOfInterest(m_project, *stored), {},
                    RandomKey(stored->seed).fork("map"), m_monitor.progress);
    });
    auto mapped = std::make_shared<Run>(*stored);
    mapped->map = std::move(map.positions);
    mapped->mapFitted = map.fitted;
    stored = std::move(mapped);
}

} // namespace lockstep
