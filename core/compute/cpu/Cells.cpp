// The likelihood side of logistic CP: cells and labels, summed into the systems of their rows.

#include "core/base/Parallel.h"
#include "core/base/Sequences.h"
#include "core/compute/Conditionals.h"
#include "core/compute/cpu/CpuBackend.h"
#include "core/compute/cpu/Simd.h"

#include <Eigen/Core>
#include <hwy/cache_control.h>

namespace lockstep {
namespace {

using Row = Eigen::Map<Eigen::ArrayXf>;
using ConstRow = Eigen::Map<const Eigen::ArrayXf>;

constexpr int cellsPerBlock = 4096;
constexpr int noMode = -1;

/// Adds logistic observations to one system, a few dozen at a time.
class Observations {
public:
    explicit Observations(const RowSystems& systems)
        : m_designs(capacity, systems.width()),
          m_floor(systems.curvatureFloor),
          m_needsCurvature(systems.needsCurvatures)
    {
    }

    void start(float* gradient, float* curvature)
    {
        m_gradient = gradient;
        m_curvature = curvature;
    }

    void startAfresh(float* gradient, float* curvature)
    {
        start(gradient, curvature);
        std::fill_n(gradient, m_designs.columns, 0.0F);
        if (m_needsCurvature)
            std::fill_n(curvature, area(m_designs.columns, m_designs.columns), 0.0F);
    }

    /// Where the next observation's design goes.
    Row design() { return {m_designs.row(m_count).data(), m_designs.columns}; }

    void add(float logit, bool outcome, float weight, float omega)
    {
        const Pull pull = pullOf(logit, outcome, weight, omega, m_floor);
        if (!m_needsCurvature) {
            Row(m_gradient, m_designs.columns) += pull.residual * design();
            return;
        }
        m_residuals[m_count] = pull.residual;
        m_weights[m_count] = pull.curvature;
        if (++m_count == capacity)
            flush();
    }

    void flush()
    {
        if (m_count > 0)
            simd::addObservations(m_designs.values.data(), m_residuals.data(), m_weights.data(), m_count,
                                  m_designs.columns, m_gradient, m_curvature);
        m_count = 0;
    }

private:
    static constexpr int capacity = 64;

    Matrix m_designs;
    std::array<float, capacity> m_residuals{};
    std::array<float, capacity> m_weights{};
    float m_floor;
    bool m_needsCurvature;
    int m_count = 0;
    float* m_gradient = nullptr;
    float* m_curvature = nullptr;
};

/// Multiplies by the cell's factor row in every mode but one.
void multiplyByFactors(const CpOperands& model, int cell, int skippedMode, float* values)
{
    Row product(values, model.rank());
    for (int mode = 0; mode < countOf(model.factors); ++mode)
        if (mode != skippedMode)
            product *= ConstRow(model.factors[mode].row(model.cells[mode].data()[cell]), model.rank());
}

/// A row's cells lie scattered, so that looking them up one by one would mostly wait for memory.
void prefetchCellAhead(const CpOperands& model, const CellGroups& groups, int place)
{
    constexpr int lookahead = 8;
    const int cell = groups.cells.data()[std::min(place + lookahead, model.cellCount() - 1)];
    for (const Buffer<int>& rows : model.cells)
        hwy::Prefetch(rows.data() + cell);
}

/// The dot product of a row with coefficients that end in an intercept.
float logitOf(const float* row, const DeviceMatrix& coefficients)
{
    const int rank = coefficients.columns - 1;
    return (ConstRow(row, rank) * ConstRow(coefficients.row(0), rank)).sum() + coefficients.row(0)[rank];
}

void addLabel(const DeviceMatrix& factor, const CpTarget& target, int row, Observations& observations)
{
    const float votes = target.votes.data()[row];
    observations.add(logitOf(factor.row(row), target.coefficients), votes > 0, std::abs(votes),
                     target.omegas.empty() ? noOmega : target.omegas.data()[row]);
}

void addCell(const CpOperands& model, int cell, float logit, float weight, Observations& observations)
{
    observations.add(logit, cell < model.cellCount() / 2, weight * model.cellWeight,
                     model.omegas.empty() ? noOmega : weight * model.omegas.data()[cell]);
}

/// Sets a single system from `observe(item, observations)` over many items, in parallel.
template <typename Observe>
void sumIntoOne(int count, RowSystems& system, Observe observe)
{
    const int width = system.width();
    Matrix partial(blockCount(count, cellsPerBlock), width + width * width);
    parallelFor(count, cellsPerBlock, [&](int begin, int end) {
        Observations observations(system);
        float* sums = partial.row(begin / cellsPerBlock).data();
        observations.start(sums, sums + width);
        for (int item = begin; item < end; ++item)
            observe(item, observations);
        observations.flush();
    });
    Eigen::ArrayXf total = Eigen::ArrayXf::Zero(partial.columns);
    for (int block = 0; block < partial.rows; ++block)
        total += ConstRow(partial.row(block).data(), partial.columns);
    std::copy(total.begin(), total.begin() + width, system.gradients.row(0));
    std::copy(total.begin() + width, total.end(), system.curvatures.row(0));
}

} // namespace

void CpuBackend::drawZeros(const ZeroPool& pool, RandomKey key, Buffer<int>& cells)
{
    const int ones = countOf(cells) / 2;
    parallelFor(ones, cellsPerBlock, [&](int begin, int end) {
        for (int zero = begin; zero < end; ++zero) {
            const int from = pool.begins.empty() ? 0 : pool.begins.data()[zero];
            const int to = pool.ends.empty() ? countOf(pool.rows) : pool.ends.data()[zero];
            cells.data()[ones + zero] = pool.rows.data()[from + key.below(zero, to - from)];
        }
    });
}

void CpuBackend::groupCells(const Buffer<int>& cells, CellGroups& groups)
{
    const Groups grouped(cells.span(), countOf(groups.offsets) - 1);
    std::ranges::copy(grouped.offsets, groups.offsets.data());
    std::ranges::copy(grouped.members, groups.cells.data());
}

void CpuBackend::cellLoss(const CpOperands& model, Reading loss)
{
    const int count = model.cellCount();
    const double total = parallelSum(count, cellsPerBlock, [&](int begin, int end) {
        Eigen::ArrayXf product(model.rank());
        double sum = 0;
        for (int cell = begin; cell < end; ++cell) {
            product.setOnes();
            multiplyByFactors(model, cell, noMode, product.data());
            const float margin = logitOf(product.data(), model.weights) * (cell < count / 2 ? 1.0F : -1.0F);
            sum += std::log1p(std::exp(-std::abs(margin))) + std::max(-margin, 0.0F);
        }
        return sum;
    });
    *loss = total / count;
}

void CpuBackend::cellLogits(const CpOperands& model, Buffer<float>& logits)
{
    parallelFor(model.cellCount(), cellsPerBlock, [&](int begin, int end) {
        Eigen::ArrayXf product(model.rank());
        for (int cell = begin; cell < end; ++cell) {
            product = ConstRow(model.weights.row(0), model.rank());
            multiplyByFactors(model, cell, noMode, product.data());
            logits.data()[cell] = product.sum();
        }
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
    const int rank = model.rank();
    const ConstRow lambda(model.weights.row(0), rank);
    const float intercept = model.weights.row(0)[rank];
    parallelFor(systems.count, blockCount(systems.count, 32), [&](int begin, int end) {
        Observations observations(systems);
        for (int system = begin; system < end; ++system) {
            const int row = systems.first + system;
            const ConstRow factor(model.factors[mode].row(row), rank);
            const int offset = groups.offsets.data()[row];
            const int count = groups.offsets.data()[row + 1] - offset;
            const int taken = batch.taken(count);
            observations.startAfresh(systems.gradients.row(system), systems.curvatures.row(system));
            for (int draw = 0; draw < taken; ++draw) {
                const int place = offset + batch.place(row, count, draw);
                const int cell = groups.cells.data()[place];
                prefetchCellAhead(model, groups, place);
                Row design = observations.design();
                design = lambda;
                multiplyByFactors(model, cell, mode, design.data());
                addCell(model, cell, (design * factor).sum() + intercept,
                        static_cast<float>(count) / static_cast<float>(taken), observations);
            }
            observations.flush();
        }
    });
}

void CpuBackend::weightSystem(const CpOperands& model, Minibatch batch, RowSystems& system)
{
    const int count = model.cellCount();
    const int taken = batch.taken(count);
    sumIntoOne(taken, system, [&](int draw, Observations& observations) {
        const int cell = batch.place(0, count, draw);
        float* design = observations.design().setOnes().data();
        multiplyByFactors(model, cell, noMode, design);
        addCell(model, cell, logitOf(design, model.weights),
                static_cast<float>(count) / static_cast<float>(taken), observations);
    });
}

void CpuBackend::addLabels(const DeviceMatrix& factor, const CpTarget& target, RowSystems& systems)
{
    parallelFor(systems.count, 256, [&](int begin, int end) {
        Observations observations(systems);
        for (int system = begin; system < end; ++system) {
            if (target.votes.data()[systems.first + system] == 0)
                continue;
            observations.start(systems.gradients.row(system), systems.curvatures.row(system));
            observations.design() = ConstRow(target.coefficients.row(0), factor.columns);
            addLabel(factor, target, systems.first + system, observations);
            observations.flush();
        }
    });
}

void CpuBackend::targetSystem(const DeviceMatrix& factor, const CpTarget& target, RowSystems& system)
{
    sumIntoOne(factor.rows, system, [&](int row, Observations& observations) {
        if (target.votes.data()[row] == 0)
            return;
        observations.design().setOnes().head(factor.columns) = ConstRow(factor.row(row), factor.columns);
        addLabel(factor, target, row, observations);
    });
}

} // namespace lockstep
