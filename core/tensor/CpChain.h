#pragma once

// This file does one epoch of logistic CP (see LogisticCp.h). With the other parameters fixed, each block is
// a logistic regression, which it steps as CpOptions.h describes. EM and Gibbs make those regressions
// Gaussian with Pólya-Gamma variables (Polson, Scott and Windle 2013).

#include "core/tensor/CpOptions.h"
#include "core/tensor/CpTargets.h"
#include "core/tensor/RankPrior.h"

#include <map>

namespace lockstep {

/// The state of a logistic CP model on a back end, and the epoch that takes it to the next.
class CpChain {
public:
    /// Throws if the back end has too little memory.
    CpChain(Backend& backend, const ReviewTensor& tensor, std::span<const Target> targets,
            const CpFactors& start, const CpOptions& options, RandomKey key);

    /// Steps each block in turn: every factor's rows, the weights, each target. Epochs count from 1. A stop
    /// leaves the rest of them as they are.
    void step(int epoch);
    /// The loss, then each target's AUCs: of its logits, or of its entry in `scores` if there are any.
    EpochRecord measure(std::span<const std::span<const float>> scores = {});

    CpFactors factors();
    std::span<DeviceTarget> targets() { return m_targets; }

    void keep();
    void restore();

private:
    bool isGibbs() const { return m_options.inference == Inference::Gibbs; }
    Draw drawFor(std::string_view purpose) const { return {isGibbs(), m_epochKey.fork(purpose)}; }
    Bounds boundsUpTo(float ceiling) const;
    Minibatch batchFor(const std::string& block) const;
    std::vector<DeviceMatrix*> parameters();

    void augment();
    void stepFactor(int mode);
    /// Steps a row that ends in an intercept, given its likelihood in m_system.
    void stepRow(const std::string& block, DeviceMatrix& row, const Buffer<float>& precisions, Bounds bounds);
    void rememberLikelihood(const std::string& block, const DeviceMatrix& rows, RowSystems& systems);
    void move(const std::string& block, const RowSystems& systems, Bounds bounds, DeviceMatrix& rows);

    Backend& m_backend;
    CpOptions m_options;
    int m_rank;
    RandomKey m_key;
    RandomKey m_epochKey;
    int m_epoch = 0;
    CpOperands m_model;
    CellSampler m_sampler;
    RankPrior m_rankPrior;
    RowSystems m_rowSystems;
    RowSystems m_system;
    std::map<std::string, RowStatistics> m_statistics; ///< EM's, by block
    Buffer<float> m_cellWeights;
    Buffer<float> m_weightPrecisions;
    Buffer<float> m_targetPrecisions;
    EpochMetrics m_readings;
    Reading m_loss;
    std::vector<DeviceTarget> m_targets;
    std::vector<DeviceMatrix> m_kept;
};

} // namespace lockstep
