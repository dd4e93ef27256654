#pragma once

// This file lets logistic CP (see LogisticCp.h) choose its own rank, by shrinking the weights of later
// components more. The prior is a multiplicative Gamma process (after Bhattacharya and Dunson 2011).

#include "core/compute/Operands.h"

#include <span>
#include <vector>

namespace lockstep {

/// The prior that switches off unneeded components: λ_r ~ N(0, τ_r), τ_r = δ_1 ⋯ δ_r, δ_l ~ InvGamma(a_l, 1)
/// and a_l = a_1 + (l − 1)/R.
class RankPrior {
public:
    RankPrior(int rank, double firstShape);

    /// Sets each 1/δ_l in turn to its mean or a draw given the rest, under
    /// δ_l ~ InvGamma(a_l + (R − l + 1)/2, 1 + ½ Σ_{r ≥ l} λ_r² δ_l / τ_r).
    void update(std::span<const float> lambda, Draw draw = {});

    /// 1/τ_r for each component.
    std::vector<float> precisions() const;

private:
    double m_firstShape;
    std::vector<double> m_logDelta; ///< in logs, since their product can underflow
};

} // namespace lockstep
