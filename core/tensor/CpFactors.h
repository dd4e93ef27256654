#pragma once

// A CP model writes a tensor as a sum of components, Σ_r λ_r Π_k u_kr, with a factor u_k for each mode. This
// file holds those parameters, and reads scores and proposed rings off them for all the tensor models.

#include "core/base/Matrix.h"
#include "core/graph/ReviewTensor.h"
#include "core/project/Ring.h"

namespace lockstep {

enum class FactorRange {
    /// Entries lie between 0 and 1, and weights between 0 and CpOptions::largestWeight. A component is then a
    /// block of cells, and an entry says how far its row belongs to that block. The ceilings fix the scale:
    /// without them, entries shrink and weights grow until the prior on the entries no longer bites.
    Memberships,
    Signed,
};

/// The parameters of a logistic CP model, in host memory.
struct CpFactors {
    std::vector<Matrix> modes; ///< a row per index of the mode, a column per component
    Matrix weights;            ///< one row: λ_1 … λ_R, then the intercept

    int rank() const { return weights.columns - 1; }
};

/// Each component's weight |λ_r| Π ‖u_r‖, since λ alone has no fixed scale.
std::vector<double> componentWeights(const CpFactors& factors);
/// A lighter component counts as switched off: it adds less than this to any cell.
inline constexpr double leastLiveWeight = 1;

/// What each component adds to a typical one of its own cells.
std::vector<double> componentDensities(const CpFactors& factors);

/// For each component, the rows with at least half of its largest loading, largest first. None if all are 0.
std::vector<std::vector<int>> leadingRows(const Matrix& factor);

/// The leading reviewers of each live component, heaviest component first.
std::vector<Proposal> proposeFromComponents(const CpFactors& factors, std::span<const double> weights);

/// How every unsupervised tensor model scores the rows of a mode: over the components, the most of density ×
/// the row's share of the largest loading.
std::vector<float> componentScores(const Matrix& factor, std::span<const double> densities);

} // namespace lockstep
