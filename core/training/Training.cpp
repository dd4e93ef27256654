#include "core/training/Training.h"

#include "core/base/Error.h"
#include "core/base/Stopwatch.h"
#include "core/base/Text.h"
#include "core/embed/Tsne.h"
#include "core/training/RunMeasures.h"

#include <format>
#include <utility>

namespace lockstep {
namespace {

constexpr int fewestReviews = 50;
constexpr double secondsBetweenUpdates = 0.15;

/// The run itself, if only so many pointers of the trainer's own lead to it, and otherwise a copy. A large
/// log's embedding and factors are most of the program's memory.
std::shared_ptr<Run> changeable(const std::shared_ptr<const Run>& run, int ownPointers)
{
    return run.use_count() == ownPointers ? std::const_pointer_cast<Run>(run) : std::make_shared<Run>(*run);
}

std::vector<int> nodesOfRings(const Project& project)
{
    std::vector<int> nodes;
    for (const Ring& ring : project.findings ? std::span(project.findings->rings) : std::span<const Ring>())
        for (const Kind kind : allKinds)
            for (const int index : ring.distinct(project.log().column(kind)))
                nodes.push_back(project.log().nodeOf({kind, index}));
    sortUnique(nodes);
    return nodes;
}

/// The nodes that t-SNE must fit, however large the log: the run's most suspicious, and then those of the
/// rings. Each fitted point gets about the same room, so more than a third of them would squeeze the others
/// into a corner.
std::vector<int> nodesToFit(const Project& project, const Run& run)
{
    constexpr int topCount = 500;
    if (!project.dataset->log)
        return run.watched;
    std::vector<int> nodes;
    for (const Kind kind : allKinds) {
        const std::vector<int> order = descendingOrder(run.scores[kind]);
        for (const int index : std::span(order).first(std::min(countOf(order), topCount)))
            nodes.push_back(project.log().nodeOf({kind, index}));
    }
    std::vector<int> ofRings = nodesOfRings(project);
    RandomStream(RandomKey().fork("fitted")).shuffle(ofRings);
    append(nodes, ofRings);
    nodes.resize(std::min(countOf(nodes), TsneOptions().mostFitted / 3));
    return nodes;
}

/// All the nodes or, of many, a sample of which up to a half is held out or in a ring.
std::vector<int> watchedNodes(const Project& project, const Split& split)
{
    constexpr int most = 3500;
    RandomStream random(RandomKey().fork("watched"));
    std::vector<int> wanted = nodesOfRings(project);
    for (const Label& label : labelsIn(split.labels, {Part::HeldOut}))
        wanted.push_back(label.entity);
    sortUnique(wanted);
    random.shuffle(wanted);
    wanted.resize(std::min(countOf(wanted), most / 2));
    std::ranges::sort(wanted);
    std::vector<int> nodes = indicesUpTo(project.dataset->nodeCount());
    random.shuffle(nodes);
    std::ranges::stable_partition(nodes, [&](int node) { return std::ranges::binary_search(wanted, node); });
    nodes.resize(std::min(countOf(nodes), most));
    std::ranges::sort(nodes);
    return nodes;
}

} // namespace

std::shared_ptr<const Dataset> largeEnough(std::shared_ptr<const Dataset> dataset)
{
    if (!dataset->log || dataset->log->size() >= fewestReviews)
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

bool canContinue(const Run& run)
{
    return run.weights.contains("layer_1") && run.summary.ending != Ending::Diverged;
}

Trainer::Trainer(Project project, Backends backends, Monitor monitor)
    : m_project(std::move(project)),
      m_backends(std::move(backends)),
      m_monitor(std::move(monitor)),
      m_inputs(largeEnough(m_project.dataset), m_monitor.progress)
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

const Run& Trainer::train(const Model& model, const Settings& settings, std::uint64_t seed,
                          const RunOptions& options)
{
    model.requireSuited(*m_project.dataset);
    std::shared_ptr<const Run>& blind = m_blindRuns[model.name];
    const bool isPlain = options.swept.empty() && options.continues == 0;
    // One that was made in advance has no split, and has not been added.
    const bool hasBlind =
        blind && blind->split.method.empty() && blind->seed == seed && blind->settings == settings.values();
    std::shared_ptr<Run> run;
    if (hasBlind && isPlain && !model.isNetwork && m_project.dataset->nodeLabels().empty()) {
        run = changeable(blind, 1);
        run->id = m_project.nextRunId();
        run->split = m_inputs.split(options.split, options.seedOfSplit(seed), m_monitor.progress);
    } else {
        run = std::make_shared<Run>(withFallback(
            [&](Backend& backend) { return trainOn(backend, model, settings, seed, &options); }));
    }
    m_lastSettings[model.name] = settings.values();
    if ((!model.usesLabels || givenLabels(run->split.labels).empty()) && isPlain)
        blind = run;
    else if (!hasBlind)
        blind = nullptr;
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
            withFallback([&](Backend& backend) { return trainOn(backend, model, settings, seed, nullptr); });
        kept = std::make_shared<Run>(std::move(run));
    }
    return *kept;
}

const Run& Trainer::blindRun(const std::string& name, std::uint64_t seed, const Settings& settings)
{
    if (std::exchange(m_lastSettings[name], settings.values()) != settings.values())
        m_blindRuns[name] = nullptr;
    return blindRun(name, seed);
}

BlindRuns Trainer::blindRuns(std::uint64_t seed)
{
    return [this, seed](const std::string& name) -> const Run& { return blindRun(name, seed); };
}

Run Trainer::begin(const Model& model, const Settings& settings, std::uint64_t seed,
                   const RunOptions& options)
{
    Run run{.split = m_inputs.split(options.split, options.seedOfSplit(seed), m_monitor.progress),
            .continues = options.continues,
            .swept = options.swept};
    if (model.isNetwork && options.swept.empty())
        run.watched = watchedNodes(m_project, run.split);
    if (options.continues == 0)
        return run;
    const Run& earlier = m_project.run(options.continues);
    if (earlier.model != model.name || !canContinue(earlier))
        throw InputError(
            std::format("Run {} has no weights of {} to go on from. Only a network's run that "
                        "is not part of a sweep, and has not diverged, has any, until the data changes.",
                        earlier.id, model.name));
    if (earlier.split != run.split)
        throw InputError(std::format(
            "Run {} had the split “{}”. On another, it would be tested on nodes that it trained on.",
            earlier.id, earlier.split.name()));
    if (settings.whole("epochs") <= earlier.summary.keptEpoch)
        throw InputError(std::format("Run {} has had {}. Set epochs higher than that.", earlier.id,
                                     counted(earlier.summary.keptEpoch, "epoch")));
    run.history = earlier.history.upTo(earlier.summary.keptEpoch);
    return run;
}

Run Trainer::trainOn(Backend& backend, const Model& model, const Settings& settings, std::uint64_t seed,
                     const RunOptions* options)
{
    const std::string stage =
        "Training " + model.name + (options == nullptr ? " without labels" : options->place);
    const Progress& progress = m_monitor.progress;
    progress.checkpoint(stage, 0);
    Run run = options != nullptr ? begin(model, settings, seed, *options) : Run();
    if (options != nullptr && m_monitor.onStart)
        m_monitor.onStart(model.name, seed);
    run.id = m_project.nextRunId();
    run.model = model.name;
    run.settings = settings.values();
    run.seed = seed;
    run.device = model.usesBackend ? backend.name() : "cpu";

    std::optional<Stopwatch> sinceUpdate;
    double watching = 0; // showing the run, or pausing it, is no training
    const EpochObserver observer = [&](const EpochRecord& record) {
        const Stopwatch stopwatch;
        run.history.append(record);
        if (m_monitor.onUpdate && options != nullptr &&
            (!sinceUpdate || sinceUpdate->seconds() > secondsBetweenUpdates)) {
            Project live = m_project;
            live.runs.push_back(std::make_shared<const Run>(run));
            m_monitor.publish(live);
            sinceUpdate.emplace();
        }
        progress.report(stage, static_cast<double>(run.history.epochs()) / settings.whole("epochs"));
        if (m_monitor.onEpoch)
            m_monitor.onEpoch(run, record);
        watching += stopwatch.seconds();
        if (options == nullptr)
            progress.throwIfStopped(); // such a run is not kept, so it need not score anyone
        return !progress.stop.stop_requested();
    };
    const Labels labels = labelsUnder(*m_project.dataset, run.split);
    model.train({m_inputs, labels, blindRuns(seed), backend, settings, RandomKey(seed).fork(model.name),
                 observer, progress, m_project.findRun(run.continues)},
                run);
    run.summary.seconds = std::max(run.summary.seconds - watching, 0.0);
    run.testAuc = testAucOf(*m_project.dataset, run);
    if (!run.swept.empty()) {
        run.weights.clear();
        run.embedding = {};
    }
    return run;
}

void Trainer::drawMap(int runId)
{
    auto& stored = *std::ranges::find(m_project.runs, runId, &Run::id);
    if (stored->embedding.empty())
        return;
    const std::vector<int> wanted = nodesToFit(m_project, *stored);
    TsneMap map = withFallback([&](Backend& backend) {
        return tsne(backend, stored->embedding, wanted, {}, RandomKey(stored->seed).fork("map"),
                    m_monitor.progress);
    });
    const auto mapped = changeable(stored, m_blindRuns[stored->model] == stored ? 2 : 1);
    mapped->map = std::move(map.positions);
    mapped->mapFitted = map.fitted;
    stored = mapped;
}

} // namespace lockstep
