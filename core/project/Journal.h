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
enum class Topic { Seller, Reviewer, Ring, Review, Case };
enum class Action {
    Verdict,
    Remove,
    Split,
    Merge,
    Keep,
    Allow,
    Disallow,
    Undo,
    Redo,
    Note,
    // On an analyst's own case, which is the first entry.
    StartCase,
    Include,
    Exclude,
    Rename,
    // Between colleagues.
    Assign,
    Confirm,
    Return,
    // The stages of a seller's appeal.
    Notify,
    Appeal,
    Uphold,
    Overturn,
    // Of a file.
    Attach,
    Detach
};

// The words for these in tables and in project files.
inline constexpr std::array statusKeys{"open", "abusive", "cleared", "needs-more"};
inline constexpr std::array topicKeys{"seller", "reviewer", "ring", "review", "case"};
inline constexpr std::array actionKeys{
    "verdict", "remove",   "split",      "merge",   "keep",       "allow-list", "disallow", "undo",
    "redo",    "note",     "start-case", "include", "exclude",    "rename",     "assign",   "confirm",
    "return",  "notified", "appealed",   "upheld",  "overturned", "attach",     "detach"};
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

/// What the project held when a decision was made, for one that was merged in from another copy.
struct Origin {
    std::vector<std::string> after;   ///< the ids of the last decisions, which came after all the others
    std::vector<std::string> batches; ///< the SHA-256 of each that had been appended
    int moves = 0;                    ///< how many of this copy's moves of products had happened

    bool operator==(const Origin&) const = default;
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

    std::string
        detail; ///< a case's title, a file's name, or the analyst who is assigned or gets a verdict back
    std::string refers; ///< the id of the verdict that is confirmed or returned, or of the attachment that is
                        ///< taken off
    int day = 0;        ///< on which an appeal reached this stage
    std::vector<std::uint8_t> file; ///< that is attached
    std::optional<Origin> origin;

    /// An overturning is one too: it clears the seller, and the reviews that it restores.
    bool isVerdict() const { return action == Action::Verdict || action == Action::Overturn; }
    bool isOfAppeal() const { return action >= Action::Notify && action <= Action::Overturn; }
    bool operator==(const Decision&) const = default;
};

class Journal;

/// The verdict in force on something. It points into its journal.
struct Verdict {
    const Decision* decision = nullptr;
    const Decision::Entry* entry = nullptr;
    int index = 0; ///< of the decision

    /// The same in a journal that differs only in its ids and texts.
    Verdict in(const Journal& retold) const;
};

/// Every decision, by its index in the order of storing. It is only added to: an undo is a decision too. A
/// copy is cheap.
///
/// Decisions take effect in another order, which is the same in all copies that hold them, however those were
/// merged. Each comes after all that its own copy held when it was made, and otherwise they go by their times
/// (a hybrid logical clock; Kulkarni et al. 2014).
class Journal {
public:
    /// An undo of what is not in force, or a redo of what is, has no effect.
    void add(Decision decision);
    /// The same for several, at the cost of one.
    void addAll(std::vector<Decision> decisions);

    int size() const { return countOf(m_records); }
    const Decision& operator[](int index) const { return m_records[index]->decision; }

    /// All indices, in the order of effect.
    const std::vector<int>& order() const { return m_order; }
    /// Its place in that order, from 1.
    int numberOf(int index) const { return m_numbers[index]; }
    /// Whether its copy of the project held the other decision when it was made.
    bool cameAfter(int index, int other) const;
    /// The last of those, as an Origin names them.
    std::vector<std::string> predecessorsOf(int index) const;

    /// The indices, in order, of the decisions that are not undone, other than undos and redos.
    const std::vector<int>& inForce() const { return m_inForce; }
    bool isInForce(int index) const { return m_isInForce[index]; }
    /// Says, by its index, whether a decision is one's own.
    using IsOwn = std::function<bool(int)>;
    /// The last of one's own, or of anyone's, that is in force.
    std::optional<int> undoable(const IsOwn& isOwn = {}) const;
    /// The one that was undone last, unless its analyst has decided something else since.
    std::optional<int> redoable(const IsOwn& isOwn = {}) const;

    /// By id, as they were given. None stands if it was returned, or while two copies disagree. Later
    /// evidence can overtake one: see casework/StandingVerdicts.h.
    std::map<std::string, Verdict> verdicts(Topic topic) const;
    /// The ids of the accounts that are on the allow-list.
    std::set<std::string> allowed() const;
    /// The indices of the decisions about something, with their undos and redos.
    std::vector<int> historyOf(Topic topic, const std::string& id) const;

private:
    /// The decisions are laid on chains, in each of which one came after the other. A project that was never
    /// merged has one chain.
    struct Record {
        Decision decision;
        std::int64_t stamp = 0; ///< its time in milliseconds, raised above that of all it came after
        int chain = 0;
        std::vector<int> clock; ///< how much of each chain it came after (a vector clock)
    };

    std::vector<int> clockOf(const Decision& decision) const;
    void record(Decision decision);
    void apply(int index);

    std::vector<std::shared_ptr<const Record>> m_records;
    std::vector<std::vector<int>> m_chains;
    std::vector<int> m_order;
    std::vector<int> m_numbers;
    std::vector<bool> m_isInForce;
    std::vector<int> m_inForce;
    std::vector<int> m_undone;
};

} // namespace lockstep
