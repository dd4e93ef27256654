#pragma once

// These classes let the CPU back end go through logistic CP's tensor cells in batches, and add up their
// gradients and curvatures. Only this folder's sources include them.

#include "core/base/Parallel.h"
#include "core/base/Sequences.h"
#include "core/compute/Conditionals.h"
#include "core/compute/Operands.h"
#include "core/compute/cpu/simd/CpLoops.h"

#include <hwy/aligned_allocator.h>

namespace lockstep {

inline constexpr int cellsPerBlock = 4096;
inline constexpr int batchCapacity = 128;
inline constexpr int noMode = -1;

/// Room for the designs of some observations, which are then added to a system together.
class Observations {
public:
    explicit Observations(int width)
        : m_width(width),
          m_stride(blockCount(width, simd::designStep) * simd::designStep),
          m_designs(area(batchCapacity, m_stride))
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
    std::array<simd::Observation, batchCapacity> m_waiting;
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
        for (int place = 0; mode == noMode && place < batchCapacity; ++place)
            observations.design(place)[model.rank()] = 1;
    }

    /// Makes the designs and logits of the first so many of `cells`.
    void lookUp(int count)
    {
        static constexpr std::array<int, batchCapacity> firstRows{};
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

    std::array<int, batchCapacity> cells{};
    std::array<float, batchCapacity> logits{}; ///< less the intercept
    Observations observations;

private:
    const CpOperands& m_model;
    int m_mode;
    std::vector<float> m_ones;
    std::array<std::array<int, batchCapacity>, CpOperands::mostModes> m_rows{};
    std::array<bool, batchCapacity> m_areLive{};
};

/// Calls `visit(batch, count)` on batches of the cells `cellAt(begin)` to `cellAt(end − 1)`.
template <typename CellAt, typename Visit>
void forBatches(const CpOperands& model, int begin, int end, CellAt cellAt, Visit visit)
{
    CellBatch batch(model, noMode);
    for (int first = begin; first < end; first += batchCapacity) {
        const int count = std::min(batchCapacity, end - first);
        for (int place = 0; place < count; ++place)
            batch.cells[place] = cellAt(first + place);
        batch.lookUp(count);
        visit(batch, count);
    }
}

} // namespace lockstep
