#pragma once

// This file reads from the journal how a team's work stands: the analysts' own cases, who holds what, second
// opinions, appeals, attached files, and where two copies of the project disagree.

#include "core/project/Journal.h"

namespace lockstep {

/// Something that decisions are about, by its id.
using Named = std::pair<Topic, std::string>;

/// It points into the journal, whose decisions must outlive it.
class Teamwork {
public:
    struct Standing {
        const Decision::Entry* entry = nullptr; ///< the last that names it
        int lastNumber = 0;                     ///< of that decision
        std::string assignee;
        std::vector<const Decision*> confirmations;
        const Decision* returned = nullptr; ///< unless a verdict has followed
        std::string returnedTo;
        std::vector<const Decision*> appeal; ///< its stages so far
        std::vector<const Decision*> files;
        /// The indices of decisions that contradict each other, and were made in copies that had not been
        /// merged. Deciding again settles them.
        std::vector<int> disputed;

        /// Who has to act: the analyst that a verdict went back to, or else the assignee.
        const std::string& holder() const { return returned != nullptr ? returnedTo : assignee; }
        /// Null if it has none.
        const Decision* confirmationOf(const Verdict& verdict) const;
    };
    struct OwnCase {
        const Decision* start = nullptr;
        std::string title;
        std::map<Named, const Decision::Entry*> members;

        const std::string& id() const { return start->entries.front().id; }
    };

    Teamwork() = default;
    explicit Teamwork(const Journal& journal);

    /// An empty one, if nothing was decided on it.
    const Standing& on(const Named& named) const;
    const std::map<Named, Standing>& all() const { return m_standings; }
    /// Oldest first.
    const std::vector<OwnCase>& ownCases() const { return m_cases; }
    /// Null if there is none.
    const OwnCase* ownCase(const std::string& id) const;

private:
    void editCase(const Decision& decision);
    void findDisputes(const Journal& journal);

    std::map<Named, Standing> m_standings;
    std::vector<OwnCase> m_cases;
};

} // namespace lockstep
