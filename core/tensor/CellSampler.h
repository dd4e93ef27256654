#pragma once

// The tensor of reviews holds only ones, and its zeros are too many to visit. So logistic CP (see
// LogisticCp.h) trains on the ones and on as many sampled zeros, which this file draws.

#include "core/compute/Backend.h"
#include "core/graph/ReviewTensor.h"

namespace lockstep {

enum class Zeros {
    /// A real review, its reviewer swapped for the writer of another within half a year. Popularity and
    /// seasons are then the same in ones and zeros, and the components are left to explain who met whom.
    Swapped,
    /// Any cell, but for products staying with their sellers.
    Uniform,
};

/// Pairs a tensor's ones with as many sampled zeros, and groups the cells by their row in each mode.
class CellSampler {
public:
    /// Fills `model.cells`, with zeros that are not drawn yet.
    CellSampler(Backend& backend, const ReviewTensor& tensor, Zeros zeros, CpOperands& model);

    void redrawZeros(RandomKey key, CpOperands& model);
    const CellGroups& groups(int mode) const { return m_modes[mode].groups; }

private:
    struct Mode {
        ZeroPool pool;     ///< empty where a zero keeps the row of its one
        int drawsLike = 0; ///< the mode whose random numbers it uses
        CellGroups groups;
    };

    Backend& m_backend;
    std::vector<Mode> m_modes;
};

} // namespace lockstep
