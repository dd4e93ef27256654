#pragma once

#include "core/compute/Operands.h"
#include "gpu/kernels/Threads.cuh"

#include <stdexcept>

namespace lockstep::gpu {

inline constexpr int mostModes = CpOperands::mostModes;

/// The factors of some modes, with each cell's row in them, in a form that a kernel takes by value.
struct CpView {
    const float* factors[mostModes] = {};
    const int* cells[mostModes] = {};
    int modes = 0;
    int rank = 0;
    int ones = 0; ///< the cells below this are ones

    CpView() = default;
    explicit CpView(const CpOperands& model, int skippedMode = -1)
        : rank(model.rank()), ones(model.cellCount() / 2)
    {
        if (model.factors.size() > mostModes)
            throw std::logic_error("The GPU's kernels take tensors of up to eight modes.");
        for (int mode = 0; mode < std::ssize(model.factors); ++mode)
            if (mode != skippedMode) {
                factors[modes] = model.factors[mode].row(0);
                cells[modes++] = model.cells[mode].data();
            }
    }

    // The loops have a fixed length, so that they unroll and the arrays stay in registers.

    __device__ void findRows(int cell, int* rows) const
    {
        for (int mode = 0; mode < mostModes; ++mode)
            if (mode < modes)
                rows[mode] = cells[mode][cell];
    }

    __device__ float product(const int* rows, int component) const
    {
        float result = 1;
        for (int mode = 0; mode < mostModes; ++mode)
            if (mode < modes)
                result *= factors[mode][area(rows[mode], rank) + component];
        return result;
    }
};

} // namespace lockstep::gpu
