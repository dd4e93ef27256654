#pragma once

// These classes summarise the draws of logistic CP's Gibbs sampler as posterior means and credible intervals.

#include <span>
#include <vector>

namespace lockstep {

/// The mean of a chain's draws of some numbers.
class RunningMean {
public:
    void add(std::span<const float> draw);
    const std::vector<float>& value() const { return m_mean; }

private:
    std::vector<float> m_mean;
    int m_count = 0;
};

/// The mean and a credible interval for each of some scores. The intervals come from an even selection of at
/// most `mostKept` draws, however long the chain.
class ScorePosterior {
public:
    static constexpr int mostKept = 128;
    static constexpr int fewestForInterval = 10;
    /// Of the posterior, inside an interval.
    static constexpr double credibility = 0.9;

    struct Interval {
        std::vector<float> low;
        std::vector<float> high;
    };

    void add(std::vector<float> draw);
    const std::vector<float>& mean() const { return m_mean.value(); }
    bool hasInterval() const { return m_seen >= fewestForInterval; }
    Interval interval() const;

private:
    RunningMean m_mean;
    std::vector<std::vector<float>> m_kept;
    int m_seen = 0;
    int m_stride = 1;
};

} // namespace lockstep
