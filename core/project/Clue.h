// A clue is one piece of evidence about a group of accounts, kept as numbers. The sources in core/evidence
// give clues, weighClues() turns them into a finding, and core/wording puts them into words on demand.
#pragma once

#include <algorithm>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lockstep {

struct Clue {
    /// Says what kind of clue it is. Tables and project files hold it, so a released key never changes.
    std::string key;
    /// In nats. It is positive if the clue speaks for a ring, and negative if it speaks for innocence.
    double weight = 0;
    /// The figures that a reader can check against the reviews, by name.
    std::map<std::string, double> counts;
    /// The key of another clue, if this one corrects that one's weight. It explains a part away, or adds what
    /// is surprising even so.
    std::string answers;
    /// Whether it shows the group to be innocent, whatever the other clues weigh.
    bool isDecisive = false;
    /// The reviews that it is about, in the log's order. None stands for all of the group's.
    std::vector<int> reviews;
    /// Any products that its counts refer to.
    std::vector<int> products;

    /// The count of this name, or 0 if it has none.
    double count(const std::string& name) const { return counts.contains(name) ? counts.at(name) : 0; }

    bool operator==(const Clue&) const = default;
};

/// Returns the first clue with this key, or null.
inline const Clue* findClue(std::span<const Clue> clues, std::string_view key)
{
    const auto found = std::ranges::find(clues, key, &Clue::key);
    return found == clues.end() ? nullptr : &*found;
}

/// The keys that the wording and the tables know by name. A new source need not add its own here.
namespace clues {
inline constexpr const char* sameWindow = "same-window";
inline constexpr const char* sharedTaste = "shared-taste";
inline constexpr const char* regulars = "regulars";
inline constexpr const char* twinListings = "twin-listings";
inline constexpr const char* fewAccounts = "few-accounts";
inline constexpr const char* testers = "testers";
inline constexpr const char* warning = "warning";
inline constexpr const char* sharedValue = "shared-value";
inline constexpr const char* sameText = "same-text";
inline constexpr const char* selfDealing = "self-dealing";
inline constexpr const char* mixedRatings = "mixed-ratings";
inline constexpr const char* quotedText = "quoted-text";
inline constexpr const char* upheld = "upheld";
} // namespace clues

} // namespace lockstep
