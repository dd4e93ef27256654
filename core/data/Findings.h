#pragma once

#include "core/data/Bursts.h"
#include "core/data/Ring.h"

namespace lockstep {

/// What the labels of one kind taught.
struct Lesson {
    static constexpr int leadsPerEntity = 3;

    double auc = 0;      ///< of the learnt scores, each made without its own label
    double plainAuc = 0; ///< of the unsupervised scores, on the same labels
    /// If it did better, and so ranks: for each entity, the signals that moved its score most, or −1.
    std::vector<int> leads;
    std::vector<float> leadPulls; ///< on the log odds; an entity's all have one sign
    /// The share of its kind with less of the signal, or minus the share with more if that is larger; 0 for a
    /// signal that has no order.
    std::vector<float> leadRanks;
    std::vector<std::string> signalWords;

    bool isUsed() const { return !leads.empty(); }
    bool operator==(const Lesson&) const = default;
};

/// The entities of one kind, scored, with the signals behind each score. A signal that was not used is empty.
struct Ranking {
    /// Unsupervised scores from here up to 100 come from a ring; the other signals stay below.
    static constexpr float ringScore = 50;

    std::vector<float> score; ///< under a lesson that is used, the chance of being abusive, in percent
    std::optional<Lesson> lesson;
    std::vector<float> unusualness;        ///< share of its kind that lies nearer the sphere's centre
    std::vector<int> oddFeature;           ///< the behaviour in which it stands out most, or −1
    std::vector<std::string> featureWords; ///< what standing out in each behaviour means

    bool operator==(const Ranking&) const = default;
};

/// What an analysis concluded.
struct Findings {
    std::vector<Ring> rings;     ///< strongest first
    std::vector<Ring> explained; ///< innocent patterns, which count for nothing
    PerKind<Ranking> rankings;
    std::vector<Burst> bursts; ///< each seller's strongest, in the order of the sellers; not all have one
    std::vector<int> runs;     ///< the ids of the runs behind them
    bool complete = false;     ///< false while the analysis runs, if it was stopped, and after new labels

    bool operator==(const Findings&) const = default;
};

} // namespace lockstep
