#include "core/training/SavedModel.h"

#include "core/base/Error.h"
#include "core/base/Stopwatch.h"
#include "core/base/Text.h"
#include "core/training/RunMeasures.h"

#include <format>

namespace lockstep {
namespace {

std::string applicableModelOf(const Run& run)
{
    if (!canApply(run))
        throw InputError(std::format("Run {} has no model to apply. Only a run of an oc- model that is not "
                                     "part of a sweep has one, until its "
                                     "project's data changes.",
                                     run.id));
    return run.model;
}

/// A run's network, with its spheres.
class SavedNetwork {
public:
    SavedNetwork(Backend& backend, ModelInputs& inputs, const Run& run, const Progress& progress)
        : m_settings(findModel(applicableModelOf(run)).settings({}, run.settings)),
          m_context{inputs,     m_labels,   m_blindRuns,
                    backend,    m_settings, RandomKey(run.seed).fork(run.model),
                    m_observer, progress,   &run},
          m_embed(findModel(run.model).embedder(m_context, m_reach))
    {
        const std::vector<float> scores = run.nodeScores();
        for (const OneClassTask& task : oneClassTasks(inputs.dataset(), run.split)) {
            m_centres.push_back(weightOf(run, "centre_" + task.name, 1, run.embedding.columns).values);
            const int nearest =
                std::ranges::min(task.nodes, {}, [&](int node) { return std::abs(scores[node]); });
            m_squaredRadii.push_back(squaredDistance(run.embedding.row(nearest), m_centres.back()) -
                                     scores[nearest]);
        }
    }

    int reach() const { return m_reach; }
    Matrix embed(const AttributedGraph& graph, std::span<const OneClassTask> tasks) const
    {
        return m_embed(graph, tasks);
    }
    float squaredDistanceOf(std::span<const float> place, int task) const
    {
        if (place.size() != m_centres[task].size())
            throw InputError("The run's weights are damaged. Train it again.");
        return squaredDistance(place, m_centres[task]);
    }
    float squaredRadius(int task) const { return m_squaredRadii[task]; }

private:
    Settings m_settings;
    Labels m_labels;
    BlindRuns m_blindRuns;
    EpochObserver m_observer;
    TrainingContext m_context;
    int m_reach = 0;
    Embedder m_embed;
    std::vector<std::vector<float>> m_centres;
    std::vector<float> m_squaredRadii;
};

void requireSameFeatures(ModelInputs& own, ModelInputs& trained)
{
    const std::string& name = own.dataset().source.name;
    if (!own.dataset().log != !trained.dataset().log)
        throw InputError(std::format("The model was trained on a {}, and {} is not one.",
                                     trained.dataset().log ? "review log" : "graph", name));
    if (own.dataset().log && columnNames(own.features()) != columnNames(trained.features()))
        throw InputError(std::format("{} does not have the same columns as the log that the model was "
                                     "trained on. Give both ratings and dates, or neither.",
                                     name));
    if (const int columns = trained.graph().features.columns; own.graph().features.columns != columns)
        throw InputError(std::format(
            "The model was trained on {}, and {} has {}. Give it the same ones, in the same order.",
            counted(columns, "feature"), name, withCommas(own.graph().features.columns)));
}

/// The nodes up to so many steps from one, which comes first, and then its neighbours. Where they are too
/// many, the nearest.
std::vector<int> nodesAround(const SparseMatrix& means, int node, int reach)
{
    constexpr std::size_t mostNodes = 20'000;
    std::vector<int> nodes{node};
    std::vector<bool> isTaken(means.size());
    isTaken[node] = true;
    for (std::size_t next = 0; reach > 0; --reach) {
        for (const std::size_t end = nodes.size(); next < end; ++next) {
            for (int entry = means.offsets[nodes[next]];
                 entry < means.offsets[nodes[next] + 1] && nodes.size() < mostNodes; ++entry) {
                if (const int other = means.columns[entry]; !isTaken[other]) {
                    isTaken[other] = true;
                    nodes.push_back(other);
                }
            }
        }
    }
    return nodes;
}

/// Numbers the graph's and the tasks' nodes by their places in the list.
AttributedGraph restricted(const AttributedGraph& graph, std::span<const int> nodes,
                           std::span<OneClassTask> tasks)
{
    std::vector<int> places(graph.nodeCount(), -1);
    for (int place = 0; place < countOf(nodes); ++place)
        places[nodes[place]] = place;
    AttributedGraph part{.features = rowsOf(graph.features, nodes)};
    for (const auto& [one, other] : graph.edges)
        if (places[one] >= 0 && places[other] >= 0)
            part.edges.emplace_back(std::minmax(places[one], places[other]));
    sortUnique(part.edges);
    for (OneClassTask& task : tasks)
        task = {task.name, filtered(gather(places, task.nodes), [](int place) { return place >= 0; })};
    return part;
}

/// Tries the candidates with the highest promise, and keeps those that bring the node nearer.
std::vector<Attribution::Cause> strongestOf(const std::vector<float>& promise,
                                            const std::function<double(int)>& effectOf)
{
    constexpr int mostTried = 24;
    constexpr double leastEffect = 0.005;
    const std::vector<int> order = descendingOrder(promise);
    std::vector<Attribution::Cause> causes;
    for (const int index : std::span(order).first(std::min(countOf(order), mostTried)))
        if (const double effect = promise[index] > 0 ? effectOf(index) : 0; effect >= leastEffect)
            causes.push_back({index, effect});
    std::ranges::stable_sort(causes, std::greater(), &Attribution::Cause::effect);
    return causes;
}

} // namespace

bool canApply(const Run& run)
{
    const auto model = std::ranges::find(allModels(), run.model, &Model::name);
    return model != allModels().end() && model->embedder && canContinue(run) && !run.embedding.empty();
}

Run appliedRun(const Project& project, const Project& source, int runId, Backend& backend,
               const Progress& progress)
{
    const Run& saved = source.run(runId);
    ModelInputs trained(source.dataset, progress);
    ModelInputs own(largeEnough(project.dataset), progress);
    const SavedNetwork network(backend, trained, saved, progress);
    requireSameFeatures(own, trained);

    progress.checkpoint("Scoring", 0);
    Run run{.id = project.nextRunId(),
            .model = saved.model,
            .settings = saved.settings,
            .seed = saved.seed,
            .device = backend.name(),
            .summary = {.ending = Ending::Completed, .parameters = saved.summary.parameters},
            .name = std::format("Run {} of {}", runId, source.dataset->source.name),
            .split = makeSplit(*project.dataset, "unsupervised", 0)};
    run.settings[appliedSetting] = "yes";
    const std::vector<OneClassTask> tasks = oneClassTasks(*project.dataset, run.split);
    const Stopwatch stopwatch;
    run.embedding = network.embed(own.graph(), tasks);
    std::vector<float> scores(run.embedding.rows);
    for (int task = 0; task < countOf(tasks); ++task)
        for (const int node : tasks[task].nodes)
            scores[node] =
                network.squaredDistanceOf(run.embedding.row(node), task) - network.squaredRadius(task);
    run.summary.scoringSeconds = stopwatch.seconds();
    run.setNodeScores(*project.dataset, std::move(scores));
    run.testAuc = testAucOf(*project.dataset, run);
    return run;
}

Attribution attribute(Backend& backend, ModelInputs& inputs, const Run& run, int node,
                      const Progress& progress)
{
    const SavedNetwork network(backend, inputs, run, progress);
    const AttributedGraph& whole = inputs.graph();
    std::vector<OneClassTask> tasks = oneClassTasks(inputs.dataset(), run.split);
    const int task = placeIn(tasks.front().nodes, node) ? 0 : 1;
    const Scaler usual(Scaling::Standard, rowsOf(whole.features, tasks[task].nodes));
    const std::vector<int> nodes = nodesAround(neighbourMeans(whole), node, network.reach());
    const AttributedGraph graph = restricted(whole, nodes, tasks);
    const auto distanceIn = [&](const AttributedGraph& changed) {
        progress.throwIfStopped();
        return std::sqrt(network.squaredDistanceOf(network.embed(changed, tasks).row(0), task));
    };
    const double distance = distanceIn(graph) + 1e-12;

    Attribution result{std::sqrt(network.squaredDistanceOf(run.embedding.row(node), task)),
                       std::sqrt(std::max(network.squaredRadius(task), 0.0F))};
    std::vector<float> oddness = usual(rowsOf(whole.features, std::array{node})).values;
    std::ranges::transform(oddness, oddness.begin(), [](float value) { return std::abs(value); });
    result.features = strongestOf(oddness, [&](int column) {
        AttributedGraph changed = graph;
        changed.features(0, column) = usual.means[column];
        return 1 - distanceIn(changed) / distance;
    });
    // The node is number 0, so its edges come first, in the order of their far ends.
    std::vector<float> unlikeness;
    for (const auto& [one, other] : graph.edges)
        if (one == 0)
            unlikeness.push_back(1e-9F +
                                 squaredDistance(run.embedding.row(node), run.embedding.row(nodes[other])));
    result.neighbours = strongestOf(unlikeness, [&](int edge) {
        AttributedGraph changed = graph;
        changed.edges.erase(changed.edges.begin() + edge);
        return 1 - distanceIn(changed) / distance;
    });
    for (Attribution::Cause& cause : result.neighbours)
        cause.index = nodes[graph.edges[cause.index].second];
    return result;
}

} // namespace lockstep
