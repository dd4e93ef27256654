#pragma once

// The model `boosted` learns from labels with gradient-boosted trees under a logistic loss (XGBoost; Chen and
// Guestrin 2016). Each tree corrects those before it, and a row's log odds are the sum of its leaves.

#include "core/base/Matrix.h"
#include "core/base/Random.h"
#include "core/graph/Labels.h"

#include <memory>

namespace lockstep {

struct BoostingOptions {
    int depth = 0;
    float learningRate = 0;
    std::vector<bool> rising; ///< for each column, whether more of it may only raise a score
};

/// Gradient-boosted trees (XGBoost) in which no label scores itself. Each row belongs to one of five folds by
/// its id alone, and each fold's trees learn from the labels of the other four. A row whose label is learnt
/// from is scored by its own fold, and any other by the mean of all five. Throws Error.
class CrossFittedTrees {
public:
    static constexpr int foldCount = 5;

    /// A row of features per id. It learns from `taught`, and can also score the `watched` rows after each
    /// round. It refers to the features, which must outlive it.
    CrossFittedTrees(const Matrix& features, std::span<const std::string> ids, std::span<const Label> taught,
                     std::span<const Label> watched, const BoostingOptions& options, RandomKey key);
    ~CrossFittedTrees();
    CrossFittedTrees(const CrossFittedTrees&) = delete;
    CrossFittedTrees& operator=(const CrossFittedTrees&) = delete;

    /// Adds a tree to each fold.
    void grow();

    /// Each row's log odds of being abusive.
    std::vector<float> logits() const;
    /// The same for the watched rows, and 0 for the others. It takes next to no time.
    std::vector<float> watchedLogits() const;
    /// For each row, what each column adds to its logit under its own fold's trees.
    Matrix contributions() const;

private:
    struct Fold;

    template <typename Predict>
    std::vector<float> combine(std::span<const int> rows, Predict predictRows) const;

    const Matrix& m_features;
    std::vector<int> m_foldOf;
    std::vector<bool> m_isTaught;
    std::vector<int> m_watched;
    std::vector<Fold> m_folds;
    int m_rounds = 0;
};

} // namespace lockstep
