#pragma once

// These baselines see only a row of numbers per node, and a higher score is more unusual:
//
// - An isolation forest (Liu, Ting and Zhou 2008) scores 2^(−E[h] / c), where h is the number of random cuts
//   that isolate the row, and c is the mean of that in a sample of this size.
// - A one-class SVM (Schölkopf et al. 2001) scores ρ − Σ αᵢ exp(−γ ‖x − sᵢ‖²), over its support vectors sᵢ.
// - PCA scores ‖x − μ‖² − ‖Vᵀ(x − μ)‖², which is what the leading components V leave unexplained.
//
// Each is fitted to some rows, and gives a function that scores all of them. The function refers to the
// points, which must outlive it. Both steps may throw Stopped, and neither depends on the number of threads.

#include "core/base/Matrix.h"
#include "core/base/Parallel.h"
#include "core/base/Progress.h"
#include "core/base/Random.h"

#include <algorithm>
#include <limits>

namespace lockstep {

struct FittedDetector {
    std::function<std::vector<float>()> score;
    std::int64_t parameters = 0; ///< how many numbers the fit keeps
};

struct ForestOptions {
    int trees = 100;
    int sample = 256;
};

/// Liu, Ting and Zhou, "Isolation forest", 2008.
FittedDetector fitIsolationForest(const Matrix& points, std::span<const int> training,
                                  const ForestOptions& options, RandomKey key, const Progress& progress);

struct SvmOptions {
    double nu = 0.1;
    double gamma = 0;      ///< of the Gaussian kernel; 0 is one over the columns times the entries' variance
    int mostRows = 10'000; ///< of more training rows, it fits a sample
};

/// Schölkopf et al., "Estimating the support of a high-dimensional distribution", 2001. The score is minus
/// the decision value, so it is positive outside the boundary. A stop waits for LIBSVM's solver to finish.
FittedDetector fitOneClassSvm(const Matrix& points, std::span<const int> training, const SvmOptions& options,
                              RandomKey key, const Progress& progress);

/// The squared error of rebuilding each row from the leading principal components: so many, but fewer than
/// the columns and the training rows.
FittedDetector fitPca(const Matrix& points, std::span<const int> training, int components, RandomKey key,
                      const Progress& progress);

/// `scoreOf(point)` for every row, in parallel and with checks for a stop. A score too large for a float
/// becomes the largest one.
template <typename Score>
std::vector<float> scoreRows(const Matrix& points, const Progress& progress, Score scoreOf)
{
    constexpr int rowsPerCheck = 512;
    constexpr double largest = std::numeric_limits<float>::max();
    std::vector<float> scores(points.rows);
    for (int first = 0; first < points.rows; first += rowsPerCheck) {
        progress.checkpoint("Scoring", static_cast<double>(first) / points.rows);
        parallelFor(std::min(rowsPerCheck, points.rows - first), 16, [&](int begin, int end) {
            for (int row = first + begin; row < first + end; ++row)
                scores[row] = static_cast<float>(std::min<double>(scoreOf(points.row(row)), largest));
        });
    }
    return scores;
}

} // namespace lockstep
