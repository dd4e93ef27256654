#pragma once

// Labels enter logistic CP (see LogisticCp.h) through targets. A target is a logistic regression on the
// factor row u of a seller or a reviewer, P(abusive) = σ(β·u + β₀), which is trained with the factors.

#include "core/compute/EpochMetrics.h"
#include "core/graph/Labels.h"
#include "core/project/Run.h"

namespace lockstep {

/// One logistic target of semi-supervised CP on a back end: its labels, its coefficients and its AUCs.
class DeviceTarget {
public:
    static constexpr int readingCount = 3;

    /// The average label counts as `labelWeight` cells, and the two classes weigh the same in all, however
    /// rare abuse is. With `wholeVotes`, each label's weight is rounded, to at least 1.
    DeviceTarget(Backend& backend, EpochMetrics& readings, const Target& target, const DeviceMatrix& factor,
                 float labelWeight, bool wholeVotes);

    Kind kind() const { return m_kind; }
    const std::string& suffix() const { return m_suffix; }
    std::string name() const { return keyOf(m_kind) + m_suffix; }
    const DeviceMatrix& factor() const { return m_factor; }
    CpTarget& operands() { return m_operands; }

    /// Sets the labels' Pólya-Gamma variables, given the parameters as they are.
    void augment(Draw draw);
    /// Each row's logit. Left out, the intercept cannot round small ones into ties.
    std::vector<float> scores(bool withIntercept);

    /// Starts to measure the AUCs of the logits, or of these scores if there are any.
    void measure(std::span<const float> scores = {});
    /// Adds them, once the readings are fetched.
    void addTo(EpochRecord& record, const EpochMetrics& readings) const;

private:
    struct LabelledRows {
        std::string metric;
        Buffer<int> abusive;
        Buffer<int> honest;
        Reading auc = nullptr;
    };

    void computeLogits();

    Backend& m_backend;
    Kind m_kind;
    std::string m_suffix;
    const DeviceMatrix& m_factor;
    CpTarget m_operands;
    std::vector<LabelledRows> m_measured;
    DeviceMatrix m_slopes; ///< the coefficients as a column, less the intercept
    DeviceMatrix m_logits;
};

} // namespace lockstep
