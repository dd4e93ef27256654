#include "core/ocgnn/Contrast.h"

#include "core/base/Stopwatch.h"
#include "core/network/PrincipalAxes.h"
#include "core/network/Surroundings.h"
#include "core/ocgnn/Snapshots.h"
#include "core/project/EpochAucs.h"

#include <numbers>

namespace lockstep {
namespace {

// The weights' names. Each task also has its own "lean_", "centre_" and "scales_", of which the last holds
// its typical squared difference and the lean's share of the distance.
const std::string axesName = "axes";
const std::string mapName = "layer_1";
constexpr int mostLeaning = 32; ///< components

Matrix product(Backend& backend, const Matrix& left, const Matrix& right,
               Transposed transposed = Transposed::Neither)
{
    DeviceMatrix result =
        backend.zeros(transposed == Transposed::Left ? left.columns : left.rows, right.columns);
    backend.multiply(backend.upload(left), backend.upload(right), transposed, result);
    return backend.download(result);
}

/// One graph, as the network sees it.
class Contrasts {
public:
    Contrasts(Backend& backend, const AttributedGraph& graph, const Matrix& axes, ContrastShape shape)
        : m_backend(backend),
          m_shape(shape),
          m_means(neighbourMeans(graph)),
          m_deviceMeans(backend.upload(m_means)),
          m_degrees(degreesOf(m_means)),
          m_inputs(projected(graph.features, axes))
    {
    }

    /// x − x̄.
    Matrix inputDifferences() const
    {
        Matrix differences = meanAround(m_inputs);
        std::ranges::transform(m_inputs.values, differences.values, differences.values.begin(), std::minus());
        return differences;
    }

    const Matrix& surroundings()
    {
        if (m_surroundings.empty()) {
            Matrix leading(m_inputs.rows, std::min(m_inputs.columns, mostLeaning));
            for (int node = 0; node < leading.rows; ++node)
                std::ranges::copy(m_inputs.row(node).last(leading.columns), leading.row(node).begin());
            m_surroundings = surroundingsOf(m_means, leading);
        }
        return m_surroundings;
    }

    /// z − m, then the root of a s, then room for the lean.
    Matrix differences(const Matrix& map) const
    {
        Matrix places = product(m_backend, m_inputs, map);
        Matrix squares(places.rows, 1);
        for (int node = 0; node < places.rows; ++node) {
            const std::span row = places.row(node);
            const float scale = std::pow(dotProduct(row, row) + 1e-20F, m_shape.isWords ? -0.5F : -0.25F);
            std::ranges::transform(row, row.begin(), [scale](float value) { return scale * value; });
            squares.values[node] = dotProduct(row, row);
        }
        const Matrix means = meanAround(places);
        squares = meanAround(squares);
        Matrix result(places.rows, places.columns + 2);
        for (int node = 0; node < places.rows; ++node) {
            std::ranges::transform(places.row(node), means.row(node), result.row(node).begin(), std::minus());
            if (m_shape.isWords)
                result(node, places.columns) = std::sqrt(
                    std::max(squares.values[node] - dotProduct(means.row(node), means.row(node)), 0.0F));
        }
        return result;
    }

    /// Turns the task's differences into its embedding.
    void finish(const OneClassTask& task, const NamedWeights& weights, Matrix& rows)
    {
        const std::vector<float>& scales = weights.at("scales_" + task.name).values;
        const auto [typical, leaning] = std::pair(scales.at(0), scales.at(1));
        const Matrix* lean = leaning > 0 ? &weights.at("lean_" + task.name) : nullptr;
        for (const int node : task.nodes) {
            const std::span row = rows.row(node);
            const float trust =
                std::sqrt(static_cast<float>(m_degrees[node]) / static_cast<float>(m_degrees[node] + 1));
            std::ranges::transform(
                row, row.begin(),
                [scale = std::sqrt((1 - leaning) * trust / typical)](float value) { return scale * value; });
            float& rest = row[row.size() - 2];
            rest = std::sqrt(rest * rest + (1 - leaning) * (1 - trust));
            // A softplus keeps the order, and is 1 for the mean node.
            if (lean != nullptr)
                row.back() =
                    std::sqrt(leaning) *
                    static_cast<float>(std::log1p(std::exp(double{leanOf(surroundings().row(node), *lean)})) /
                                       std::numbers::ln2);
        }
    }

private:
    Matrix meanAround(const Matrix& values) const
    {
        DeviceMatrix own = m_backend.upload(values);
        DeviceMatrix next = m_backend.zeros(values.rows, values.columns);
        for (int step = 0; step < m_shape.steps; ++step) {
            m_backend.multiplySparse(m_deviceMeans, own, next);
            std::swap(own, next);
        }
        return m_backend.download(own);
    }

    Backend& m_backend;
    ContrastShape m_shape;
    SparseMatrix m_means;
    DeviceSparse m_deviceMeans;
    std::vector<int> m_degrees;
    Matrix m_inputs; ///< the last column is the leading component
    Matrix m_surroundings;
};

std::vector<float> squaredLengths(const Matrix& rows)
{
    std::vector<float> squares(rows.rows);
    for (int row = 0; row < rows.rows; ++row)
        squares[row] = dotProduct(rows.row(row), rows.row(row));
    return squares;
}

class ContrastTrainer {
public:
    ContrastTrainer(Backend& backend, const AttributedGraph& graph, std::span<const OneClassTask> tasks,
                    NamedWeights weights, const ContrastOptions& options)
        : m_backend(backend),
          m_tasks(tasks),
          m_options(options),
          m_weights(std::move(weights)),
          m_contrasts(backend, graph, m_weights.at(axesName), options.shape),
          m_differences(m_contrasts.inputDifferences())
    {
        for (const OneClassTask& task : tasks) {
            m_weights.try_emplace("scales_" + task.name, 1, 2);
            m_weights["centre_" + task.name] = Matrix(1, m_differences.columns + 2);
            m_leanings.push_back(fitLean(task));
        }
        embed();
    }

    EpochRecord runEpoch()
    {
        EpochRecord record{{"loss", step()}};
        for (int index = 0; index < countOf(m_tasks); ++index) {
            float& leaning = m_weights.at("scales_" + m_tasks[index].name).values.at(1);
            leaning = std::lerp(leaning, m_leanings[index], m_options.rate);
        }
        embed();
        for (int index = 0; index < countOf(m_tasks); ++index) {
            const OneClassTask& task = m_tasks[index];
            const std::vector<float> sorted = sortedIn(task.training);
            record.emplace_back("radius_" + task.name, std::sqrt(m_squaredRadii[index]));
            record.emplace_back(
                "outside_" + task.name,
                static_cast<double>(sorted.end() - std::ranges::upper_bound(sorted, m_squaredRadii[index])) /
                    countOf(sorted));
            for (const auto& [name, share] : distanceQuantiles)
                record.emplace_back(name + task.name, std::sqrt(quantileOf(sorted, share)));
            addAucs(task, m_squared, record);
        }
        return record;
    }

    Snapshot snapshot(int epoch, std::span<const int> watched) const
    {
        Snapshot taken{epoch, rowsOf(m_embedding, watched), Matrix(countOf(m_tasks), m_embedding.columns),
                       m_squaredRadii};
        std::ranges::transform(taken.radii, taken.radii.begin(),
                               [](float square) { return std::sqrt(square); });
        return taken;
    }

    std::vector<float> finish(Run& run)
    {
        const Stopwatch stopwatch;
        embed();
        run.summary.scoringSeconds = stopwatch.seconds();
        for (int index = 0; index < countOf(m_tasks); ++index)
            for (const int node : m_tasks[index].nodes)
                m_squared[node] -= m_squaredRadii[index];
        for (const auto& named : m_weights)
            run.summary.parameters += countOf(named.second.values);
        run.weights = std::move(m_weights);
        run.embedding = std::move(m_embedding);
        return m_squared;
    }

private:
    /// Returns the lean's share of the distance, once trained.
    float fitLean(const OneClassTask& task)
    {
        constexpr double clear = 3; // standard deviations; it has all of the distance from twice as many
        std::vector<int> others;
        std::ranges::set_difference(task.nodes, task.training, std::back_inserter(others));
        if (10 * others.size() < task.nodes.size())
            return 0;
        const Discriminant discriminant(m_contrasts.surroundings(), task.training, others);
        m_weights["lean_" + task.name] = discriminant.weights;
        return static_cast<float>(std::clamp(discriminant.significance / clear - 1, 0.0, 1.0));
    }

    std::vector<float> sortedIn(std::span<const int> nodes) const
    {
        std::vector<float> sorted = gather(m_squared, nodes);
        std::ranges::sort(sorted);
        return sorted;
    }

    void embed()
    {
        m_embedding = m_contrasts.differences(m_weights.at(mapName));
        m_squared = squaredLengths(m_embedding);
        for (const OneClassTask& task : m_tasks) {
            const std::vector<float> some =
                filtered(gather(m_squared, task.training), [](float square) { return square > 1e-12F; });
            m_weights.at("scales_" + task.name).values.at(0) = some.empty() ? 1 : medianOf(some);
            m_contrasts.finish(task, m_weights, m_embedding);
        }
        m_squared = squaredLengths(m_embedding);
        m_squaredRadii.clear();
        for (const OneClassTask& task : m_tasks)
            m_squaredRadii.push_back(quantileOf(sortedIn(task.training), 1.0 - m_options.beta));
    }

    /// The covariance of the differences inside the spheres, with the ridge, and with a mean variance of 1.
    Matrix covarianceInside() const
    {
        std::vector<int> inside;
        for (int index = 0; index < countOf(m_tasks); ++index)
            append(inside, filtered(m_tasks[index].training,
                                    [&](int node) { return m_squared[node] <= m_squaredRadii[index]; }));
        const Matrix rows = rowsOf(m_differences, inside);
        Matrix covariance = product(m_backend, rows, rows, Transposed::Left);
        float mean = 1e-20F;
        for (int axis = 0; axis < covariance.rows; ++axis)
            mean += covariance(axis, axis) / static_cast<float>(covariance.rows);
        for (int axis = 0; axis < covariance.rows; ++axis)
            covariance(axis, axis) += m_options.ridge * mean + 1e-20F;
        for (float& entry : covariance.values)
            entry /= (1 + m_options.ridge) * mean;
        return covariance;
    }

    /// W += η W (I − WᵀCW), with η cut down so that no direction overshoots. Returns ‖I − WᵀCW‖² for each
    /// axis, which is 0 at the minimum.
    double step()
    {
        Matrix& map = m_weights.at(mapName);
        Matrix gap = product(m_backend, map, product(m_backend, covarianceInside(), map), Transposed::Left);
        for (int axis = 0; axis < gap.rows; ++axis)
            gap(axis, axis) -= 1;
        const float squares = dotProduct(gap.values, gap.values);
        const float rate = m_options.rate / std::max(2.0F, std::sqrt(squares));
        std::ranges::transform(map.values, product(m_backend, map, gap).values, map.values.begin(),
                               [rate](float value, float slope) { return value - rate * slope; });
        return squares / static_cast<float>(gap.rows);
    }

    Backend& m_backend;
    std::span<const OneClassTask> m_tasks;
    ContrastOptions m_options;
    NamedWeights m_weights;
    Contrasts m_contrasts;
    Matrix m_differences;
    Matrix m_embedding;
    std::vector<float> m_squared;
    // By task.
    std::vector<float> m_leanings;
    std::vector<float> m_squaredRadii;
};

} // namespace

int leanColumnsOf(int width)
{
    return 3 * (std::min(width, mostLeaning) + 1) + 2;
}

NamedWeights startContrast(const Matrix& features, int width, RandomKey key, const Progress& progress)
{
    const Matrix axes = PrincipalAxes(features, width, key, progress).asWeights();
    Matrix identity(axes.columns, axes.columns);
    for (int axis = 0; axis < axes.columns; ++axis)
        identity(axis, axis) = 1;
    return {{axesName, axes}, {mapName, identity}};
}

std::vector<float> trainContrast(Backend& backend, const AttributedGraph& graph,
                                 std::span<const OneClassTask> tasks, NamedWeights weights,
                                 const ContrastOptions& options, const EpochObserver& observer, Run& run)
{
    const Stopwatch stopwatch;
    backend.requireMemory(8 * sizeof(float) * area(graph.nodeCount(), weights.at(mapName).columns),
                          "Training this network");
    ContrastTrainer trainer(backend, graph, tasks, std::move(weights), options);
    Snapshots recorder(run.snapshots, options.snapshots, options.epochsDone);
    int& epoch = run.summary.keptEpoch = options.epochsDone;
    for (bool goesOn = true; run.summary.ending == Ending::Running;) {
        if (recorder.wants(epoch))
            recorder.add(trainer.snapshot(epoch, run.watched));
        run.summary.ending = endingAfter(goesOn, options.epochs - epoch, 0, 0);
        if (run.summary.ending == Ending::Running) {
            ++epoch;
            goesOn = observer(trainer.runEpoch());
        }
    }
    if (options.snapshots > 0)
        recorder.insert(trainer.snapshot(epoch, run.watched));
    run.summary.seconds = stopwatch.seconds();
    return trainer.finish(run);
}

Matrix embedByContrast(Backend& backend, const AttributedGraph& graph, std::span<const OneClassTask> tasks,
                       const NamedWeights& weights, ContrastShape shape)
{
    Contrasts contrasts(backend, graph, weights.at(axesName), shape);
    Matrix embedding = contrasts.differences(weights.at(mapName));
    for (const OneClassTask& task : tasks)
        contrasts.finish(task, weights, embedding);
    return embedding;
}

} // namespace lockstep
