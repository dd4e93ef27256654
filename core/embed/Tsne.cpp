#include "core/embed/Tsne.h"

#include "core/base/Parallel.h"
#include "core/base/Sequences.h"
#include "core/base/Sorting.h"
#include "core/embed/Projection.h"

#include <Eigen/Core>

#include <ranges>

namespace lockstep {
namespace {

using RowMajor = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

const std::string stage = "Drawing the map";
constexpr double neighboursShare = 0.2;

using QueriesOf = std::function<Matrix(std::span<const int> rows)>;

/// Calls `use(row, nearest, squared)`, from any thread, with the points that are nearest to each row's query.
void forNeighbours(Backend& backend, const Matrix& points, const QueriesOf& queriesOf,
                   std::span<const int> rows, int count, const std::function<void(double)>& checkpoint,
                   const std::function<void(int, std::span<const int>, std::span<const float>)>& use)
{
    // A batch is at most about a tenth of a second on the CPU, and fills a GPU.
    count = std::min(count, points.rows);
    const auto batchSize = static_cast<int>(
        std::max<std::size_t>(256, std::min(area(backend.workingFloats(), 4096) / points.values.size(),
                                            area(backend.workingFloats(), 1) / area(4, count))));
    const DeviceMatrix reference = backend.upload(points);
    for (int done = 0; done < countOf(rows); done += batchSize) {
        checkpoint(static_cast<double>(done) / countOf(rows));
        const auto batch = rows.subspan(done, std::min(batchSize, countOf(rows) - done));
        Buffer<int> indices = backend.zeros<int>(area(countOf(batch), count));
        DeviceMatrix distances = backend.zeros(countOf(batch), count);
        backend.nearestNeighbours(reference, backend.upload(queriesOf(batch)), indices, distances);
        const std::vector<int> nearest = backend.download(indices);
        const Matrix squared = backend.download(distances);
        parallelFor(countOf(batch), 64, [&](int begin, int end) {
            for (int query = begin; query < end; ++query)
                use(batch[query], std::span(nearest).subspan(area(query, count), count), squared.row(query));
        });
    }
}

/// The first two principal components, shrunk to a speck and jittered to part equal points.
Matrix startingPositions(const Matrix& points, RandomKey key)
{
    constexpr double spread = 1e-4;
    RandomStream random(key.fork("jitter"));
    const Matrix directions = leadingDirections(points, key);
    Matrix positions(points.rows, 2);
    for (int axis = 0; axis < 2; ++axis) {
        Eigen::VectorXf along =
            Eigen::Map<const RowMajor>(points.values.data(), points.rows, points.columns) *
            Eigen::Map<const Eigen::VectorXf>(directions.row(axis).data(), points.columns);
        along.array() -= along.mean();
        const Eigen::VectorXf unit = along.normalized() * std::sqrt(static_cast<float>(points.rows));
        for (int row = 0; row < points.rows; ++row)
            positions(row, axis) = static_cast<float>(spread * (unit[row] + 0.01 * random.normal()));
    }
    return positions;
}

Matrix fit(Backend& backend, const Matrix& points, const Matrix& start, const TsneOptions& options,
           const Progress& progress)
{
    constexpr float earlyExaggeration = 12;
    const int count = points.rows;
    const double perplexity = std::max(1.0, std::min((count - 1) / 3.0, options.perplexity));
    const DeviceSparse p = backend.upload(affinitiesOf(backend, points, perplexity, progress));
    TsneState state{backend.upload(start), backend.zeros(count, 2), backend.zeros(count, 2),
                    backend.upload(Matrix(count, 2, 1))};

    // Affinities shrink as 1/N, so the rate grows with N.
    const auto phase = [&](float exaggeration, float pace, float momentum) {
        return backend.record([&, exaggeration, pace, momentum] {
            backend.tsneGradient(p, exaggeration, state);
            backend.stepTsne(static_cast<float>(count) / earlyExaggeration * pace, momentum, state);
        });
    };
    // Where each point's neighbours are much of the whole, more would pull all of them into one spot.
    const auto bearable = static_cast<float>(std::max(count / (3 * perplexity), 1.0));
    const std::function<void()> earlyStep = options.start != nullptr
                                                ? phase(std::min(3.0F, bearable), 3, 0.5F)
                                                : phase(std::min(earlyExaggeration, bearable), 1, 0.5F);
    const std::function<void()> lateStep = phase(1, 4, 0.8F);

    const int steps = options.exaggeratedSteps + options.steps;
    for (int step = 0; step < steps; ++step) {
        progress.checkpoint(stage, std::lerp(neighboursShare, 1.0, 1.0 * step / steps));
        (step < options.exaggeratedSteps ? earlyStep : lateStep)();
    }
    return backend.download(state.positions);
}

/// Puts a point between its nearest fitted neighbour and the one of the next few that the map has closest to
/// that. A mean of them all could fall between two clusters, and a median by coordinate draws a grid.
void placeAmong(const Matrix& fitted, std::span<const int> neighbours, std::span<const float> squared,
                std::span<float> position)
{
    const auto nearest = fitted.row(neighbours.front());
    const auto gapTo = [&](int i) {
        return std::hypot(fitted(neighbours[i], 0) - nearest[0], fitted(neighbours[i], 1) - nearest[1]);
    };
    const int partner = std::ranges::min(std::views::iota(1, countOf(neighbours)), {}, gapTo);
    const float share = squared.front() > 0 ? 1 / (1 + std::sqrt(squared[partner] / squared.front())) : 0;
    for (int axis = 0; axis < 2; ++axis)
        position[axis] = std::lerp(nearest[axis], fitted(neighbours[partner], axis), share);
}

} // namespace

SparseMatrix affinitiesOf(Backend& backend, const Matrix& points, double perplexity, const Progress& progress)
{
    const int others = std::min(static_cast<int>(3 * perplexity), points.rows - 1);
    std::vector<SparseMatrix::Entry> entries(2 * area(points.rows, others));
    forNeighbours(
        backend, points, [&](std::span<const int> rows) { return rowsOf(points, rows); },
        indicesUpTo(points.rows), others + 1,
        [&](double done) { progress.checkpoint(stage, neighboursShare * done); },
        [&](int point, std::span<const int> nearest, std::span<const float> squared) {
            // The nearest is the point itself or, among equal points, one that can take its place in the
            // list.
            const std::vector<float> weights = neighbourWeights(squared.subspan(1), perplexity);
            for (int i = 0; i < others; ++i) {
                const int other = nearest[i + 1] == point ? nearest[0] : nearest[i + 1];
                const float share = weights[i] / static_cast<float>(2 * points.rows);
                entries[2 * (area(point, others) + i)] = {point, other, share};
                entries[2 * (area(point, others) + i) + 1] = {other, point, share};
            }
        });
    return SparseMatrix::fromEntries(points.rows, std::move(entries));
}

Matrix leadingDirections(const Matrix& points, RandomKey key)
{
    RandomStream random(key);
    RowMajor centred = Eigen::Map<const RowMajor>(points.values.data(), points.rows, points.columns);
    centred.rowwise() -= centred.colwise().mean().eval();
    Matrix directions(2, points.columns);
    for (int axis = 0; axis < 2; ++axis) {
        Eigen::VectorXf direction(points.columns);
        for (float& entry : direction)
            entry = static_cast<float>(random.normal());
        for (int round = 0; round < 30; ++round)
            direction = (centred.transpose() * (centred * direction).normalized()).normalized();
        const Eigen::VectorXf along = centred * direction;
        centred -= along * direction.transpose();
        std::ranges::copy(direction, directions.row(axis).begin());
    }
    return directions;
}

std::vector<float> neighbourWeights(std::span<const float> squared, double perplexity)
{
    std::vector<float> weights(squared.size());
    const auto [nearest, farthest] = std::ranges::minmax(squared);
    const double range = std::max<double>(farthest - nearest, 1e-30);
    // Bisection on the log of the Gaussian's precision, in units of the distances' range.
    double low = -10;
    double high = 30;
    for (int round = 0; round < 24; ++round) {
        const double middle = (low + high) / 2;
        const double precision = std::exp(middle) / range;
        double sum = 0;
        double energy = 0;
        for (int i = 0; i < countOf(squared); ++i) {
            const double exponent = precision * (squared[i] - nearest);
            weights[i] = exponent < 40 ? std::exp(static_cast<float>(-exponent)) : 0;
            sum += weights[i];
            energy += weights[i] * exponent;
        }
        for (float& weight : weights)
            weight /= static_cast<float>(sum);
        (std::log(sum) + energy / sum > std::log(perplexity) ? low : high) = middle;
    }
    return weights;
}

TsneMap tsne(Backend& backend, const Matrix& points, std::span<const int> wanted, const TsneOptions& options,
             RandomKey key, const Progress& progress)
{
    progress.checkpoint(stage, 0);
    TsneMap map{Matrix(points.rows, 2), std::min(points.rows, options.mostFitted)};
    if (points.rows < 2)
        return map;

    std::vector<bool> isWanted(points.rows);
    for (const int row : wanted)
        isWanted[row] = true;
    std::vector<int> order = indicesUpTo(points.rows);
    RandomStream(key.fork("sample")).shuffle(order);
    std::ranges::stable_partition(order, [&](int row) { return static_cast<bool>(isWanted[row]); });

    const auto fitted = std::span(order).first(map.fitted);
    const auto rest = std::span(order).subspan(map.fitted);
    sortNumbers(rest); // so that they are read in order
    const Projection project(points, fitted);
    const Matrix sample = project(fitted);
    const Matrix positions =
        fit(backend, sample,
            options.start != nullptr ? rowsOf(*options.start, fitted) : startingPositions(sample, key),
            options, progress);
    for (int row = 0; row < map.fitted; ++row)
        std::ranges::copy(positions.row(row), map.positions.row(fitted[row]).begin());
    constexpr int mostLandmarks = 20'000;
    std::vector<int> landmarks = indicesUpTo(map.fitted);
    RandomStream(key.fork("landmarks")).shuffle(landmarks);
    landmarks.resize(std::min(map.fitted, mostLandmarks));
    const Matrix landmarkPositions = rowsOf(positions, landmarks);
    forNeighbours(
        backend, rowsOf(sample, landmarks), project, rest, 5,
        [&](double done) { progress.checkpoint("Placing the rest on the map", done); },
        [&](int point, std::span<const int> nearest, std::span<const float> squared) {
            placeAmong(landmarkPositions, nearest, squared, map.positions.row(point));
        });
    return map;
}

} // namespace lockstep
