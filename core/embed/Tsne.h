#pragma once

// t-SNE (van der Maaten and Hinton 2008) draws points of many dimensions on a plane, so that neighbours stay
// neighbours. It minimises KL(P‖Q), where P holds Gaussian affinities between the points, and Q_ij is
// proportional to 1 / (1 + ‖y_i − y_j‖²) on the map. The back ends approximate the repulsion by Barnes–Hut
// (van der Maaten 2014).

#include "core/base/Progress.h"
#include "core/compute/Backend.h"

namespace lockstep {

struct TsneOptions {
    double perplexity = 30;
    int exaggeratedSteps = 150;
    int steps = 350;
    int mostFitted = 10'000;       ///< at least 2
    const Matrix* start = nullptr; ///< an earlier map of the same points, to go on from
};

struct TsneMap {
    Matrix positions; ///< two columns
    int fitted = 0;
};

/// A t-SNE map of the rows of `points`, started from their principal components. Of more than `mostFitted`
/// points it fits a sample that begins with the `wanted` ones, and places the rest by their nearest among up
/// to 20,000 of those. Throws Stopped.
TsneMap tsne(Backend& backend, const Matrix& points, std::span<const int> wanted, const TsneOptions& options,
             RandomKey key, const Progress& progress);

/// P = (p_j|i + p_i|j) / 2N over each point's 3 × perplexity nearest. Throws Stopped.
SparseMatrix affinitiesOf(Backend& backend, const Matrix& points, double perplexity,
                          const Progress& progress);

/// The points' two leading principal directions, as rows, by power iteration.
Matrix leadingDirections(const Matrix& points, RandomKey key);

/// The Gaussian weights, summing to 1, whose perplexity is the given one for neighbours
/// at these squared distances.
std::vector<float> neighbourWeights(std::span<const float> squared, double perplexity);

} // namespace lockstep
