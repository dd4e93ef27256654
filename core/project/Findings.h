#pragma once

// This file defines the results of an analysis: the rings, the explained patterns, and the scores of the
// sellers and the reviewers.

#include "core/log/Bursts.h"
#include "core/project/ChanceTail.h"
#include "core/project/Ring.h"

#include <cmath>

namespace lockstep {

/// How well a ranker learnt from the labels of one kind, and what led it to each score.
struct RankerQuality {
    static constexpr int leadsPerEntity = 3;

    double auc = 0;      ///< of the learnt scores, each made without its own label
    double plainAuc = 0; ///< of the unsupervised scores, on the same labels
    /// If it did better, and so ranks: for each entity, the signals that moved its score most, or −1.
    std::vector<int> leads;
    std::vector<float> leadPulls; ///< on the log odds; an entity's all have one sign
    /// The share of its kind with less of the signal, or minus the share with more if that is larger; 0 for a
    /// signal that has no order.
    std::vector<float> leadRanks;
    /// A signal's key is a word such as "sphere-distance", or a measure's name after whose it is: "own/", its
    /// "partners/" of the other kind, or its "peers/" that share those.
    std::vector<std::string> signalKeys;

    bool isUsed() const { return !leads.empty(); }
    bool operator==(const RankerQuality&) const = default;
};

/// What the verdicts taught about one kind. Empty if there were none.
struct Feedback {
    static constexpr int ownVerdict = 0; ///< the first cause

    std::vector<float> shifts;          ///< to the log odds of each score
    std::vector<int> causes;            ///< for each entity, the cause of the largest part of its shift
    std::vector<std::string> causeKeys; ///< kinds of verdict, and then the signals

    /// The log odds of a score from 0 to 100, which are finite at both ends.
    static float logOdds(float score) { return std::log((score + 0.5F) / (100.5F - score)); }
    static float shifted(float score, float shift) { return 100 / (1 + std::exp(-logOdds(score) - shift)); }
    static float unshifted(float score, float shift)
    {
        return 101 / (1 + std::exp(shift) * (100 - score) / score) - 0.5F;
    }
    bool operator==(const Feedback&) const = default;
};

/// The entities of one kind, scored, with the signals behind each score. A signal that was not used is empty.
struct Ranking {
    /// Unsupervised scores from here up to 100 come from a ring; the other signals stay below.
    static constexpr float ringScore = 50;
    static constexpr double highestRinglessScore = 40;

    std::vector<float> score; ///< under a ranker that is used, the chance of being abusive, in percent
    std::vector<float> ringlessScore; ///< what each would score without labels if it were in no ring
    std::optional<RankerQuality> ranker;
    Feedback feedback;                     ///< not part of the scores until the findings are corrected
    std::vector<float> unusualness;        ///< share of its kind that lies nearer the sphere's centre
    std::vector<int> oddFeature;           ///< the behaviour in which it stands out most, or −1
    std::vector<std::string> featureNames; ///< the behaviours that `oddFeature` counts

    bool operator==(const Ranking&) const = default;
};

/// Where a seller most looks as if it had hired from an open pool of reviewers. See
/// evidence/market/OpenMarket.h.
struct MarketSign {
    int seller = 0;
    int product = 0;
    int firstDay = 0;
    int lastDay = 0;
    int reviews = 0;     ///< its favourable ones in those days
    int linked = 0;      ///< those of them whose accounts also praised other likely buyers
    double expected = 0; ///< so many by chance
    double evidence = 0; ///< in nats; negative where it speaks against hiring

    bool operator==(const MarketSign&) const = default;
};

/// Accounts that are in a ring, or were judged abusive, and have gone on to praise a seller that is not
/// flagged.
struct Return {
    int seller = 0;
    std::vector<int> reviews;
    int judged = 0;      ///< accounts with a verdict of their own or of their ring
    double expected = 0; ///< accounts by chance
    double evidence = 0; ///< in nats, after the cost of naming the seller

    bool operator==(const Return&) const = default;
};

/// What an analysis concluded. A Workbench corrects it by the analysts' decisions.
struct Findings {
    std::vector<Ring> rings;     ///< strongest first
    std::vector<Ring> explained; ///< innocent patterns, which count for nothing
    PerKind<Ranking> rankings;
    std::vector<Burst> bursts; ///< each seller's strongest, in the order of the sellers; not all have one
    std::vector<int> runs;     ///< the ids of the runs behind them
    bool complete = false;     ///< false while the analysis runs, if it was stopped, and after new labels
    std::vector<RingOutline> lapsed; ///< groups of earlier analyses, whose ids wait for their return
    int decisionsLearnt = 0;         ///< the journal's size when the feedback was learnt
    std::optional<ChanceTail> tail;  ///< none in findings of project format 1, whose chance knew no tastes

    std::vector<MarketSign> market; ///< in the order of the sellers; one with hardly any praise has none
    std::vector<Return> returns;    ///< in the same order. They follow from the decisions, and are not stored

    bool operator==(const Findings&) const = default;
};

/// The entry on a seller in a list that is in the order of the sellers, or null.
template <typename Entry>
const Entry* entryOn(int seller, const std::vector<Entry>& entries)
{
    const auto found = std::ranges::lower_bound(entries, seller, {}, &Entry::seller);
    return found != entries.end() && found->seller == seller ? &*found : nullptr;
}

} // namespace lockstep
