#pragma once

// This file has the settings of logistic CP (see LogisticCp.h), and its four methods of inference.

#include "core/tensor/CellSampler.h"
#include "core/tensor/CpFactors.h"

#include <stop_token>

namespace lockstep {

/// Each block of parameters (a factor's row, the weights, a target's coefficients) is a ridge logistic
/// regression with gradient g. An inference is a way to step it.
enum class Inference {
    Natural, ///< θ += η F⁻¹g, with the block's own Fisher information F
    Sgd,     ///< θ += η g
    Em,      ///< the maximum under running means of the Pólya-Gamma statistics
    Gibbs,   ///< a draw, given drawn Pólya-Gamma variables; on all cells, and on one set of zeros
};

struct CpOptions {
    static constexpr float factorShape = 1;
    /// The most that a block of memberships adds to a logit: odds of 22,000 to 1.
    static constexpr float largestWeight = 10;

    Inference inference = Inference::Natural;
    int epochs = 0;
    int patience = 0;       ///< epochs without a new lowest loss; 0 never stops early, and nor does Gibbs
    float stepSize = 0;     ///< η of a natural step
    float learningRate = 0; ///< η of a gradient step
    float forgetting = 0;   ///< epoch t weighs t to the minus this in EM's running means
    float burnIn = 0;       ///< the share of Gibbs's epochs whose draws are discarded
    int batch = 0;          ///< the most cells that one row's update looks at
    Zeros zeros = Zeros::Swapped;
    FactorRange range = FactorRange::Memberships;
    /// Each factor entry is N(0, μ) with μ ~ InvGamma(factorShape, factorScale). A small scale makes every
    /// row pay for joining a component, which keeps the components on dense blocks and off broad tastes.
    float factorScale = 0;
    float curvatureFloor = 0;
    int cellWeight = 1;    ///< how many observations a cell counts as
    float labelWeight = 0; ///< how many observations the average label counts as
    double rankShape = 0;  ///< a_1 of the RankPrior
    std::stop_token stop;  ///< ends the run within an epoch
};

} // namespace lockstep
