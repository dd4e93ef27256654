#pragma once

// A verdict covers the evidence that its analyst saw. This file works out which verdicts still stand after
// reviews were added, or products went to other sellers. Tables, reports and the window all go by it.

#include "core/project/Dataset.h"
#include "core/project/Journal.h"
#include "core/project/Ring.h"

namespace lockstep {

/// Whether the project had these reviews when the decision at this index was made, in whichever copy that
/// was.
bool cameBefore(const Batch& batch, const Decision& decision, int index);

/// Why a verdict no longer stands.
struct Reopening {
    Time decided = 0;
    int reviews = 0; ///< of rings, that overtook a clearing; 0 if a seller's products went to others
};

class StandingVerdicts {
public:
    StandingVerdicts() = default;
    /// The rings are the corrected ones. The dataset and the journal must outlive this.
    ///
    /// A clearing lapses once rings have three reviews of its subject that it does not cover. Any verdict on
    /// a seller lapses once most of what was judged belongs to other sellers.
    StandingVerdicts(const Dataset& dataset, const Journal& journal, std::span<const Ring> rings);

    /// By id. It includes those on what the log or the findings no longer have.
    const std::map<std::string, Verdict>& on(Topic topic) const
    {
        return m_verdicts.at(static_cast<int>(topic));
    }
    Status status(Topic topic, const std::string& id) const;
    const std::map<std::string, Reopening>& reopened(Topic topic) const
    {
        return m_reopened.at(static_cast<int>(topic));
    }

    /// Whether the review was in the log when the verdict was given and, for a seller, was that seller's.
    bool covers(const Verdict& verdict, int review) const;

    /// Points the verdicts into a dataset and a journal that differ only in their ids and texts.
    void retell(const Dataset& dataset, const Journal& journal);

private:
    void reopen(Topic topic, const std::string& id, int reviews);
    bool hasComeOverSince(const Verdict& verdict, int review) const;
    void reopenMovedSellers();
    void reopenOvertaken(std::span<const Ring> rings);
    void reopenIfOvertaken(Topic topic, const std::string& id, std::span<const int> accusing);

    const Dataset* m_dataset = nullptr;
    std::array<std::map<std::string, Verdict>, topicKeys.size()> m_verdicts;
    std::array<std::map<std::string, Reopening>, topicKeys.size()> m_reopened;
    std::map<int, std::vector<const Move*>> m_moves; ///< by product, oldest first
};

} // namespace lockstep
