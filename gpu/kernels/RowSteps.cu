// Priors on the systems of logistic CP, and the steps that solve them, a warp to each.

#include "core/compute/Conditionals.h"
#include "gpu/CudaBackend.h"
#include "gpu/kernels/Threads.cuh"

namespace lockstep::gpu {
namespace {

struct GivenPrecisions {
    const float* precisions;

    __device__ float operator()(std::size_t /*entry*/, std::size_t column, float /*theta*/) const
    {
        return precisions[column];
    }
};

struct MixturePrecisions {
    ScaleMixture prior;
    std::size_t firstEntry;

    __device__ float operator()(std::size_t entry, std::size_t /*column*/, float u) const
    {
        return precisionFor(firstEntry + entry, u, prior);
    }
};

template <typename Precision>
void addPrior(Stream& stream, const DeviceMatrix& parameters, RowSystems& systems, Precision precisionOf)
{
    const std::size_t width = systems.width();
    const float* thetas = parameters.row(systems.first);
    float* gradients = systems.gradients.row(0);
    float* curvatures = systems.needsCurvatures ? systems.curvatures.row(0) : nullptr;
    forEach(stream, systems.count * width, [=] __device__(std::size_t entry) {
        const float precision = precisionOf(entry, entry % width, thetas[entry]);
        gradients[entry] -= precision * thetas[entry];
        if (curvatures != nullptr)
            curvatures[entry * width + entry % width] += precision;
    });
}

/// Lets NaN through, so that a run that diverges is seen to.
__device__ float within(float value, float low, float high)
{
    return value < low ? low : value > high ? high : value;
}

struct Steps {
    const float* gradients;
    const float* curvatures;
    float* thetas;
    int width;
    float stepSize;
    Bounds bounds;
    Draw draw;
    int first;

    Steps(const RowSystems& systems, float size, Bounds limits, Draw noise, DeviceMatrix& parameters)
        : gradients(systems.gradients.row(0)),
          curvatures(systems.curvatures.row(0)),
          thetas(parameters.row(systems.first)),
          width(systems.width()),
          stepSize(size),
          bounds(limits),
          draw(noise),
          first(systems.first)
    {
    }

    __device__ RandomKey keyOf(int system, int column) const
    {
        return draw.key.fork(area(first + system, width) + column);
    }

    __device__ const float* curvatureOf(int system) const { return curvatures + area(system, width * width); }

    __device__ void take(int system, int column, float move) const
    {
        float& theta = thetas[area(system, width) + column];
        float next = theta + stepSize * move;
        if (column < bounds.columns)
            next = within(next, 0, bounds.ceiling); // rounding can cross a bound
        theta = fabsf(next) < Backend::negligible ? 0 : next;
    }

    /// Lane i keeps the slope and the move of columns i, i + 32 and so on, and no other lane touches those.
    __device__ void ascendCoordinates(int system, int lane) const
    {
        auto* slopes = warpMemory<float>(2 * width);
        float* moves = slopes + width;
        const float* curvature = curvatureOf(system);
        for (int column = lane; column < width; column += lanes) {
            slopes[column] = gradients[area(system, width) + column];
            moves[column] = 0;
        }
        for (int turn = 0; turn < Backend::coordinateSweeps * width; ++turn) {
            const int column = turn % width;
            float change = 0;
            if (column % lanes == lane) {
                const float value = thetas[area(system, width) + column] + moves[column];
                change = slopes[column] / curvature[area(column, width) + column];
                change = column < bounds.columns ? within(change, -value, bounds.ceiling - value) : change;
                moves[column] += change;
            }
            change = __shfl_sync(allLanes, change, column % lanes);
            for (int other = lane; change != 0 && other < width; other += lanes)
                slopes[other] -= change * curvature[area(column, width) + other];
        }
        for (int column = lane; column < width; column += lanes)
            take(system, column, moves[column]);
    }

    /// One sweep of draws, with the columns shared out as in ascendCoordinates().
    __device__ void drawCoordinates(int system, int lane) const
    {
        auto* slopes = warpMemory<float>(width);
        const float* curvature = curvatureOf(system);
        for (int column = lane; column < width; column += lanes)
            slopes[column] = gradients[area(system, width) + column];
        for (int column = 0; column < width; ++column) {
            float move = 0;
            if (column % lanes == lane) {
                move = drawnMove(keyOf(system, column), thetas[area(system, width) + column], slopes[column],
                                 curvature[area(column, width) + column], column < bounds.columns,
                                 bounds.ceiling);
                take(system, column, move);
            }
            move = __shfl_sync(allLanes, move, column % lanes);
            for (int other = lane; other < width; other += lanes)
                slopes[other] -= move * curvature[area(column, width) + other];
        }
    }

    /// Sets lower[k × width + i] to L(i, k), where F = L Lᵀ. False if rounding has left F indefinite.
    __device__ bool factorise(int system, double* lower, int lane) const
    {
        for (int j = 0; j < width; ++j) {
            double* column = lower + area(j, width);
            for (int i = j + lane; i < width; i += lanes) {
                double sum = curvatureOf(system)[area(j, width) + i];
                for (int k = 0; k < j; ++k)
                    sum -= lower[area(k, width) + i] * lower[area(k, width) + j];
                column[i] = sum;
            }
            const double pivot = __shfl_sync(allLanes, lane == 0 ? column[j] : 0, 0);
            if (pivot <= 0)
                return false;
            for (int i = j + lane; i < width; i += lanes)
                column[i] /= sqrt(pivot);
            __syncwarp();
        }
        return true;
    }

    /// Solves L y = g and then Lᵀ x = y + z in place, with the entries shared out as in ascendCoordinates().
    /// The noise z is 0 unless this is a draw.
    __device__ void solve(int system, const double* lower, int lane) const
    {
        auto* x = warpMemory<double>(width);
        const auto settle = [&](int j) {
            return __shfl_sync(allLanes, j % lanes == lane ? x[j] /= lower[area(j, width) + j] : 0,
                               j % lanes);
        };
        for (int i = lane; i < width; i += lanes)
            x[i] = gradients[area(system, width) + i];
        for (int j = 0; j < width; ++j) {
            const double known = settle(j);
            for (int i = lane; i < width; i += lanes)
                x[i] -= i > j ? known * lower[area(j, width) + i] : 0;
        }
        for (int i = lane; draw.isRandom && i < width; i += lanes)
            x[i] += noiseFor(keyOf(system, i));
        for (int j = width - 1; j >= 0; --j) {
            const double known = settle(j);
            for (int i = lane; i < j; i += lanes)
                x[i] -= known * lower[area(i, width) + j];
        }
        for (int i = lane; i < width; i += lanes)
            take(system, i, static_cast<float>(x[i]));
    }
};

void solveSystems(Stream& stream, const Steps& steps, int count)
{
    const int width = steps.width;
    const std::size_t bytesPerWarp = width * sizeof(double);
    if (steps.bounds.columns > 0) {
        const auto sweep = [=] __device__(int system, int lane) {
            if (steps.draw.isRandom)
                steps.drawCoordinates(system, lane);
            else
                steps.ascendCoordinates(system, lane);
        };
        forEachOnWarp(stream, count, sweep, bytesPerWarp);
        return;
    }

    // Each warp reuses one factor's room, of which there is no more than the systems themselves take.
    constexpr int mostWarps = 4096;
    const int warps = std::min((count + 1) / 2, mostWarps);
    auto* factors = stream.scratch<double>(Stream::Partials, area(warps, width * width));
    const auto solveSome = [=] __device__(int warp, int lane) {
        double* lower = factors + area(warp, width * width);
        for (int system = warp; system < count; system += warps) {
            if (steps.factorise(system, lower, lane)) // otherwise the row waits for the next epoch
                steps.solve(system, lower, lane);
            __syncwarp();
        }
    };
    forEachOnWarp(stream, warps, solveSome, bytesPerWarp);
}

} // namespace

void CudaBackend::addGaussianPrior(const DeviceMatrix& parameters, const Buffer<float>& precisions,
                                   RowSystems& systems)
{
    addPrior(m_stream, parameters, systems, GivenPrecisions{precisions.data()});
}

void CudaBackend::addScaleMixturePrior(const DeviceMatrix& parameters, ScaleMixture prior,
                                       RowSystems& systems)
{
    addPrior(m_stream, parameters, systems, MixturePrecisions{prior, area(systems.first, systems.width())});
}

void CudaBackend::blendStatistics(const DeviceMatrix& parameters, float rate, RowStatistics& running,
                                  RowSystems& systems)
{
    const std::size_t width = systems.width();
    const float* thetas = parameters.row(systems.first);
    float* linear = running.linear.row(systems.first);
    float* quadratic = running.quadratic.row(systems.first);
    float* gradients = systems.gradients.row(0);
    float* curvatures = systems.curvatures.row(0);
    // The matrices are symmetric, so a thread takes a column, and neighbours read neighbouring entries.
    forEach(m_stream, systems.count * width, [=] __device__(std::size_t entry) {
        const std::size_t rowStart = entry - entry % width;
        float fresh = gradients[entry];
        float explained = 0;
        for (std::size_t i = 0; i < width; ++i) {
            const std::size_t at = (rowStart + i) * width + entry % width;
            fresh += curvatures[at] * thetas[rowStart + i];
            quadratic[at] += rate * (curvatures[at] - quadratic[at]);
            curvatures[at] = quadratic[at];
            explained += quadratic[at] * thetas[rowStart + i];
        }
        linear[entry] += rate * (fresh - linear[entry]);
        gradients[entry] = linear[entry] - explained;
    });
}

void CudaBackend::stepGradient(const RowSystems& systems, float rate, Bounds bounds, DeviceMatrix& parameters)
{
    const Steps steps(systems, rate, bounds, {}, parameters);
    forEach(m_stream, area(systems.count, steps.width), [=] __device__(std::size_t entry) {
        steps.take(static_cast<int>(entry / steps.width), static_cast<int>(entry % steps.width),
                   steps.gradients[entry]);
    });
}

void CudaBackend::stepNatural(const RowSystems& systems, float stepSize, Bounds bounds,
                              DeviceMatrix& parameters)
{
    solveSystems(m_stream, {systems, stepSize, bounds, {}, parameters}, systems.count);
}

void CudaBackend::drawRows(const RowSystems& systems, RandomKey key, Bounds bounds, DeviceMatrix& parameters)
{
    solveSystems(m_stream, {systems, 1, bounds, {true, key}, parameters}, systems.count);
}

} // namespace lockstep::gpu
