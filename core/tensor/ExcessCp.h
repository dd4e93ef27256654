#pragma once

// By default, the model `cp` explains only what a log has in excess of chance. It is a Poisson CP
// decomposition of the tensor of reviewers and slots (SlotTensor.h), with a fixed offset:
//
//     the rate of account a in slot s = chance(a, s) + Σ_r u_ar v_sr.
//
// So no component is spent on popularity or on seasons. From a random start, components still find no ring,
// since a ring is a tiny part of the tensor. They are born one at a time instead, on the slot with the
// largest residual, and kept if they gain more than their rows cost.
//
// Labels enter twice. Each target has a component of its own, which starts on the abusive and may not touch
// the honest. It finds the buyers that share only a thin pool of accounts with known ones. And, as in
// Yelundur and Mishra (2018), each target is a logistic regression on an entity's part in the components. The
// method is Lockstep's own.

#include "core/tensor/LogisticCp.h"
#include "core/tensor/SlotTensor.h"

namespace lockstep {

struct ExcessOptions {
    int rank = 0; ///< the most components that are born
    int epochs = 0;
    int patience = 0;
};

/// Its factors are those of the ReviewTensor: for each row, the root of the visits that a component explains,
/// over the most in any row. Its weights are the components' gains in nats. A seller scores only by praise.
/// Each epoch records `loss`, and the AUCs of each target. Throws Stopped until the components are born.
CpResult trainExcessCp(const SlotTensor& slots, const ReviewTensor& tensor, const ReviewLog& log,
                       const Labels& labels, const ExcessOptions& options, const EpochObserver& observer,
                       const Progress& progress);

} // namespace lockstep
