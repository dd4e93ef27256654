#pragma once

// The journal is the record of what analysts decided, such as verdicts, corrections and notes. This file
// defines a decision, and the evidence that is kept with it.

#include "core/base/Calendar.h"
#include "core/base/Sequences.h"
#include "core/log/Entity.h"

#include <array>
#include <functional>
#include <map>
#include <memory>
#include <set>

namespace lockstep {

enum class Status { Open, Abusive, Cleared, NeedsMore };
/// What a decision can be about.
enum class Topic { Seller, Reviewer, Ring };
enum class Action { Verdict, Remove, Split, Merge, Keep, Allow, Disallow, Undo, Redo, Note };

// The words for these in tables and in project files.
inline constexpr std::array statusKeys{"open", "abusive", "cleared", "needs-more"};
inline constexpr std::array topicKeys{"seller", "reviewer", "ring"};
inline constexpr std::array actionKeys{"verdict",    "remove",   "split", "merge", "keep",
                                       "allow-list", "disallow", "undo",  "redo",  "note"};
inline std::string keyOf(Status status)
{
    return statusKeys.at(static_cast<std::size_t>(status));
}
inline std::string keyOf(Topic topic)
{
    return topicKeys.at(static_cast<std::size_t>(topic));
}
inline std::string keyOf(Action action)
{
    return actionKeys.at(static_cast<std::size_t>(action));
}

constexpr Topic topicOf(Kind kind)
{
    return kind == Kind::Seller ? Topic::Seller : Topic::Reviewer;
}

/// A review as the log had it at the time of a decision.
struct FrozenReview {
    std::string reviewer;
    std::string product;
    std::string seller;
    std::optional<float> rating;
    std::optional<Time> time;
    std::string reviewId;

    bool operator==(const FrozenReview&) const = default;
};

/// A clue as it stood at the time of a decision. Its products go by the user's own ids.
struct FrozenClue {
    std::string ring; ///< the id of the group that it is about
    std::string key;
    double weight = 0;
    std::map<std::string, double> counts;
    std::vector<std::string> products;
    std::string answers;
    bool isDecisive = false;
    bool operator==(const FrozenClue&) const = default;
};

/// One thing that an analyst did. It names everything by the user's own ids, or by a ring's stable one, so it
/// outlives retraining and new data.
struct Decision {
    /// One that it is about. A verdict, and a ring that is kept, come with the evidence as it stood.
    struct Entry {
        Topic topic = Topic::Seller;
        std::string id;
        float score = 0;
        int rank = 0;
        std::string evidence; ///< the words that the analyst saw, a sentence per line
        std::vector<FrozenReview> reviews;
        std::vector<FrozenClue> clues;

        bool operator==(const Entry&) const = default;
    };

    Action action = Action::Verdict;
    Status status = Status::Open; ///< of a verdict
    std::vector<Entry> entries;   ///< those judged, removed, split off, merged in, kept or allow-listed
    std::string ring;             ///< the one that is corrected
    std::string newRing;          ///< the one that a split makes
    int reverses = -1;            ///< the index of the decision that is undone or redone
    std::string note;
    std::string analyst;
    Time time = 0;
    /// It is the same in every copy of the project, and no other decision in any copy has it.
    /// The store gives it.
    std::string id;
    /// The id of the last decision that its analyst could see; empty for the first. Two that follow the same
    /// one were made without knowing of each other.
    std::string follows;
    bool operator==(const Decision&) const = default;
};

/// The verdict in force on something. It points into its journal.
struct Verdict {
    const Decision* decision = nullptr;
    const Decision::Entry* entry = nullptr;
    int index = 0; ///< of the decision
};

/// Every decision, oldest first. It is only added to: an undo is a decision too. A copy is cheap.
class Journal {
public:
    /// An undo or a redo of something that is not there to undo or redo has no effect.
    void add(Decision decision);

    int size() const { return countOf(m_decisions); }
    const Decision& operator[](int index) const { return *m_decisions[index]; }

    /// The indices, in order, of the decisions that are not undone, other than undos and redos.
    const std::vector<int>& inForce() const { return m_inForce; }
    bool isInForce(int index) const { return std::ranges::binary_search(m_inForce, index); }
    /// Says, by its index, whether a decision is one's own.
    using IsOwn = std::function<bool(int)>;
    /// The last of one's own, or of anyone's, that is in force.
    std::optional<int> undoable(const IsOwn& isOwn = {}) const;
    /// The one that was undone last, unless its analyst has decided something else since.
    std::optional<int> redoable(const IsOwn& isOwn = {}) const;

    /// By id, as they were given. Later evidence can overtake one: see casework/StandingVerdicts.h.
    std::map<std::string, Verdict> verdicts(Topic topic) const;
    /// The ids of the accounts that are on the allow-list.
    std::set<std::string> allowed() const;
    /// The indices of the decisions about something, with their undos and redos.
    std::vector<int> historyOf(Topic topic, const std::string& id) const;

private:
    std::vector<std::shared_ptr<const Decision>> m_decisions;
    std::vector<int> m_inForce;
    std::vector<int> m_undone;
};

} // namespace lockstep
