// The likelihood side of logistic CP: cells and labels, summed into the systems of their rows.

#include "core/base/Parallel.h"
#include "core/base/Sequences.h"
#include "core/compute/Conditionals.h"
#include "core/compute/cpu/CpuBackend.h"
#include "core/compute/cpu/simd/CpLoops.h"

#include <hwy/aligned_allocator.h>

namespace lockstep {
namespace {

constexpr int cellsPerBlock = 4096;
constexpr int capacity = 128;
constexpr int noMode = -1;

/// Room for the designs of some observations, which are then added to a system together.
class Observations {
public:
    explicit Observations(int width)
        : m_width(width),
          m_stride(blockCount(width, simd::designStep) * simd::designStep),
          m_designs(area(capacity, m_stride))
    {
    }

    int stride() const { return m_stride; }
    float* design(int place) { return &m_designs[area(place, m_stride)]; }

    void add(int place, Pull pull) { m_waiting[m_count++] = {design(place), pull.residual, pull.curvature}; }

    void moveInto(float* gradient, float* curvature, bool replaces = false)
    {
        if (m_count > 0 || replaces)
            simd::addObservations(std::span(m_waiting).first(m_count), m_width, replaces, gradient,
                                  curvature);
        m_count = 0;
    }

private:
    int m_width;
    int m_stride;
    hwy::AlignedVector<float> m_designs;
    std::array<simd::Observation, capacity> m_waiting;
    int m_count = 0;
};

/// Cells lie scattered, so that looking them up one by one would mostly wait for memory. A batch is looked up
/// at once.
class CellBatch {
public:
    /// Their designs are those of a factor's rows or, without a mode, those of the weights.
    CellBatch(const CpOperands& model, int mode)
        : observations(model.rank() + (mode == noMode ? 1 : 0)),
          m_model(model),
          m_mode(mode),
          m_ones(model.rank(), 1)
    {
        for (int place = 0; mode == noMode && place < capacity; ++place)
            observations.design(place)[model.rank()] = 1;
    }

    /// Makes the designs and logits of the first so many of `cells`.
    void lookUp(int count)
    {
        static constexpr std::array<int, capacity> firstRows{};
        std::array<simd::CellRows, CpOperands::mostModes> others;
        simd::CellRows own{m_model.weights.row(0), firstRows.data()};
        std::size_t otherCount = 0;
        for (int mode = 0; mode < countOf(m_model.factors); ++mode) {
            const int* rows = m_model.cells[mode].data();
            std::transform(cells.begin(), cells.begin() + count, m_rows.at(mode).begin(),
                           [rows](int cell) { return rows[cell]; });
            (mode == m_mode ? own : others[otherCount++]) =
                simd::CellRows{m_model.factors[mode].row(0), m_rows[mode].data()};
        }
        simd::makeDesigns(m_mode == noMode ? m_ones.data() : m_model.weights.row(0),
                          {others.data(), otherCount}, own, count, m_model.rank(), observations.design(0),
                          observations.stride(), logits.data(), m_areLive.data());
    }

    /// The cell counts so many times.
    void observe(int place, float times, float curvatureFloor)
    {
        if (m_mode != noMode && !m_areLive[place])
            return;
        const int cell = cells[place];
        observations.add(place, pullOf(logits[place] + intercept(), isOne(cell), times * m_model.cellWeight,
                                       m_model.omegas.empty() ? noOmega : times * m_model.omegas.data()[cell],
                                       curvatureFloor));
    }

    float intercept() const { return m_model.weights.row(0)[m_model.rank()]; }
    bool isOne(int cell) const { return cell < m_model.cellCount() / 2; }

    std::array<int, capacity> cells{};
    std::array<float, capacity> logits{}; ///< less the intercept
    Observations observations;

private:
    const CpOperands& m_model;
    int m_mode;
    std::vector<float> m_ones;
    std::array<std::array<int, capacity>, CpOperands::mostModes> m_rows{};
    std::array<bool, capacity> m_areLive{};
};

/// Calls `visit(batch, count)` on batches of the cells `cellAt(begin)` to `cellAt(end − 1)`.
template <typename CellAt, typename Visit>
void forBatches(const CpOperands& model, int begin, int end, CellAt cellAt, Visit visit)
{
    CellBatch batch(model, noMode);
    for (int first = begin; first < end; first += capacity) {
        const int count = std::min(capacity, end - first);
        for (int place = 0; place < count; ++place)
            batch.cells[place] = cellAt(first + place);
        batch.lookUp(count);
        visit(batch, count);
    }
}

/// Fills consecutive systems of one mode. Most rows have few cells, so a batch spans several.
class FactorFiller {
public:
    FactorFiller(const CpOperands& model, int mode, RowSystems& systems)
        : m_batch(model, mode), m_systems(systems)
    {
        m_stretches.reserve(capacity);
    }

    void fill(int system, std::span<const int> cells, Minibatch minibatch)
    {
        const int count = countOf(cells);
        const int taken = minibatch.taken(count);
        for (int draw = 0; draw == 0 || draw < taken;) {
            const bool replaces = draw == 0;
            for (; draw < taken && m_count < capacity; ++draw)
                m_batch.cells[m_count++] = cells[minibatch.place(m_systems.first + system, count, draw)];
            m_stretches.push_back({system, m_count,
                                   static_cast<float>(count) / static_cast<float>(std::max(taken, 1)),
                                   replaces});
            if (m_count == capacity)
                flush();
            if (taken == 0)
                return;
        }
    }

    void flush()
    {
        m_batch.lookUp(m_count);
        for (int place = 0; const Stretch& stretch : m_stretches) {
            for (; place < stretch.end; ++place)
                m_batch.observe(place, stretch.times, m_systems.curvatureFloor);
            m_batch.observations.moveInto(m_systems.gradients.row(stretch.system),
                                          m_systems.needsCurvatures ? m_systems.curvatures.row(stretch.system)
                                                                    : nullptr,
                                          stretch.replaces);
        }
        m_stretches.clear();
        m_count = 0;
    }

private:
    /// The part of the batch that belongs to one system.
    struct Stretch {
        int system = 0;
        int end = 0;
        float times = 0;
        bool replaces = false;
    };

    CellBatch m_batch;
    RowSystems& m_systems;
    std::vector<Stretch> m_stretches;
    int m_count = 0;
};

Pull pullOfLabel(const DeviceMatrix& factor, const CpTarget& target, int row, float curvatureFloor)
{
    const float* coefficients = target.coefficients.row(0);
    const float votes = target.votes.data()[row];
    return pullOf(
        std::inner_product(factor.row(row), factor.row(row + 1), coefficients, coefficients[factor.columns]),
        votes > 0, std::abs(votes), target.omegas.empty() ? noOmega : target.omegas.data()[row],
        curvatureFloor);
}

/// Sets a single system, by `add(begin, end, gradient, curvature)` on blocks of many items.
void sumIntoOne(int count, RowSystems& system, const std::function<void(int, int, float*, float*)>& add)
{
    const int width = system.width();
    const int blockSize = std::max(cellsPerBlock, blockCount(count, 256));
    Matrix partial(std::max(blockCount(count, blockSize), 1), width + width * width);
    parallelFor(count, blockSize, [&](int begin, int end) {
        float* sums = partial.row(begin / blockSize).data();
        add(begin, end, sums, system.needsCurvatures ? sums + width : nullptr);
    });
    const std::span total = partial.row(0);
    for (int block = 1; block < partial.rows; ++block)
        std::ranges::transform(total, partial.row(block), total.begin(), std::plus());
    std::ranges::copy(total.first(width), system.gradients.row(0));
    std::ranges::copy(total.subspan(width), system.curvatures.row(0));
}

} // namespace

void CpuBackend::drawZeros(const ZeroPool& pool, RandomKey key, Buffer<int>& cells)
{
    const int ones = countOf(cells) / 2;
    parallelFor(ones, cellsPerBlock, [&](int begin, int end) {
        for (int zero = begin; zero < end; ++zero) {
            const int from = pool.begins.empty() ? 0 : pool.begins.data()[zero];
            const int to = pool.ends.empty() ? countOf(pool.rows) : pool.ends.data()[zero];
            cells.data()[ones + zero] = from + key.below(zero, to - from);
        }
        // In a loop of their own, many of these scattered reads are under way at once.
        for (int& cell : cells.span().subspan(ones + begin, end - begin))
            cell = pool.rows.data()[cell];
    });
}

/// A counting sort, in which the ones and the zeros each have a thread.
void CpuBackend::groupCells(const Buffer<int>& cells, CellGroups& groups)
{
    const int half = blockCount(countOf(cells), 2);
    const int rows = countOf(groups.offsets) - 1;
    std::array next{std::vector<int>(rows), std::vector<int>(rows)};
    parallelFor(countOf(cells), half, [&](int begin, int end) {
        for (int* counts = next[begin / half].data();
             const int row : cells.span().subspan(begin, end - begin))
            ++counts[row];
    });
    int* offsets = groups.offsets.data();
    offsets[0] = 0;
    for (int row = 0; row < rows; ++row) {
        offsets[row + 1] = offsets[row] + next[0][row] + next[1][row];
        next[1][row] = offsets[row] + std::exchange(next[0][row], offsets[row]);
    }
    parallelFor(countOf(cells), half, [&](int begin, int end) {
        int* places = next[begin / half].data();
        for (int cell = begin; cell < end; ++cell)
            groups.cells.data()[places[cells.data()[cell]]++] = cell;
    });
}

void CpuBackend::cellLoss(const CpOperands& model, Reading loss)
{
    const double total = parallelSum(model.cellCount(), cellsPerBlock, [&](int begin, int end) {
        double sum = 0;
        forBatches(model, begin, end, std::identity(), [&](const CellBatch& batch, int count) {
            double product = 1; // of so few factors up to 2, so that one logarithm serves them all
            for (int place = 0; place < count; ++place) {
                const float logit = batch.logits[place] + batch.intercept();
                product *= 1.0 + std::exp(-std::abs(logit));
                sum += std::max(batch.isOne(batch.cells[place]) ? -logit : logit, 0.0F);
            }
            sum += std::log(product);
        });
        return sum;
    });
    *loss = total / model.cellCount();
}

void CpuBackend::cellLogits(const CpOperands& model, Buffer<float>& logits)
{
    parallelFor(model.cellCount(), cellsPerBlock, [&](int begin, int end) {
        forBatches(model, begin, end, std::identity(), [&](const CellBatch& batch, int count) {
            std::copy_n(batch.logits.begin(), count, logits.data() + batch.cells.front());
        });
    });
}

void CpuBackend::polyaGamma(const Buffer<float>& logits, const float* intercept, const Buffer<float>& counts,
                            Draw draw, Buffer<float>& omegas)
{
    parallelFor(countOf(logits), 256, [&](int begin, int end) {
        for (int i = begin; i < end; ++i)
            omegas.data()[i] =
                polyaGammaFor(i, logits.data()[i] + *intercept, counts.empty() ? 1 : counts.data()[i], draw);
    });
}

void CpuBackend::factorSystems(const CpOperands& model, int mode, const CellGroups& groups, Minibatch batch,
                               RowSystems& systems)
{
    const int* offsets = groups.offsets.data() + systems.first;
    parallelFor(systems.count, blockCount(systems.count, 16), [&](int begin, int end) {
        FactorFiller filler(model, mode, systems);
        for (int system = begin; system < end; ++system)
            filler.fill(system,
                        groups.cells.span().subspan(offsets[system], offsets[system + 1] - offsets[system]),
                        batch);
        filler.flush();
    });
}

void CpuBackend::weightSystem(const CpOperands& model, Minibatch batch, RowSystems& system)
{
    const int all = model.cellCount();
    const float times = static_cast<float>(all) / static_cast<float>(batch.taken(all));
    const auto cellAt = [&](int draw) { return batch.place(0, all, draw); };
    sumIntoOne(batch.taken(all), system, [&](int begin, int end, float* gradient, float* curvature) {
        forBatches(model, begin, end, cellAt, [&](CellBatch& cells, int count) {
            for (int place = 0; place < count; ++place)
                cells.observe(place, times, system.curvatureFloor);
            cells.observations.moveInto(gradient, curvature);
        });
    });
}

void CpuBackend::addLabels(const DeviceMatrix& factor, const CpTarget& target, RowSystems& systems)
{
    parallelFor(systems.count, 256, [&](int begin, int end) {
        Observations observations(factor.columns);
        std::copy_n(target.coefficients.row(0), factor.columns, observations.design(0));
        for (int system = begin; system < end; ++system) {
            if (target.votes.data()[systems.first + system] == 0)
                continue;
            observations.add(0, pullOfLabel(factor, target, systems.first + system, systems.curvatureFloor));
            observations.moveInto(systems.gradients.row(system),
                                  systems.needsCurvatures ? systems.curvatures.row(system) : nullptr);
        }
    });
}

void CpuBackend::targetSystem(const DeviceMatrix& factor, const CpTarget& target, RowSystems& system)
{
    sumIntoOne(factor.rows, system, [&](int begin, int end, float* gradient, float* curvature) {
        Observations observations(factor.columns + 1);
        for (int row = begin; row < end; ++row) {
            if (target.votes.data()[row] == 0)
                continue;
            *std::copy_n(factor.row(row), factor.columns, observations.design(0)) = 1;
            observations.add(0, pullOfLabel(factor, target, row, system.curvatureFloor));
            observations.moveInto(gradient, curvature);
        }
    });
}

} // namespace lockstep
