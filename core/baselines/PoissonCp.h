#pragma once

// The baselines `bptf` (Schein et al. 2015) and `bnbcp` (Hu et al. 2015) factorise the tensor of reviews as
// counts: a cell is Poisson with the mean Σ_r λ_r Π_k u_kr. Both are fitted by batch variational Bayes over
// the tensor's ones, and their factors are posterior means. Each epoch records `loss`, the negative log
// likelihood per review.

#include "core/base/Random.h"
#include "core/project/Run.h"
#include "core/tensor/CpFactors.h"

namespace lockstep {

struct PoissonOptions {
    int rank = 0;
    int epochs = 0;
    int patience = 0; ///< epochs without a clearly lower loss; 0 never stops early
    double shape = 0; ///< of each entry's Gamma or Dirichlet prior; a smaller one makes sparser factors
};

struct PoissonResult {
    TrainingSummary summary;
    CpFactors factors; ///< a cell's expected count is Σ_r λ_r Π_k u_kr
};

/// BPTF (Schein, Paisley, Blei and Wallach 2015): Gamma factors, with each mode's rate fitted to their mean.
PoissonResult trainBptf(const ReviewTensor& tensor, const PoissonOptions& options, RandomKey key,
                        const EpochObserver& observer);

/// BNBCP (Hu, Rai, Chen, Harding and Carin 2015): Dirichlet columns, and beta–negative-binomial weights.
PoissonResult trainBnbcp(const ReviewTensor& tensor, const PoissonOptions& options, RandomKey key,
                         const EpochObserver& observer);

} // namespace lockstep
