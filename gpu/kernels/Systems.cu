// The likelihood side of logistic CP: cells and labels, summed into the systems of their rows.

#include "core/compute/Conditionals.h"
#include "gpu/CudaBackend.h"
#include "gpu/kernels/Chunks.cuh"
#include "gpu/kernels/CpView.cuh"

namespace lockstep::gpu {
namespace {

constexpr int observationsAtOnce = 16;

struct Observation {
    int rows[mostModes];
    float weight;
    float omega;
    bool outcome;
};

/// A minibatch of each row's cells.
struct CellSource {
    Minibatch batch;
    float cellWeight = 1;
    const float* omegas = nullptr;
    const int* groupedCells = nullptr; ///< or null, for all cells in one row

    __device__ int taken(int count) const { return batch.taken(count); }
    __device__ void observe(const CpView& view, int row, int begin, int count, int draw,
                            Observation& out) const
    {
        const int place = begin + batch.place(row, count, draw);
        const int cell = groupedCells != nullptr ? groupedCells[place] : place;
        view.findRows(cell, out.rows);
        const float standsFor = static_cast<float>(count) / static_cast<float>(taken(count));
        out.weight = standsFor * cellWeight;
        out.omega = omegas != nullptr ? standsFor * omegas[cell] : noOmega;
        out.outcome = cell < view.ones;
    }
};

/// The labels of a factor's rows. An unlabelled one weighs nothing.
struct LabelSource {
    const float* votes;
    const float* omegas;

    explicit LabelSource(const CpTarget& target) : votes(target.votes.data()), omegas(target.omegas.data()) {}

    __device__ float omegaOf(int row) const { return omegas != nullptr ? omegas[row] : noOmega; }
    __device__ int taken(int count) const { return count; }
    __device__ void observe(const CpView& /*view*/, int /*row*/, int /*begin*/, int /*count*/, int draw,
                            Observation& out) const
    {
        out.rows[0] = draw;
        out.weight = fabsf(votes[draw]);
        out.omega = omegaOf(draw);
        out.outcome = votes[draw] > 0;
    }
};

/// A warp's shared memory while it works through a few observations.
struct alignas(16) Batch {
    float down[observationsAtOnce][lanes];           ///< the designs' entries for the tile's rows
    float across[observationsAtOnce][lanes];         ///< and for its columns
    float logitParts[observationsAtOnce][lanes + 1]; ///< the odd width keeps a column in 32 banks
    Pull pulls[observationsAtOnce];
    Observation observations[observationsAtOnce];
};

/// One lane's column of a 32 × 32 tile of the curvature, and that column's entry of the gradient.
struct Tile {
    int firstRow = 0;
    int column = 0;
    float curvature[lanes] = {};
    float gradient = 0;
};

/// Systems whose design is x_r = scales_r Π factors, with a last 1 if they are wider than the rank, and whose
/// logit is Σ x_r θ_r + intercept. A warp sums one tile of one row's system, over at most a chunk of
/// observations.
template <typename Source>
struct SystemSums {
    Source source;
    CpView view;
    const float* scales; ///< or null
    const float* thetas; ///< a row per system
    const float* intercept;
    Chunks chunks;
    int width;
    float curvatureFloor;
    bool needsCurvatures; ///< otherwise the first row of tiles is enough, for its gradient

    constexpr int tilesAcross() const { return (width + lanes - 1) / lanes; }
    constexpr int tiles() const { return tilesAcross() * (needsCurvatures ? tilesAcross() : 1); }

    __device__ Tile tileFor(int task, int lane) const
    {
        return {task % tiles() / tilesAcross() * lanes, task % tilesAcross() * lanes + lane};
    }

    /// Where the row's draws end, if they are counted from where its entries begin.
    __device__ int endOfDraws(int row) const
    {
        return chunks.begin(row) + source.taken(chunks.begin(row + 1) - chunks.begin(row));
    }

    __device__ void fillDesign(Batch& batch, int index, int row, const Tile& tile, int lane) const
    {
        float logitPart = 0;
        for (int r = lane; r - lane < width; r += lanes) {
            float x = r < width ? 1 : 0;
            if (r < view.rank) {
                x = view.product(batch.observations[index].rows, r) * (scales != nullptr ? scales[r] : 1);
                logitPart += x * thetas[area(row, width) + r];
            }
            if (r - lane == tile.firstRow)
                batch.down[index][lane] = x;
            if (r == tile.column)
                batch.across[index][lane] = x;
        }
        batch.logitParts[index][lane] = logitPart;
    }

    __device__ void add(Chunks::Part part, Tile& tile, int lane) const
    {
        Batch& batch = *warpMemory<Batch>();
        const int begin = chunks.begin(part.row);
        const int available = chunks.begin(part.row + 1) - begin;
        const int end = min(part.end, endOfDraws(part.row));
        for (int done = part.begin; done < end; done += observationsAtOnce) {
            const int count = min(observationsAtOnce, end - done);
            if (lane < count)
                source.observe(view, part.row, begin, available, done - begin + lane,
                               batch.observations[lane]);
            __syncwarp();
            for (int index = 0; index < count; ++index)
                fillDesign(batch, index, part.row, tile, lane);
            __syncwarp();
            if (lane < count) {
                float logit = *intercept;
                for (int other = 0; other < lanes; ++other)
                    logit += batch.logitParts[lane][other];
                const Observation& observation = batch.observations[lane];
                batch.pulls[lane] =
                    pullOf(logit, observation.outcome, observation.weight, observation.omega, curvatureFloor);
            }
            __syncwarp();
            for (int index = 0; index < count; ++index) {
                const float x = batch.across[index][lane];
                const float weighted = batch.pulls[index].curvature * x;
                tile.gradient += batch.pulls[index].residual * x;
                if (needsCurvatures)
                    for (int i = 0; i < lanes; ++i)
                        tile.curvature[i] += weighted * batch.down[index][i];
            }
        }
    }

    /// Calls `visit(the tile's entry, the system's entry)` on each that lies inside the system.
    template <typename Visit>
    __device__ void pair(Tile& tile, float* gradient, float* curvature, Visit visit) const
    {
        if (tile.column >= width)
            return;
        if (tile.firstRow == 0)
            visit(tile.gradient, gradient[tile.column]);
        for (int i = 0; i < lanes; ++i)
            if (needsCurvatures && tile.firstRow + i < width)
                visit(tile.curvature[i], curvature[area(tile.firstRow + i, width) + tile.column]);
    }
};

struct Store {
    __device__ void operator()(float sum, float& entry) const { entry = sum; }
};

struct Gather {
    __device__ void operator()(float& sum, float entry) const { sum += entry; }
};

/// A chunk has about as many observations as a system has entries, so the partial sums take a float per cell.
Chunks chunksFor(const int* offsets, int total, const RowSystems& systems)
{
    return {offsets, total, std::max(256, systems.width() * systems.width())};
}

template <typename Source>
void sumSystems(Stream& stream, const SystemSums<Source>& sums, int first, int count, RowSystems& systems)
{
    const int width = sums.width;
    const int size = width * (width + 1);
    auto* partials = stream.scratch<float>(Stream::Partials, area(sums.chunks.count(), size));
    float* gradients = systems.gradients.row(0);
    float* curvatures = systems.curvatures.row(0);

    const auto sumOverflow = [=] __device__(int task, int lane) {
        const int chunk = task / sums.tiles();
        const Chunks::Part part = sums.chunks.overflowInto(chunk, first, first + count);
        if (part.begin == part.end || part.begin >= sums.endOfDraws(part.row))
            return;
        Tile tile = sums.tileFor(task, lane);
        sums.add(part, tile, lane);
        sums.pair(tile, partials + area(chunk, size), partials + area(chunk, size) + width, Store());
    };
    const auto sumRow = [=] __device__(int task, int lane) {
        const int system = task / sums.tiles();
        const Chunks::Part head = sums.chunks.headOf(first + system);
        const int endChunk = sums.chunks.reaching(sums.endOfDraws(head.row));
        Tile tile = sums.tileFor(task, lane);
        sums.add(head, tile, lane);
        for (int chunk = sums.chunks.after(head.begin); chunk < endChunk; ++chunk)
            sums.pair(tile, partials + area(chunk, size), partials + area(chunk, size) + width, Gather());
        sums.pair(tile, gradients + area(system, width), curvatures + area(system, width * width), Store());
    };
    forEachOnWarp(stream, area(sums.chunks.count(), sums.tiles()), sumOverflow, sizeof(Batch));
    forEachOnWarp(stream, area(count, sums.tiles()), sumRow, sizeof(Batch));
}

} // namespace

void CudaBackend::factorSystems(const CpOperands& model, int mode, const CellGroups& groups, Minibatch batch,
                                RowSystems& systems)
{
    const float* weights = model.weights.row(0);
    sumSystems<CellSource>(m_stream,
                           {{batch, model.cellWeight, model.omegas.data(), groups.cells.data()},
                            CpView(model, mode),
                            weights,
                            model.factors[mode].row(0),
                            weights + model.rank(),
                            chunksFor(groups.offsets.data(), model.cellCount(), systems),
                            systems.width(),
                            systems.curvatureFloor,
                            systems.needsCurvatures},
                           systems.first, systems.count, systems);
}

void CudaBackend::weightSystem(const CpOperands& model, Minibatch batch, RowSystems& system)
{
    const float* weights = model.weights.row(0);
    sumSystems<CellSource>(m_stream,
                           {{batch, model.cellWeight, model.omegas.data()},
                            CpView(model),
                            nullptr,
                            weights,
                            weights + model.rank(),
                            chunksFor(nullptr, model.cellCount(), system),
                            system.width(),
                            system.curvatureFloor,
                            system.needsCurvatures},
                           0, 1, system);
}

void CudaBackend::targetSystem(const DeviceMatrix& factor, const CpTarget& target, RowSystems& system)
{
    CpView view;
    view.factors[view.modes++] = factor.row(0);
    view.rank = factor.columns;
    const float* coefficients = target.coefficients.row(0);
    sumSystems<LabelSource>(m_stream,
                            {LabelSource(target), view, nullptr, coefficients, coefficients + view.rank,
                             chunksFor(nullptr, factor.rows, system), system.width(), system.curvatureFloor,
                             system.needsCurvatures},
                            0, 1, system);
}

void CudaBackend::addLabels(const DeviceMatrix& factor, const CpTarget& target, RowSystems& systems)
{
    const LabelSource labels(target);
    const int rank = factor.columns;
    const int first = systems.first;
    const float curvatureFloor = systems.curvatureFloor;
    const int curvatureRows = systems.needsCurvatures ? rank : 0;
    const float* rows = factor.row(0);
    const float* beta = target.coefficients.row(0);
    float* gradients = systems.gradients.row(0);
    float* curvatures = systems.curvatures.row(0);
    forEachOnWarp(m_stream, systems.count, [=] __device__(int system, int lane) {
        const int row = first + system;
        if (labels.votes[row] == 0)
            return;
        float logit = 0;
        for (int r = lane; r < rank; r += lanes)
            logit += beta[r] * rows[area(row, rank) + r];
        const Pull pull = pullOf(acrossWarp(logit, Plus()) + beta[rank], labels.votes[row] > 0,
                                 fabsf(labels.votes[row]), labels.omegaOf(row), curvatureFloor);
        for (int r = lane; r < rank; r += lanes) {
            gradients[area(system, rank) + r] += pull.residual * beta[r];
            for (int i = 0; i < curvatureRows; ++i)
                curvatures[area(system, rank * rank) + area(i, rank) + r] +=
                    pull.curvature * beta[i] * beta[r];
        }
    });
}

} // namespace lockstep::gpu
