#include "core/casework/DecisionWords.h"

#include "core/base/Text.h"

#include <format>

namespace lockstep {
namespace {

std::string namesIn(const Decision& decision, const ReviewLog& log, bool withIds)
{
    const std::array<std::string, 3> nouns{log.noun(Kind::Seller), "account", "ring"};
    const Decision::Entry& first = decision.entries.front();
    if (decision.entries.size() == 1 && (withIds || first.topic == Topic::Ring))
        return nouns.at(static_cast<std::size_t>(first.topic)) + " " + first.id;
    std::vector<std::string> parts;
    for (const Topic topic : {Topic::Seller, Topic::Reviewer, Topic::Ring})
        if (const auto count = std::ranges::count(decision.entries, topic, &Decision::Entry::topic);
            count > 0)
            parts.push_back(counted(count, nouns.at(static_cast<std::size_t>(topic))));
    return listInWords(parts);
}

std::string deedOf(const Decision& decision, const ReviewLog& log, bool withIds)
{
    const std::string names = namesIn(decision, log, withIds);
    switch (decision.action) {
    case Action::Remove:
        return std::format("removed {} from ring {}", names, decision.ring);
    case Action::Split:
        return std::format("split {} off ring {}, as ring {}", names, decision.ring, decision.newRing);
    case Action::Merge:
        return std::format("merged {} into ring {}", names, decision.ring);
    case Action::Keep:
        return "kept a tested group as " + names;
    case Action::Note:
        return "added a note on " + names;
    case Action::Allow:
        return std::format("put {} on the allow-list", names);
    case Action::Disallow:
        return std::format("took {} off the allow-list", names);
    default:
        constexpr std::array forms{"reopened {}", "marked {} as abusive", "cleared {}",
                                   "marked {} as needing more"};
        return std::vformat(forms.at(static_cast<std::size_t>(decision.status)),
                            std::make_format_args(names));
    }
}

} // namespace

std::string nameOf(Status status)
{
    return std::array{"Open", "Abusive", "Cleared", "Needs more"}.at(static_cast<std::size_t>(status));
}

std::string describeDecision(const Journal& journal, int index, const ReviewLog& log, bool withIds)
{
    const Decision& decision = journal[index];
    if (decision.reverses < 0)
        return capitalised(deedOf(decision, log, withIds));
    const Decision& target = journal[decision.reverses];
    return (decision.action == Action::Undo ? "Undid: " : "Redid: ") +
           (target.entries.empty() ? "nothing" : deedOf(target, log, withIds));
}

std::string signatureOf(const Decision& decision)
{
    return decision.analyst + ", " + timeInWords(decision.time);
}

} // namespace lockstep
