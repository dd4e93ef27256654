// The likelihood side of logistic CP: cells and labels, summed into the systems of their rows.

#include "core/base/Parallel.h"
#include "core/compute/cpu/CellBatch.h"
#include "core/compute/cpu/CpuBackend.h"

namespace lockstep {
namespace {

/// Fills consecutive systems of one mode. Most rows have few cells, so a batch spans several.
class FactorFiller {
public:
    FactorFiller(const CpOperands& model, int mode, RowSystems& systems)
        : m_batch(model, mode), m_systems(systems)
    {
        m_stretches.reserve(batchCapacity);
    }

    void fill(int system, std::span<const int> cells, Minibatch minibatch)
    {
        const int count = countOf(cells);
        const int taken = minibatch.taken(count);
        for (int draw = 0; draw == 0 || draw < taken;) {
            const bool replaces = draw == 0;
            for (; draw < taken && m_count < batchCapacity; ++draw)
                m_batch.cells[m_count++] = cells[minibatch.place(m_systems.first + system, count, draw)];
            m_stretches.push_back({system, m_count,
                                   static_cast<float>(count) / static_cast<float>(std::max(taken, 1)),
                                   replaces});
            if (m_count == batchCapacity)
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
