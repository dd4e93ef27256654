#pragma once

// The baseline `m-zoom` finds dense blocks in the tensor of reviews by greedy peeling (Shin, Hooi and
// Faloutsos 2016). Density lists the three measures that it can maximise.

#include "core/base/Progress.h"
#include "core/tensor/CpFactors.h"

namespace lockstep {

/// How dense a block is that has M of a tensor's M₀ ones, a volume V of its V₀, and K modes.
enum class Density {
    Arithmetic,     ///< M over the mean side
    Geometric,      ///< M / V^(1/K)
    Suspiciousness, ///< M (ln(M/M₀) − 1) + M₀ V/V₀ − M ln(V/V₀), negated if it is sparser than the tensor
};

/// M-Zoom (Shin, Hooi and Faloutsos 2016): peels off the slice whose loss leaves the densest block, keeps the
/// best block seen, removes its ones and starts again. Returns up to `count` blocks as components: a weight
/// is a density, and a loading is the slice's ones over those of the block's fullest slice. Throws Stopped.
CpFactors findDenseBlocks(const ReviewTensor& tensor, Density density, int count, const Progress& progress);

} // namespace lockstep
