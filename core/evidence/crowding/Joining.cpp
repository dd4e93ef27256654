#include "core/evidence/crowding/Joining.h"

#include "core/evidence/Groups.h"

namespace lockstep {

std::vector<Ring> joinedGroups(const Activity& activity, const Crowding& crowding,
                               std::vector<ValueClue> values, const std::string& proposer)
{
    const ReviewLog& log = activity.log();
    std::ranges::stable_sort(values, std::greater(),
                             [](const ValueClue& value) { return value.clue.weight; });
    std::vector<int> parents = indicesUpTo(countOf(values)); // disjoint sets
    const auto rootOf = [&](int value) {
        while (parents[value] != value)
            value = parents[value] = parents[parents[value]];
        return value;
    };
    std::map<std::tuple<Polarity, std::string, int>, int> firsts; // by side, excuse, and account or ~target
    for (int index = 0; index < countOf(values); ++index) {
        const auto& [clue, excuse] = values[index];
        for (const int review : clue.reviews) {
            for (const int link : {log.reviewer[review], ~crowding.targetOf(review)}) {
                const int other =
                    firsts.try_emplace({log.polarity(review), excuse ? excuse->key : "", link}, index)
                        .first->second;
                const auto [first, second] = std::minmax({rootOf(index), rootOf(other)});
                parents[second] = first;
            }
        }
    }

    std::map<int, std::vector<Clue>> cluesOfGroups;
    for (int index = 0; index < countOf(values); ++index)
        cluesOfGroups[rootOf(index)].push_back(std::move(values[index].clue));
    std::vector<Ring> groups;
    for (auto& [root, clues] : cluesOfGroups) {
        if (const std::optional<Clue>& excuse = values[root].excuse)
            clues.push_back(*excuse);
        groups.push_back(groupOf(activity, std::move(clues)));
        groups.back().proposers = {proposer};
    }
    return groups;
}

} // namespace lockstep
